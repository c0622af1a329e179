// One cell on the notebook's page. It shows what it is given, and cells.js decides what happens.
import { Editor } from "../../notebook/js/editor.js";
import { element } from "../../notebook/js/element.js";
import { fromTemplate, setText } from "./dom.js";
import { isStale } from "./ipynb.js";
import { drawOutputs } from "./outputs.js";
import { standsForLive } from "./pictures.js";
import { fromMarkdown, plainText } from "./rich-text.js";

// Longer code starts folded, since laying it out would hold up the page.
const LONGEST_OPEN_CODE = 50_000;
const STALE = "The code has changed since it made this output. Run it again.";
const KINDS = {
  code: { editor: "Python code", hint: "Type some Python", name: (number, count) => `Cell ${number} of ${count}, code` },
  markdown: { editor: "Text in Markdown", hint: "Write here. $x^2$ is a formula.", name: (number, count) => `Cell ${number} of ${count}, text` },
  other: { editor: "Raw text", hint: "", name: (number, count) => `Cell ${number} of ${count}, raw text` },
};

export class Cell {
  element = fromTemplate("cell");
  // Resolves once the text and the saved output are drawn.
  drawn = Promise.resolve();
  // The id of the run whose live output is on the page, if there is one.
  liveRun = null;
  #cell;
  #result;
  #options;
  #editor = null;
  #isEditing = false;
  #drawnSource;
  #drawnRun;

  // `options` has the `kernel`, the `signal`, the notebook's LaTeX `macros`, and the editor's `onChange` and `onEdge`.
  constructor(cell, options) {
    this.id = cell.id;
    this.type = cell.cell_type;
    this.#cell = cell;
    this.#options = options;
    this.kind = Object.hasOwn(KINDS, this.type) ? this.type : "other";
    this.element.dataset.kind = this.kind;
    const { jupyter, cellView } = cell.metadata; // Colab folds a cell's code with the second.
    const isFolded = jupyter?.source_hidden || cellView === "form" || cell.source.length > LONGEST_OPEN_CODE;
    if (this.isCode && isFolded) this.element.dataset.folded = "";
    else if (this.isCode) this.#openEditor();
  }

  get isCode() {
    return this.type === "code";
  }

  part(name) {
    return this.element.querySelector(`[data-part=${name}]`);
  }

  show(cell, result) {
    this.#cell = cell;
    this.#result = this.isCode ? result : undefined;
    if (this.#editor && this.#editor.value !== cell.source) this.#editor.value = cell.source;
    if (!this.#isEditing && !this.isCode) this.#drawText();
    this.#drawResult();
  }

  showPlace(number, count) {
    this.element.ariaLabel = KINDS[this.kind].name(number, count);
  }

  // `state` is "queued", "running", or null when the run is over.
  showRun(state) {
    this.element.toggleAttribute("data-queued", Boolean(state));
    this.element.toggleAttribute("data-running", state === "running");
    this.#drawResult();
  }

  edit() {
    delete this.element.dataset.folded;
    this.#openEditor();
    this.#setEditing(!this.isCode);
    this.#editor.focus();
  }

  // Shows a text cell as it reads, in place of its Markdown.
  finishEditing() {
    if (!this.#isEditing) return;
    if (this.part("editor").contains(document.activeElement)) this.focus();
    this.#setEditing(false);
    this.#drawText();
  }

  focus() {
    this.element.focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "nearest" });
  }

  // An editor draws only the lines that are on the screen, so paper gets a plain copy.
  prepareForPrint() {
    this.element.toggleAttribute("data-prints-live", Boolean(this.#result?.outputs.some(standsForLive)));
    // There is no time left to draw text that is still being written.
    if (this.#isEditing && this.#drawnSource !== this.#cell.source) {
      this.#drawnSource = undefined;
      this.part("text").replaceChildren(plainText(this.#cell.source));
    }
    setText(this.part("printed-source"), this.isCode ? this.#cell.source : "");
    this.element.toggleAttribute("data-empty", !this.#cell.source.trim() && !this.#result?.outputs.length);
  }

  destroy() {
    this.#editor?.destroy();
    this.element.remove();
  }

  #setEditing(isEditing) {
    this.#isEditing = isEditing;
    this.element.toggleAttribute("data-editing", isEditing);
  }

  #openEditor() {
    const { kernel, signal, onChange, onEdge } = this.#options;
    if (this.#editor) return;
    this.#editor = new Editor(this.part("editor"), {
      source: this.#cell.source,
      label: KINDS[this.kind].editor,
      language: this.isCode ? "python" : "markdown",
      kernel,
      signal,
      onChange: (source) => onChange(this, source),
      onEdge: (step) => onEdge(this, step),
    });
    this.part("editor").querySelector("textarea").placeholder = KINDS[this.kind].hint;
  }

  #drawText() {
    const { source, attachments } = this.#cell;
    if (source === this.#drawnSource) return;
    this.#drawnSource = source;
    const plain = () => plainText(source);
    const box = this.part("text");
    if (!source.trim()) return box.replaceChildren(fromTemplate("empty-text"));
    if (this.kind === "other") return box.replaceChildren(plain());
    // Without its libraries, as when the connection has dropped, the Markdown can still be read.
    this.drawn = fromMarkdown(source, { attachments, macros: this.#options.macros }).catch(plain).then((text) => {
      if (source === this.#drawnSource) box.replaceChildren(text);
    });
  }

  #drawResult() {
    const result = this.#result;
    const isQueued = this.element.hasAttribute("data-queued");
    setText(this.part("count"), isQueued ? "*" : String(result?.execution_count ?? " "));
    const stale = !isQueued && isStale(this.#cell, result);
    this.element.toggleAttribute("data-stale", stale);
    const unknown = this.kind === "other" && this.type !== "raw" ? `This cell has the unknown type “${this.type}”. It is kept as it is.` : "";
    setText(this.part("note"), stale ? STALE : unknown);
    this.element.toggleAttribute("data-live", Boolean(result) && result.run === this.liveRun);
    if (result?.run === this.#drawnRun) return;
    this.#drawnRun = result?.run;
    const missing = () => [element("p", { className: "hint" }, "This output can't be shown. Check the connection, then reload the page.")];
    this.drawn = drawOutputs(result?.outputs ?? []).catch(missing).then((parts) => {
      if (result?.run === this.#drawnRun) this.part("saved").replaceChildren(...parts);
    });
  }
}
