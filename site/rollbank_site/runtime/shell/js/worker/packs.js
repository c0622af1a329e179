// Reads the packs that packs.py writes.

// Both follow the version of Pyodide in builder/pins.
export const ABI = "2026_0";
export const LIBRARY = "/lib/python3.14";
const FILE_MODE = 0o100666;

// Puts a pack's files in Python's library, and returns their paths.
export function install(FS, bytes) {
  const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(4, 4 + length)));
  const folders = new Map();
  let start = 4 + length;
  return index.map(([name, size]) => {
    const path = `${LIBRARY}/${name}`;
    const slash = path.lastIndexOf("/");
    const folder = path.slice(0, slash);
    if (!folders.has(folder)) {
      FS.mkdirTree(folder);
      folders.set(folder, FS.lookupPath(folder).node);
    }
    // `FS.writeFile` would walk the whole path twice for each of some thousand files.
    // If Python's import has installed this pack already, the new node takes the old one's place.
    const file = FS.filesystems.MEMFS.createNode(folders.get(folder), path.slice(slash + 1), FILE_MODE, 0);
    file.contents = bytes.subarray(start, start + size);
    file.usedBytes = size;
    start += size;
    return path;
  });
}
