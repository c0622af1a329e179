// The field in which a learner answers `input()`.
import { sendBytes } from "../../runtime/shell/js/page/flags.js";
import { element } from "./element.js";

const MOST_BYTES = 2000;

// Shows the field at the end of `parent`, and returns a function that removes it.
// `prompt` and `flags` come from `ask` in worker/keyboard.js.
export function askForLine(parent, { prompt, flags }, signal) {
  const { python } = globalThis.rollbank;
  const field = element("input", { autocomplete: "off", autocapitalize: "off", spellcheck: false, enterKeyHint: "send" });
  const label = element("label");
  label.append(element("span", { textContent: prompt.trim() || "Type a line:" }), field);
  const form = element("form", { className: "cell-input no-print" });
  form.append(label, element("button", { className: "button primary small", textContent: "Enter" }));

  const before = document.activeElement;
  function remove() {
    const hadFocus = form.contains(document.activeElement);
    form.remove();
    if (hadFocus) before.focus({ preventScroll: true });
  }

  field.oninput = () => field.setCustomValidity("");
  field.onkeydown = (event) => event.stopPropagation(); // A notebook's own keys don't apply here.
  form.onsubmit = (event) => {
    event.preventDefault();
    if (field.readOnly) return;
    const bytes = new TextEncoder().encode(field.value);
    if (bytes.length > MOST_BYTES) {
      field.setCustomValidity("That is too long for input(). Put long text in the code, or in a file.");
      return field.reportValidity();
    }
    // The field stays until the next one comes, so that keys pressed meanwhile don't land in the code.
    field.readOnly = true;
    form.dataset.sent = "";
    python.addEventListener("inputText", ({ detail }) => sendBytes(detail.flags, bytes), { once: true, signal });
    sendBytes(flags, [bytes.length >> 8, bytes.length % 256]);
  };
  parent.append(form);
  field.focus();
  return remove;
}
