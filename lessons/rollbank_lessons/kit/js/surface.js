// The browser's half of the Surface component.
import { listen } from "./controls.js";
import { saveFile } from "./files.js";
import { morph } from "./morph.js";
import { drawInTurn, managePlots } from "./plots.js";
import { showTips } from "./tips.js";

// Adds to a message what kind of control sent it, which decides what becomes of it if Python is asleep.
export function withControl(message, element) {
  if (element?.closest("[data-answer]")) return { ...message, control: "answer" };
  return element?.matches("button") ? { ...message, control: "button" } : message;
}

// Numbers the messages and sends them in order. A press is not repeated while it awaits its answer.
// Of a slider's many moves, one is with Python at a time, and only the newest is held behind it.
function outbox(model) {
  let count = model.answered;
  const unanswered = new Map();
  const held = new Map();
  const post = (message, element) => model.send_msg({ ...withControl(message, element), n: ++count });
  const send = (message, element) => {
    const slides = message.set && !element?.matches("button");
    const changesForm = element?.matches("input, select, textarea") && message.do === element.form?.dataset.change;
    const key = slides || changesForm ? message.set ?? message.do : JSON.stringify(message);
    if (slides && unanswered.has(key)) return void held.set(key, [message, element]);
    if (unanswered.has(key) && element && !changesForm && !("repeat" in element.dataset)) return;
    if (!slides) {
      for (const move of held.values()) post(...move);
      held.clear();
    }
    if (element?.matches("button")) element.classList.add("pressed");
    post(message, element);
    unanswered.set(key, { n: count, element });
  };
  const settle = () => {
    for (const [key, { n, element }] of [...unanswered]) {
      if (n > model.answered) continue;
      unanswered.delete(key);
      element?.classList.remove("pressed");
      const move = held.get(key);
      held.delete(key);
      if (move) send(...move);
    }
  };
  const unheard = (control) => {
    const key = control.dataset.set ?? control.form?.dataset.change;
    return unanswered.has(key) || held.has(key);
  };
  return { send, settle, unheard, idle: () => unanswered.size === 0 };
}

// Each `data-after` element fires once, unless it leaves the HTML first.
// Returns a function to call after each change of the HTML.
function manageTimers(root, send, signal) {
  let timers = new Map();
  signal.addEventListener("abort", () => timers.forEach(clearTimeout));
  return () => {
    const wanted = new Map();
    for (const { dataset: { after, do: name, arg } } of root.querySelectorAll("[data-after]")) {
      const key = `${name} ${arg} ${after}`;
      wanted.set(key, timers.get(key) ?? setTimeout(() => send({ do: name, arg, unasked: true }), Number(after)));
    }
    for (const [key, timer] of timers) if (!wanted.has(key)) clearTimeout(timer);
    timers = wanted;
  };
}

// Returns a function to call after each change of the HTML. It brings the top of a new `data-scene` into view.
function followScenes(root) {
  let shown;
  return () => {
    const element = root.querySelector("[data-scene]");
    const scene = element?.dataset.scene;
    if (shown && scene && scene !== shown && element.getBoundingClientRect().top < 0) root.scrollIntoView();
    shown = scene;
  };
}

export function render({ model, el }) {
  const page = globalThis.rollbank;
  const shadow = el.getRootNode();
  if (page?.sheet && !shadow.adoptedStyleSheets.includes(page.sheet)) {
    shadow.adoptedStyleSheets = [...shadow.adoptedStyleSheets, page.sheet];
  }
  const root = el.appendChild(document.createElement("div"));
  root.className = "live";
  root.tabIndex = -1;

  const life = new AbortController();
  const box = outbox(model);
  const showBusy = () => root.toggleAttribute("data-waiting", !box.idle());
  const send = (message, element) => {
    box.send(message, element);
    drawInTurn();
    showBusy();
  };
  const placePlots = managePlots(root, model.get_child("plots"), send, life.signal);
  const setTimers = manageTimers(root, send, life.signal);
  const showScene = followScenes(root);
  const catchBack = () => {
    const action = [...root.querySelectorAll("[data-back]")].at(-1)?.dataset.back;
    page?.router.catchBack(root, action && (() => send({ do: action, arg: "" })));
  };
  // Whether the HTML was kept from undoing a change that Python had yet to hear of.
  let provisional = false;
  const draw = () => {
    provisional = morph(root, model.html, box.unheard);
    placePlots();
    setTimers();
    catchBack();
    showScene();
    root.dispatchEvent(new CustomEvent("rollbank:drawn", { bubbles: true, composed: true }));
  };

  listen(root, send, life.signal);
  showTips(root, life.signal);
  root.addEventListener("rollbank:send", (event) => send(event.detail), { signal: life.signal });
  model.on("html", draw);
  model.on("answered", () => {
    box.settle();
    if (provisional) draw();
    showBusy();
  });
  model.on("msg:custom", ({ download, text, kind }) => saveFile(download, text, kind));
  model.on("remove", () => life.abort());
  draw();
}
