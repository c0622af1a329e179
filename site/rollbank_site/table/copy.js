// A button with `data-copy` puts that text on the clipboard.
export function open(main, signal) {
  main.addEventListener("click", async (event) => {
    const button = event.composedPath().find((node) => node.dataset?.copy);
    if (!button) return;
    try {
      await navigator.clipboard.writeText(button.dataset.copy);
      rollbank.notify("The link is copied. Paste it wherever you like.");
    } catch {
      // Plain HTTP has no clipboard.
      prompt("Copy this link:", button.dataset.copy);
    }
  }, { signal });
}
