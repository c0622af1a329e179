// Progress, faults and notices. They float above the page, so nothing shifts when they come and go.

const STEPS = 25;
const element = (id) => document.getElementById(id);

// early.js defines these, since they must also work in a browser that can't run modules.
export const { showFault, explainScripts } = globalThis;

// `share` runs from 0 to 1, and null hides the bar.
export function showProgress(share) {
  const waking = element("waking");
  waking.hidden = share === null;
  const step = Math.floor((share ?? 0) * STEPS) / STEPS;
  waking.querySelector("progress").value = step;
  waking.style.setProperty("--share", step);
}

// Shows the downloads that the learner is waiting for: how many bytes in all, if known, and how many have come.
// `module` names the import that is waiting, if one is. With no argument, the message is hidden.
export function showDownloading(wait) {
  const card = element("downloading");
  card.hidden = !wait || !element("waking").hidden;
  if (card.hidden) return;
  const { size, received, module } = wait;
  const megabytes = size || received ? ` ${Math.max((size || received) / 1e6, 0.1).toFixed(1)} MB` : "";
  if (element("download-size").textContent !== megabytes) element("download-size").textContent = megabytes;
  element("download-cause").hidden = !module;
  card.querySelector("code").textContent = module ?? "";
  if (size) card.querySelector("progress").value = received / size;
  else card.querySelector("progress").removeAttribute("value");
}

export function currentFault() {
  return element("fault").dataset.kind;
}

// A notice stays until it is dismissed or, with `untilPress`, until the next press anywhere.
export function notify(text, { untilPress = false } = {}) {
  const notices = element("notices");
  if ([...notices.querySelectorAll("p")].some((line) => line.textContent === text)) return;
  const notice = element("notice").content.firstElementChild.cloneNode(true);
  notice.querySelector("p").textContent = text;
  notice.querySelector("button").onclick = () => notice.remove();
  if (untilPress) addEventListener("click", () => notice.remove(), { once: true });
  notices.append(notice);
}

export function clearNotices() {
  element("notices").replaceChildren();
}
