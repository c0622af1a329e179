// The browser's half of the Surface component.
import { listen } from "./controls.js";
import { saveFile } from "./files.js";
import { morph } from "./morph.js";
import { managePlots } from "./plots.js";
import { showTips } from "./tips.js";

// Sends messages in order. A press is not repeated while it awaits its answer, and of a
// slider's many moves only the newest waits behind the one in hand.
function outbox(model) {
  let count = model.answered;
  const waiting = new Map();
  const held = new Map();
  const send = (message, element) => {
    const slides = message.set && !element?.matches("button");
    const key = slides ? message.set : JSON.stringify(message);
    if (slides && waiting.has(key)) return void held.set(key, [message, element]);
    if (waiting.has(key) && element && !("repeat" in element.dataset)) return;
    for (const [other, late] of slides ? [] : held) {
      held.delete(other);
      model.send_msg({ ...late[0], n: ++count });
    }
    waiting.set(key, { n: ++count, element });
    if (element?.matches("button")) element.classList.add("pressed");
    model.send_msg({ ...message, n: count });
  };
  const settle = () => {
    for (const [key, { n, element }] of [...waiting]) {
      if (n > model.answered) continue;
      waiting.delete(key);
      element?.classList.remove("pressed");
      const late = held.get(key);
      held.delete(key);
      if (late) send(...late);
    }
  };
  const unheard = (element) => waiting.has(element.dataset.set) || held.has(element.dataset.set);
  return { send, settle, unheard, idle: () => waiting.size === 0 };
}

// Each `data-after` element fires once, unless it leaves the HTML first.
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
    showBusy();
  };
  const placePlots = managePlots(root, model.get_child("plots"), send, life.signal);
  const setTimers = manageTimers(root, send, life.signal);
  let provisional = false;
  const draw = () => {
    provisional = morph(root, model.html, box.unheard);
    placePlots();
    setTimers();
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
