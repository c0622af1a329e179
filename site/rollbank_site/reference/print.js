export function open(main, signal) {
  main.querySelector("[data-print]").addEventListener("click", () => print(), { signal });
}
