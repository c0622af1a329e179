// A cell's editor. It is a plain text field, which costs nothing and works at once, until CodeMirror
// has loaded and the cell is near the screen. Without CodeMirror, as when the line has dropped, it stays so.
import { element } from "./element.js";

const nearScreen = new Set();
let createView = null;
let count = 0;

// The editors that still have a plain field, by holder. They share one observer, since Chromium can keep a
// disconnected observer for ever, and with it the whole page that its callback refers to.
const editors = new WeakMap();
const nearing = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    const editor = editors.get(target);
    if (editor && isIntersecting) {
      nearScreen.add(editor);
      editor.upgrade();
    } else {
      nearScreen.delete(editor);
    }
  }
}, { rootMargin: "300px" });

export async function loadEditor() {
  try {
    const library = await globalThis.rollbank.importBundle("codemirror");
    createView ??= (await import("./codemirror.js")).viewMaker(library);
  } catch {
    return; // The next focus tries again.
  }
  for (const editor of nearScreen) editor.upgrade();
}

function plainField(holder, { source = "", label = "Python code", language }) {
  const copy = element("pre", { className: "source", ariaHidden: "true" });
  copy.append(element("code", { textContent: `${source}\n` }));
  const field = element("textarea", { ariaLabel: label, rows: 1, value: source, spellcheck: language === "markdown" });
  if (language !== "markdown") for (const name of ["autocapitalize", "autocorrect"]) field.setAttribute(name, "off");
  holder.append(copy, field);
  return field;
}

export class Editor {
  #holder;
  #options;
  // Always holds the code. Once CodeMirror has taken over, it is hidden.
  #field;
  #view = null;
  // Whether a finger, a mouse button or an input method is in the middle of something.
  #inHand = false;
  #typing = false;

  // `holder` is empty, or holds the plain field that the builder wrote. The `options` are:
  // source, label, language ("python" or "markdown"), kernel (for completion and help), onChange(source),
  // onEdge(-1 or 1) for an arrow key that leaves the first or last line, and signal, which destroys it.
  constructor(holder, options) {
    this.#holder = holder;
    this.#options = { onChange() {}, ...options };
    holder.classList.add("editor");
    holder.dataset.language = options.language ?? "python";
    const field = this.#field = holder.querySelector("textarea") ?? plainField(holder, options);

    field.addEventListener("focus", () => {
      nearScreen.add(this);
      setTimeout(loadEditor);
    });
    field.addEventListener("input", () => {
      this.#typing = true;
      this.#copy();
      this.#options.onChange(field.value);
    });
    field.addEventListener("blur", () => (this.#typing = this.#inHand = false));
    for (const type of ["pointerdown", "compositionstart"]) field.addEventListener(type, () => (this.#typing = this.#inHand = true));
    for (const type of ["click", "pointercancel", "compositionend"]) {
      field.addEventListener(type, () => setTimeout(() => {
        this.#inHand = false;
        this.upgrade();
      }));
    }
    editors.set(holder, this);
    nearing.observe(holder);
    options.signal?.addEventListener("abort", () => this.destroy());
  }

  get value() {
    return this.#field.value;
  }

  // Setting this does not call `onChange`.
  set value(source) {
    if (source === this.value) return;
    this.#field.value = source;
    if (this.#view) this.#view.replace(this.value);
    else this.#copy();
  }

  focus() {
    if (!this.#holder.checkVisibility || this.#holder.checkVisibility()) this.upgrade();
    (this.#view ?? this.#field).focus();
  }

  destroy() {
    this.#stopWatching();
    this.#view?.destroy();
  }

  #stopWatching() {
    nearing.unobserve(this.#holder);
    editors.delete(this.#holder);
    nearScreen.delete(this);
  }

  // Puts CodeMirror in the plain field's place, if it has loaded, with the same text, selection and focus.
  upgrade() {
    if (!createView || this.#view || this.#inHand) return;
    this.#stopWatching();
    const plain = this.#field;
    const hadFocus = document.activeElement === plain;
    const typing = this.#typing;
    const keys = element("span", { id: `editor-keys-${++count}`, hidden: true });
    keys.textContent = "Shift+Enter runs the cell. To leave it, press Escape and then Tab.";
    this.#field = element("textarea", { hidden: true, defaultValue: plain.defaultValue, value: plain.value });
    this.#view = createView({
      ...this.#options,
      source: plain.value,
      selection: { anchor: plain.selectionStart, head: plain.selectionEnd },
      label: plain.getAttribute("aria-label"),
      describedBy: keys.id,
      hint: plain.placeholder,
      typing,
      onChange: (source) => {
        this.#field.value = source;
        this.#options.onChange(source);
      },
    });
    this.#holder.replaceChildren(this.#view.element, this.#field, keys);
    if (hadFocus) this.#view.focus();
  }

  // The field lies over a copy of its text, which gives it its height.
  #copy() {
    this.#holder.querySelector("code").textContent = `${this.value}\n`;
  }
}
