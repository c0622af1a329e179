// Clears one lesson's predictions and answers, for another try or another class.

export function open(main, signal) {
  const question = main.querySelector("dialog[data-again]");
  if (!question) return;
  const { storage, router } = globalThis.rollbank;
  main.querySelector("button[data-again]").addEventListener("click", () => question.showModal(), { signal });
  question.addEventListener("submit", ({ submitter }) => {
    if (submitter.value !== "clear") return;
    storage.write(`progress/${question.dataset.again}`, null);
    router.go(location.pathname + location.search);
  }, { signal });
}
