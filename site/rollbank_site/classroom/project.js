// Fills the screen with one of the page's figures, whose exact answer is hidden until the reveal.
//
// Each figure ends in a label, `[data-figure]`, with its name and the state that Python has it in.
// This asks for a state with the figure's `project` action. `?project=NAME` opens a figure.
const html = document.documentElement;
// The layouts of the figures need this many rem across.
const LEAST_WIDTH_REM = 46;
const TEXT_PX = { least: 16, most: 56 };
const LEAST_PLOT_REM = 12;

function labelsIn(root) {
  return [...root.querySelectorAll("*")].flatMap((element) => {
    if (element.matches("[data-figure]")) return element.closest(".arriving") ? [] : [element];
    return element.shadowRoot && !element.closest(".arriving, .chart-plot") ? labelsIn(element.shadowRoot) : [];
  });
}

// Every figure from the top down. The second of two with one name is NAME-2.
function figuresIn(main) {
  const uses = new Map();
  return [...main.querySelectorAll(".slot")].flatMap((slot) => labelsIn(slot).slice(0, 1).map((label) => {
    const { figure } = label.dataset;
    uses.set(figure, (uses.get(figure) ?? 0) + 1);
    return { slot, name: uses.get(figure) > 1 ? `${figure}-${uses.get(figure)}` : figure };
  }));
}

function headingAbove(slot, main) {
  const above = (heading) => heading.compareDocumentPosition(slot) & Node.DOCUMENT_POSITION_FOLLOWING;
  return [...main.querySelectorAll("h1, h2")].filter((heading) => !heading.closest(".slot")).findLast(above)?.textContent.trim();
}

// Each figure's heading. Figures that share one are told apart, as in "Two dice (2 of 3)".
function titlesOf(figures, main) {
  const headings = figures.map(({ slot }) => headingAbove(slot, main));
  const count = (heading, end) => headings.slice(0, end).filter((other) => other === heading).length;
  return headings.map((heading, place) => count(heading) > 1 ? `${heading} (${count(heading, place + 1)} of ${count(heading)})` : heading);
}

// Copies of the paragraphs, lists and tables between a slot and the heading or the figure above it.
// A question that follows a worked example or a definition stands by itself, and gets none.
function storyAbove(slot) {
  const story = [];
  let part = slot.closest(".cell") ?? slot;
  while ((part = part.previousElementSibling) && !part.matches("h1, h2, header, .slot, .cell")) {
    if (part.matches(".aside")) return [];
    if (!part.matches(".project-offer, .step-reader, details")) story.unshift(part.cloneNode(true));
  }
  return story;
}

const overflows = (box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;

// The greatest whole number from `low` to `high` that fits, or else `low`. It is left applied.
function greatest(low, high, apply, fits) {
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    apply(middle);
    if (fits()) low = middle;
    else high = middle - 1;
  }
  apply(low);
  return low;
}

class Projector {
  // The slot on the screen, and whether its answer is "hidden" or "shown".
  slot = null;
  projection = "";
  #textSize = 0;
  #asked = new WeakMap();
  #opener = null;

  constructor(main) {
    this.main = main;
    this.bar = main.querySelector(".projector-bar");
    this.story = main.querySelector(".projector-story");
  }

  part(name) {
    return this.bar.querySelector(`[data-projector="${name}"]`);
  }

  get label() {
    return this.slot && labelsIn(this.slot)[0];
  }

  open(name, opener = this.#opener) {
    const figures = figuresIn(this.main);
    const place = figures.findIndex((figure) => figure.name.toLowerCase() === name.toLowerCase());
    if (place < 0) return false;
    const wasOpen = Boolean(this.slot);
    this.#leaveSlot();
    this.slot = figures[place].slot;
    this.projection = "hidden";
    this.#opener = opener;
    this.slot.classList.add("projecting", "veiled");
    for (let holder = this.slot; holder !== document.body; holder = holder.parentElement) {
      holder.parentElement.setAttribute("data-holds-projected", "");
    }
    html.setAttribute("data-projecting", "");
    // The card that comes back to a prediction has that prediction's story.
    const asked = figures.find((figure) => `${figure.name}-answer` === figures[place].name) ?? figures[place];
    this.story.replaceChildren(...storyAbove(asked.slot));
    this.part("choose").replaceChildren(...titlesOf(figures, this.main).map((title, number) =>
      new Option(`${number + 1}. ${title}`, figures[number].name, false, number === place)));
    this.part("back").setAttribute("aria-disabled", place === 0);
    this.part("next").setAttribute("aria-disabled", place === figures.length - 1);
    this.bar.toggleAttribute("data-alone", figures.length === 1);
    this.#keepInAddress(figures[place].name);
    if (opener) rollbank.router.catchBack(this.bar, () => this.close());
    if (!wasOpen) this.bar.focus();
    this.fit();
    this.sync();
    return true;
  }

  step(by) {
    const choose = this.part("choose");
    const option = choose.options[choose.selectedIndex + by];
    if (option) this.open(option.value);
  }

  toggleAnswer() {
    if (this.part("reveal").hidden || this.slot.matches(".veiled")) return;
    this.projection = this.projection === "hidden" ? "shown" : "hidden";
    this.#ask(this.label, this.projection);
  }

  close() {
    const { slot } = this;
    this.stop();
    this.sync();
    this.#keepInAddress(null);
    rollbank.router.catchBack(this.bar, null);
    if (document.fullscreenElement) document.exitFullscreen();
    slot.scrollIntoView({ block: "center", behavior: "instant" });
    (this.#opener ?? this.main).focus({ preventScroll: true });
    this.#opener = null;
  }

  // Gives the screen back to the page.
  stop() {
    this.#leaveSlot();
    html.removeAttribute("data-projecting");
    html.style.removeProperty("font-size");
  }

  #leaveSlot() {
    this.slot?.classList.remove("projecting", "veiled");
    this.slot?.style.removeProperty("--projected-plot");
    this.slot = null;
    this.story.replaceChildren();
    html.removeAttribute("data-projected-story");
    for (const holder of document.querySelectorAll("[data-holds-projected]")) holder.removeAttribute("data-holds-projected");
  }

  #keepInAddress(name) {
    const query = new URLSearchParams(rollbank.router.url.search);
    if (name) query.set("project", name);
    else query.delete("project");
    rollbank.router.setQuery(query.toString());
  }

  #ask(label, projection) {
    const live = label.closest(".live");
    const arg = { projection, text_size: projection ? this.#textSize : 0 };
    if (this.#asked.get(live) === JSON.stringify(arg)) return;
    this.#asked.set(live, JSON.stringify(arg));
    live.dispatchEvent(new CustomEvent("rollbank:send", { detail: { do: "project", arg, unasked: true } }));
  }

  // Brings Python's figures into line with the screen. They forget their state if Python restarts.
  sync() {
    if (!html.hasAttribute("data-opened")) return;
    for (const { slot } of figuresIn(this.main)) {
      const [label] = labelsIn(slot);
      if (slot === this.slot) this.#ask(label, this.projection);
      else if (label.dataset.projection || this.#asked.has(label.closest(".live"))) this.#ask(label, "");
    }
    this.follow();
  }

  // Shows what Python has drawn. The figure stays veiled until its answer is known to be hidden.
  follow() {
    const { label, slot } = this;
    if (!label) return;
    const { projection, hasAnswer } = label.dataset;
    const changed = slot.matches(".veiled") || this.part("reveal").dataset.projection !== projection;
    if (projection === "hidden") slot.classList.remove("veiled");
    else if (!projection) slot.classList.add("veiled");
    if (slot.matches(".veiled")) return;
    // A figure hides its answer again by itself when it moves to a new question.
    if (changed && !label.closest(".live").hasAttribute("data-waiting")) this.projection = projection;
    const isQuestion = Boolean(label.getRootNode().querySelector(".hands"));
    html.toggleAttribute("data-projected-story", isQuestion && this.story.hasChildNodes());
    this.#showState(projection, hasAnswer !== undefined, changed);
    if (changed || (this.#overflows() && !label.getRootNode().querySelector(".chart-table"))) this.fit();
  }

  #showState(projection, hasAnswer, changed) {
    const reveal = this.part("reveal");
    reveal.hidden = !hasAnswer;
    reveal.dataset.projection = projection;
    if (!changed) return;
    reveal.textContent = projection === "hidden" ? "Reveal the answer" : "Hide the answer";
    const news = projection === "hidden" ? "The answer is hidden." : "The answer is revealed.";
    this.part("news").textContent = hasAnswer ? news : "";
  }

  #overflows() {
    // A table scrolls inside a box of its own, which would hide its last columns.
    const isCutOff = (part) => part.scrollWidth > part.clientWidth;
    return overflows(this.slot) || overflows(this.story) || [...this.story.children].some(isCutOff);
  }

  // Makes the type as large as will fit, and then gives the height that is left to the charts.
  fit() {
    if (!this.slot) return;
    const fits = () => !this.#overflows();
    const setPlot = (height) => this.slot.style.setProperty("--projected-plot", height);
    const most = Math.min(Math.floor(innerWidth / LEAST_WIDTH_REM), TEXT_PX.most);
    this.slot.classList.add("measuring");
    setPlot(`${LEAST_PLOT_REM}rem`);
    const size = greatest(TEXT_PX.least, most, (px) => (html.style.fontSize = `${px}px`), fits);
    greatest(size * LEAST_PLOT_REM, innerHeight, (px) => setPlot(`${px}px`), fits);
    this.slot.classList.remove("measuring");
    this.#textSize = size + 2;
    if (html.hasAttribute("data-opened")) this.#ask(this.label, this.projection);
  }
}

export function toggleFullScreen() {
  const change = document.fullscreenElement ? document.exitFullscreen() : html.requestFullscreen?.();
  change?.catch(() => rollbank.notify("This browser won't go full screen from here. Try its own menu."));
}

// A button above each figure. Its styles show it only where a whole lesson is open on a wide screen.
function offerEachFigure(main) {
  const template = main.querySelector("template[data-project-offer]");
  for (const { slot, name } of template ? figuresIn(main) : []) {
    const offer = template.content.firstElementChild.cloneNode(true);
    offer.querySelector("button").dataset.project = name;
    (slot.closest(".cell") ?? slot).before(offer);
  }
}

export function open(main, signal) {
  const projector = new Projector(main);
  const on = (target, type, handler) => target.addEventListener(type, handler, { signal });
  const actions = {
    reveal: () => projector.toggleAnswer(),
    back: () => projector.step(-1),
    next: () => projector.step(1),
    full: toggleFullScreen,
    close: () => projector.close(),
  };
  // A clicker sends Page Up and Page Down, and "b" or "." for its blank-screen button.
  const keys = { PageUp: "back", PageDown: "next", b: "reveal", ".": "reveal", f: "full", Escape: "close" };

  on(main, "click", ({ target, detail }) => {
    const opener = target.closest("[data-project]");
    if (opener) projector.open(opener.dataset.project || figuresIn(main)[0]?.name || "", opener);
    else if (detail < 2) actions[target.closest("button[data-projector]")?.dataset.projector]?.();
  });
  on(projector.part("choose"), "change", ({ target }) => projector.open(target.value));
  on(document, "keydown", (event) => {
    const path = event.composedPath();
    const isTyping = event.key.length === 1 && path[0].matches("input:not([type=range], [type=checkbox]), textarea, select");
    const inDialog = path.some((node) => node.matches?.("dialog"));
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (!projector.slot || !keys[event.key] || isTyping || inDialog || modified || event.defaultPrevented) return;
    event.preventDefault();
    if (!event.repeat) actions[keys[event.key]]();
  });
  on(main, "rollbank:drawn", () => queueMicrotask(() => projector.follow()));
  on(window, "resize", () => projector.fit());
  const readiness = new MutationObserver(() => projector.sync());
  readiness.observe(html, { attributeFilter: ["data-opened"] });
  signal.addEventListener("abort", () => {
    readiness.disconnect();
    projector.stop();
  });

  offerEachFigure(main);
  const linked = new URLSearchParams(rollbank.router.url.search).get("project");
  if (linked !== null && !projector.open(linked)) {
    rollbank.notify(`This page has no figure called “${linked.slice(0, 60)}”, so it has opened as usual.`);
  }
  html.removeAttribute("data-project-link");
}
