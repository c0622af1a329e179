// Presentation for the pages of a task: what shows while Python starts, and printing.
export function open(main, signal) {
  main.querySelector(".task-page")?.classList.toggle("task-linked", location.hash.includes("task="));
  main.addEventListener("click", (event) => {
    if (event.composedPath().some((node) => node.matches?.("[data-print-page]"))) print();
  }, { signal });
}
