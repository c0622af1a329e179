// One editable cell on the page: its code, prompt and buttons. Its output is Python's.
const WAITS = "This is your own code, as you left it. Press Run to see what it does.";
let editor = null;
let loading = null;

// Without the editor, as when the connection has dropped, the plain field still works.
function loadEditor() {
  return loading ??= import("./editor.js").then((module) => (editor = module), () => {});
}

export class Cell {
  #code;
  #original;
  #save;
  #typing = false;
  #undone = null;

  constructor(element, save) {
    this.element = element;
    this.key = element.dataset.cell;
    this.field = element.querySelector(".editor textarea");
    this.#code = element.querySelector(".editor code");
    this.#original = this.#code.innerHTML;
    this.#save = save;
    this.field.addEventListener("focus", loadEditor);
    this.field.addEventListener("pointerdown", () => (this.#typing = true));
    this.field.addEventListener("blur", () => (this.#typing = false));
    this.field.addEventListener("input", () => {
      this.#typing = true;
      this.#undone = null;
      this.keep();
    });
    this.field.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.#typing = false;
      else if (!(event.key === "Enter" && event.shiftKey)) editor?.press(event, this.#typing);
    });
  }

  get edited() {
    return this.field.value !== this.field.defaultValue;
  }

  // The live figure that holds the output, once Python has mounted it.
  get live() {
    return this.element.querySelector(".slot > div:not(.arriving) > *")?.shadowRoot?.querySelector(".live");
  }

  get output() {
    return this.live?.querySelector(".output");
  }

  keep() {
    this.#save(this.key, this.edited ? this.field.value : null);
    this.#draw();
  }

  // Shows saved code. It does not run until the learner says so.
  recall(source = this.field.defaultValue) {
    if (source === this.field.value) return;
    this.field.value = source;
    this.#draw();
    this.wait();
  }

  // The output belongs to the lesson's own code, so it is hidden under an edit that has not run.
  wait(note = this.edited ? WAITS : "", printed = "") {
    this.element.toggleAttribute("data-waits", Boolean(note));
    const box = this.element.querySelector(".cell-note");
    box.textContent = note;
    if (printed) {
      box.append(Object.assign(document.createElement("pre"), { className: "printed", tabIndex: 0, textContent: printed }));
    }
    this.showPrompt();
  }

  // Back to the lesson's code, or forward again to the edit that a reset took away.
  reset() {
    const undone = this.edited ? this.field.value : null;
    this.field.value = this.#undone ?? this.field.defaultValue;
    this.#undone = undone;
    this.keep();
  }

  showPrompt() {
    const { element, field } = this;
    const blank = element.hasAttribute("data-waits") || !(field.value || this.output?.dataset.ticket);
    const prompt = element.querySelector(".prompt span");
    const count = this.output?.dataset.count ?? prompt.textContent;
    prompt.textContent = element.hasAttribute("data-queued") ? "*" : blank ? " " : count;
  }

  #draw() {
    const source = `${this.field.value}\n`;
    if (!this.edited) this.#code.innerHTML = this.#original;
    else if (editor) this.#code.innerHTML = editor.highlight(source);
    else {
      this.#code.textContent = source;
      loadEditor().then(() => editor && this.#draw());
    }
    const reset = this.element.querySelector("[data-cell-do=reset]");
    reset.hidden = !this.edited && this.#undone === null;
    reset.textContent = this.edited ? "Reset" : "Undo reset";
    if (this.edited) this.element.hidden = false;
  }
}
