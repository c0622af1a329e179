// Print buttons, which need no Python. `data-print="key"` prints that sheet alone.
export function open(main, signal) {
  const html = document.documentElement;
  main.addEventListener("click", (event) => {
    const button = event.composedPath().find((node) => node.matches?.("[data-print]"));
    if (!button) return;
    if (button.dataset.print) html.dataset.printing = button.dataset.print;
    print();
  }, { signal });
  const done = () => delete html.dataset.printing;
  addEventListener("afterprint", done, { signal });
  signal.addEventListener("abort", done);
}
