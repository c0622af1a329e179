// Scrolls to the element with `data-reveal` when that changes: on a phone, an answer lies below its form.
export function open(main, signal) {
  let shown = "";
  main.addEventListener("rollbank:drawn", (event) => {
    const answer = event.composedPath()[0].querySelector("[data-reveal]");
    const text = answer?.dataset.reveal ?? "";
    if (text && text !== shown) answer.scrollIntoView({ block: "nearest" });
    shown = text;
  }, { signal });
}
