// One place on the page: a still picture while Python sleeps, and then a live Panel object.
import { listen } from "../../../../../rollbank_lessons/kit/js/controls.js";
import { withControl } from "../../../../../rollbank_lessons/kit/js/surface.js";
import { applyPatch, loadBokeh, readDocument } from "./charts.js";
import { appearance, readEntries, rememberFocus, writeEntries } from "./picture.js";
import { notify } from "./status.js";

const LONGEST_PRESS_MS = 1500;

// The element that holds a figure's HTML. A Panel object that is not one of our figures has none.
function figureIn(holder) {
  return holder.querySelector(".live") ?? holder.firstElementChild?.shadowRoot?.querySelector(".live") ?? holder;
}

export class Slot {
  #element;
  #send;
  #holder;
  #live = null;
  #earlyPresses = [];
  #stillPicture = new AbortController();
  #lastUpdate = Promise.resolve();
  // Goes up whenever the worker or the page is lost, which cancels the updates that are under way.
  #generation = 0;
  #pointerUp = Promise.resolve();

  // `send(message, press)` passes a message to bridge.py. `press` is the figure's own message inside it, if any.
  constructor(element, send) {
    this.#element = element;
    this.#send = send;
    this.#holder = element.appendChild(document.createElement("div"));
    this.#holder.append(element.firstElementChild);
    const onPress = (message, control) => {
      if (this.remember(withControl(message, control)) && control?.matches("button")) control.classList.add("pressed");
    };
    listen(figureIn(this.#holder), onPress, this.#stillPicture.signal);
    // Replacing the picture between a press and its release would swallow the click.
    element.addEventListener("pointerdown", () => {
      this.#pointerUp = new Promise((resolve) => {
        for (const type of ["pointerup", "pointercancel"]) {
          addEventListener(type, () => setTimeout(resolve, 30), { once: true, signal: AbortSignal.timeout(LONGEST_PRESS_MS) });
        }
        setTimeout(resolve, LONGEST_PRESS_MS);
      });
    });
  }

  // The answers that are still waiting for Python.
  get answers() {
    return this.#earlyPresses.filter((press) => press.control === "answer");
  }

  // Resolves once every update that Python has sent so far is on the screen.
  get settled() {
    return this.#lastUpdate;
  }

  get isAsleep() {
    return this.#element.classList.contains("asleep");
  }

  // Whether it lies in a step of a lesson that has yet to open.
  get isHidden() {
    return this.#element.closest(".step")?.offsetParent === null;
  }

  get entries() {
    return readEntries(figureIn(this.#holder));
  }

  // Keeps a press for when the figure wakes, and returns whether it did. Of the buttons that act, only
  // the first is kept, since the visitor has not seen what it led to.
  remember({ n: _, ...press }) {
    const acts = (each) => each.do && each.control === "button";
    if (press.unasked || (acts(press) && this.#earlyPresses.some(acts))) return false;
    const isReplaced = (other) => press.set ? other.set === press.set : JSON.stringify(other) === JSON.stringify(press);
    this.#earlyPresses = [...this.#earlyPresses.filter((other) => !isReplaced(other)), press];
    return true;
  }

  // Mounts and patches happen strictly in the order in which Python sent them.
  #inOrder(update) {
    const generation = this.#generation;
    const isWanted = () => generation === this.#generation;
    const done = this.#lastUpdate.then(() => isWanted() && update(isWanted));
    this.#lastUpdate = done.catch(() => {});
    return done;
  }

  // Draws a Bokeh document out of sight, and then puts it in the picture's place.
  // `entries` are those that the figure held when Back or Forward last left it.
  mount(json, entries) {
    return this.#inOrder(async (isWanted) => {
      const Bokeh = await loadBokeh();
      const live = { doc: readDocument(json) };
      const holder = this.#element.appendChild(document.createElement("div"));
      holder.className = "arriving";
      const earlyEvents = [];
      live.doc.on_change((event) => {
        if (live.dropped || event.sync === false) return;
        if (this.#live === live) this.#relay(event);
        else earlyEvents.push(event);
      }, false);
      try {
        live.views = await Bokeh.require("embed/standalone").add_document_standalone(live.doc, holder);
        await Promise.all([...live.views].map((view) => view.ready));
      } catch (error) {
        drop(live, holder);
        throw error;
      }
      await this.#pointerUp;
      if (!isWanted()) return drop(live, holder);

      const presses = this.#pressesThatCount(figureIn(holder));
      if (entries) writeEntries(figureIn(holder), entries);
      this.#replacePicture(live, holder);
      if (presses.length) this.#send({ type: "wake", messages: presses });
      for (const event of earlyEvents) this.#relay(event);
    });
  }

  // The woken figure may hold a saved game that the picture didn't show. A press must not change that
  // unseen. An answer names its own question, so it counts whatever the figure shows.
  #pressesThatCount(figure) {
    const { answers } = this;
    const presses = this.#earlyPresses.splice(0);
    if (presses.length === answers.length || appearance(figure) === appearance(figureIn(this.#holder))) return presses;
    const missed = "This page changed as it woke up, so your press didn't count. Have a look, then press again.";
    notify(missed, { untilPress: true });
    return answers;
  }

  #replacePicture(live, holder) {
    const figure = figureIn(holder);
    const restoreFocus = rememberFocus(figureIn(this.#holder));
    writeEntries(figure, this.entries);
    drop(this.#live, this.#holder);
    this.#stillPicture.abort();
    this.#live = live;
    this.#holder = holder;
    holder.className = "";
    this.#element.classList.remove("asleep");
    // Dice that were already lying in the picture must not tumble again.
    for (const motion of figure.getAnimations({ subtree: true })) {
      if (motion.effect.getComputedTiming().endTime < Infinity) motion.finish();
    }
    restoreFocus(figure);
  }

  #relay(event) {
    const press = event.msg_data?.event_name === "data_event" ? event.msg_data.data : null;
    if (this.isAsleep) return press && this.remember(press);
    // Python has no use for the sizes and ranges that a plot works out, and is slow to hear them.
    if (event.kind === "ModelChanged" && /^(Figure|Plot|\w*Range(1d)?)$/.test(event.model.type)) return;
    this.#send({ type: "patch", patch: this.#live.doc.create_json_patch([event]) }, press);
  }

  patch(patch) {
    return this.#inOrder(() => applyPatch(this.#live.doc, patch));
  }

  // The worker is gone. What is on the screen stays, and takes presses as the still picture did.
  sleep() {
    this.#generation++;
    this.#element.classList.add("asleep");
  }

  close() {
    this.#generation++;
    this.#stillPicture.abort();
    drop(this.#live, this.#holder);
  }

  remove() {
    this.close();
    this.#element.remove();
  }
}

function drop(live, holder) {
  if (live) {
    live.dropped = true;
    live.views?.clear();
    live.doc.clear();
    const { documents } = Bokeh.require("document");
    if (documents.includes(live.doc)) documents.splice(documents.indexOf(live.doc), 1);
  }
  holder.remove();
}
