// Shows saved code whose cell is not in the notebook, at the top, each piece in a card of its own.
import { element } from "./element.js";

function card(source, remove) {
  const note = "You wrote this code here earlier, but it has no cell now. Copy what you need from it.";
  const onclick = () => confirm("Delete this code for good?") && remove();
  const button = element("button", { className: "button quiet small", onclick }, "Delete this code");
  return element(
    "div",
    { className: "card stack stray" },
    element("p", {}, note),
    element("pre", { className: "stray-code" }, source),
    element("div", { className: "row no-print" }, button),
  );
}

// `strays` holds pairs of a cell's id and its code. `remove(id)` deletes one from the record.
export function showStrays(notebook, strays, remove) {
  const shown = JSON.stringify(strays);
  if (shown === notebook.dataset.strays) return;
  notebook.dataset.strays = shown;
  notebook.querySelectorAll(".stray").forEach((old) => old.remove());
  notebook.querySelector(".lesson-head").after(...strays.map(([id, source]) => card(source, () => remove(id))));
}
