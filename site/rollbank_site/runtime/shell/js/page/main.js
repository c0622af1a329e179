// Wakes each page: starts Python, and joins its figures to the page's slots.
import { saveFile } from "../../../../../rollbank_lessons/kit/js/files.js";
import { render } from "../../../../../rollbank_lessons/kit/js/surface.js";
import { importBundle } from "./bundles.js";
import { loadBokeh, sheet } from "./charts.js";
import { config } from "./config.js";
import { download } from "./download.js";
import { keepOffline } from "./offline.js";
import { working } from "./owners.js";
import { Python } from "./python.js";
import { Requests } from "./requests.js";
import { Router } from "./router.js";
import "./sitting.js";
import { Slot } from "./slot.js";
import { clearNotices, currentFault, explainScripts, notify, showFault, showProgress } from "./status.js";
import * as storage from "./storage.js";
import { storeRequests } from "./store-requests.js";
import { keepUnheard, takeUnheard } from "./unheard.js";
import { waitFor } from "./waits.js";

const html = document.documentElement;
const python = new Python();
// The page on the screen. See `open` for its fields.
let page;
// Numbers each request to open a page. Python's messages carry it, so that late ones can be ignored.
let visit = 0;
// Answers from pages that were left before Python heard them. The next opening delivers them.
const undelivered = takeUnheard();
// What was typed into the figures of the page last left, which Python keeps with those figures.
let leftBehind = null;

const send = (message, answers) => python.send({ ...message, visit }, answers);
const on = (type, handler) => python.addEventListener(type, ({ detail }) => handler(detail));
const onThisVisit = (type, handler) => on(type, (message) => message.visit === visit && handler(message));

const listed = (name) => html.dataset[name].split(" ").filter(Boolean);

function address() {
  const { search, hash } = router.url;
  return { path: html.dataset.path, root: config.root, query: search.slice(1), fragment: hash.slice(1) };
}

const answerRecord = (slot, press) => ({ id: router.id, address: address(), slot, press });

function waitingAnswers() {
  return [...page.slots].flatMap(([name, slot]) => slot.answers.map((press) => answerRecord(name, press)));
}

function relay(slot, message, press) {
  // Charts and bots wait until every control on the page answers.
  if (press?.unasked && !html.hasAttribute("data-ready")) page.postponed.push({ ...message, slot });
  else send({ ...message, slot }, press?.control === "answer" ? [answerRecord(slot, press)] : []);
}

const newSlot = (element) => new Slot(element, (message, press) => relay(element.dataset.slot, message, press));

// Resolves to a function's result. The page's `open` in Python must have offered it through `Requests`.
function ask(name, args = {}) {
  const answer = page.requests.add(name, args);
  if (html.hasAttribute("data-opened")) page.requests.sendAll(send);
  return answer;
}

// Puts a slot at the end of `parent`, for Python to fill with `Requests.show`.
function addSlot(name, parent) {
  removeSlot(name);
  const element = parent.appendChild(Object.assign(document.createElement("div"), { className: "slot asleep" }));
  element.dataset.slot = name;
  element.append(document.createElement("div"));
  page.slots.set(name, newSlot(element));
}

function removeSlot(name) {
  page.slots.get(name)?.remove();
  page.slots.delete(name);
}

// Resolves to whether Python could stop its work. If not, a new worker takes over.
async function interrupt() {
  const stopped = await python.interrupt();
  if (!stopped && !python.started) wake();
  return stopped;
}

function open(scroll) {
  const main = document.querySelector("main");
  const life = new AbortController();
  const slots = new Map([...main.querySelectorAll("[data-slot]")].map((element) => [element.dataset.slot, newSlot(element)]));
  const needsPython = slots.size > 0 || Boolean(main.querySelector("[data-python]"));
  const scripts = Promise.all(listed("scripts").map(async (path) => {
    const module = await import(config.static + path).catch(() => explainScripts([config.static + path]));
    if (!life.signal.aborted) await module?.open(main, life.signal);
  }));
  const opening = page = { life, slots, needsPython, requests: new Requests(), scripts, scroll, mounting: [], postponed: [], awake: false, isOpen: false };
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(type, () => (opening.scroll = null), { signal: life.signal, passive: true });
  }
  wake();
  if (!needsPython) scripts.then(() => opening === page && opened());
}

function close() {
  visit++;
  page.life.abort();
  // A cell that is still running would hold up the next page.
  if (python.busy) interrupt();
  page.requests.abandon({ closing: true });
  leftBehind = { id: router.id, entries: {} };
  undelivered.push(...waitingAnswers());
  for (const [name, slot] of page.slots) {
    leftBehind.entries[name] = slot.entries;
    slot.close();
  }
  clearNotices();
}

function wake() {
  showFault(null);
  if (python.started) return openInPython();
  python.start({ packs: listed("packs"), imports: listed("imports") });
  if (page.needsPython) showProgress(0);
}

async function openInPython() {
  const thisVisit = ++visit;
  page.postponed = [];
  try {
    await python.waitForPacks(listed("packs"));
    // Not every browser lets a service worker serve the worker, so it gets all that it may need from the page.
    // If the site was not yet stored, the page must still open without the packs that it doesn't need.
    if (!navigator.onLine) await python.prefetch().catch(() => {});
  } catch (error) {
    if (thisVisit === visit) fail(error);
  }
  if (thisVisit !== visit) return;
  const answers = undelivered.splice(0);
  send({ type: "open", id: router.id, address: address(), stored: storage.readAll(), working, answers, left: leftBehind }, answers);
  leftBehind = null;
}

// `data-ready` marks that the controls on the screen answer, and `data-opened` that those of hidden steps do too.
function ready() {
  page.awake = true;
  if (html.hasAttribute("data-leaving")) return;
  // Figures that Back has restored can be taller than their still pictures.
  if (page.scroll) scrollTo({ top: page.scroll, behavior: "instant" });
  page.scroll = null;
  showProgress(null);
  html.dataset.ready = "";
  for (const message of page.postponed.splice(0)) send(message);
  if (!page.isOpen) return;
  html.dataset.opened = "";
  page.requests.sendAll(send);
}

function opened() {
  page.isOpen = true;
  ready();
}

function unready() {
  delete html.dataset.ready;
  delete html.dataset.opened;
}

function fail(error) {
  const fault = error.fault ?? "crashed";
  const detail = error.detail ?? error.message;
  if (fault === "crashed" || fault === "page") console.error(error.detail ?? error);
  if (fault !== "silent") python.stop();
  // The cause may be that the stored files are gone.
  if (html.hasAttribute("data-offline")) keepOffline();
  if (page.needsPython) showFault(fault, detail?.trim().split("\n").at(-1));
}

// Returns what to do if a message can't be drawn. A learner's own object fails in its cell, and the page goes on.
function undrawn(message) {
  return (error) => {
    if (error.fault || !message.canWithdraw) fail(error);
    else if (message.visit === visit) send({ type: "undrawn", slot: message.slot, cause: String(error.message ?? error) });
  };
}

function restart() {
  python.stop();
  wake();
}

// The worker has ended, for whatever reason.
on("stopped", (unheardAnswers) => {
  visit++;
  if (page.needsPython) {
    page.awake = page.isOpen = false;
    unready();
  }
  page.slots.forEach((slot) => slot.sleep());
  page.requests.abandon();
  for (const answer of unheardAnswers) {
    if (answer.id === router.id) page.slots.get(answer.slot)?.remember(answer.press);
    else undelivered.push(answer);
  }
});
on("progress", (share) => page.needsPython && showProgress(share));
on("downloaded", () => loadBokeh().catch(fail));
on("started", openInPython);
on("fault", fail);
on("answering", () => currentFault() === "silent" && showFault(null));
on("snapshot", ({ kept }) => html.toggleAttribute("data-snapshot", kept));
on("write", (message) => {
  const { name, text, old, body } = message;
  storage.writeOver(name, text, old, body);
  // The page before was still saving when this one was given its records.
  if (message.visit !== visit) send({ type: "stored", name, text: storage.read(name) });
});
on("store_request", (message) => storeRequests[message.request](message).then(
  (answer) => send({ type: "store_answer", ticket: message.ticket, answer: answer ?? null }),
  () => notify("The browser could not reach your saved work. Reload the page to try again."),
));
onThisVisit("notice", ({ text }) => notify(text));
onThisVisit("query", ({ query }) => router.setQuery(query));
onThisVisit("patch", (message) => page.slots.get(message.slot)?.patch(message.patch).catch(undrawn(message)));
onThisVisit("mount", async (message) => {
  send({ type: "next" });
  const mounting = page.slots.get(message.slot)?.mount(message.document, message.entries).catch(undrawn(message));
  page.mounting.push(mounting);
  await Promise.all([mounting, page.scripts]);
  const slots = [...page.slots.values()];
  const isEarly = message.visit === visit && !page.awake && !page.scroll && slots.some((slot) => slot.isHidden);
  if (isEarly && slots.every((slot) => slot.isHidden || !slot.isAsleep)) ready();
});
onThisVisit("added", (message) => page.slots.get(message.slot)?.mount(message.document).catch(undrawn(message)));
onThisVisit("reply", async (message) => {
  // The caller should find on the screen all that its request has changed.
  const { requests, slots } = page;
  await Promise.all([...slots.values()].map((slot) => slot.settled));
  requests.answer(message);
});
onThisVisit("opened", async (message) => {
  await Promise.all([...page.mounting.splice(0), page.scripts]);
  if (message.visit !== visit) return;
  opened();
  // Work in the background waits until the controls answer.
  python.saveSnapshot();
  keepOffline().then(() => python.prefetch("extras")).catch(() => {});
});
onThisVisit("error", ({ trace }) => {
  console.error(trace);
  notify("Sorry, that didn't work. Try again, or reload the page.");
});
storage.watch((name, text) => send({ type: "stored", name, text }));
addEventListener("pagehide", ({ persisted }) => {
  // After an erase or a restore, the answers would belong to the last learner.
  if (persisted || storage.wasReplaced) return;
  python.stop();
  keepUnheard([...undelivered, ...waitingAnswers()]);
});
document.getElementById("retry").addEventListener("click", restart);

const router = new Router({
  leaving() {
    unready();
    html.dataset.leaving = "";
  },
  staying(failed) {
    delete html.dataset.leaving;
    if (page.awake) ready();
    if (failed) notify("That page could not be fetched. Check the connection, then try the link again.");
  },
  closed: close,
  opened(scroll) {
    delete html.dataset.leaving;
    open(scroll);
  },
  // A browser's own download passes by the service worker, and fails without a word.
  download: (url, name) => waitFor({ url }, (onProgress) => download(url, undefined, onProgress)).then(
    (file) => saveFile(name, file, "application/octet-stream"),
    (error) => notify(error.fault === "connection"
      ? `${name} could not be downloaded. Check the connection, then try again.`
      : `${name} is missing from this site's server, or a web filter blocks it.`),
  ),
});

globalThis.rollbank = {
  render, sheet, storage, notify, restart, importBundle, python, router,
  ask, addSlot, removeSlot, interrupt, root: config.root,
};
open();
