// Files in and out of the browser. Nothing here touches the network.

const FILE_LIMIT = 1_000_000;
const MOST_FILES = 500;

// A file over the limit goes by name and size alone, so that Python can refuse it at once.
export function readFiles(files, limit = FILE_LIMIT) {
  return Promise.all([...files].map(async (file, index) => {
    const about = { name: file.name, size: file.size };
    if (file.size > limit || index >= MOST_FILES) return about;
    return new Promise((resolve) => {
      const reader = new FileReader();
      reader.onload = () => resolve({ ...about, data: reader.result.split("base64,")[1] ?? "" });
      reader.onerror = () => resolve(about);
      reader.readAsDataURL(file);
    });
  }));
}

export function saveFile(name, text, kind) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: kind }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
