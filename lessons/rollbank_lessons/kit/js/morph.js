// Changes a figure's DOM to match new HTML, keeping focus, typing and open folds as they are.
import morphdom from "./vendor/morphdom.js";

const GLIDE_MS = 320;

function keepVisitorsState(from, to, focused) {
  if (from.matches("details, dialog")) to.toggleAttribute("open", from.open);
  if (from.matches("input:not([type=checkbox], [type=radio], [type=file]), textarea")) {
    const inHand = from === focused && "set" in from.dataset;
    if (inHand || from.defaultValue === to.defaultValue) to.value = from.value;
  }
  if (from.matches("[type=checkbox], [type=radio]") && !("set" in from.dataset)) {
    if (from.defaultChecked === to.defaultChecked && from.name === to.name) return false;
  }
  if (from.matches("select:not([data-set])") && from.isEqualNode(to)) return false;
  if (from.matches("[data-plot], [data-keep]")) {
    if (to.hasAttribute("aria-label")) from.setAttribute("aria-label", to.getAttribute("aria-label"));
    return false;
  }
  return Boolean(from.querySelector("input, select, textarea")) || from.matches("input") || !from.isEqualNode(to);
}

const differs = (from, to) => from.value !== to.value || from.checked !== to.checked;

function places(root) {
  const gliders = [...root.querySelectorAll("[data-glide]")];
  if (!gliders.length) return new Map(); // Measuring makes the browser lay out the whole page.
  const origin = root.getBoundingClientRect();
  return new Map(gliders.map((element) => {
    const { x, y, width } = element.getBoundingClientRect();
    return [element.dataset.glide, { element, x: x - origin.x, y: y - origin.y, width }];
  }));
}

// An element whose `data-glide` name stood elsewhere a moment ago slides from there.
function glide(before, after) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const [name, to] of after) {
    const from = before.get(name);
    if (!from || !to.width || Math.hypot(from.x - to.x, from.y - to.y) < 12) continue;
    const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
    to.element.animate(
      { transform: [start, "none"], transformOrigin: ["0 0", "0 0"] },
      { duration: GLIDE_MS, easing: "cubic-bezier(.2, .8, .2, 1)" },
    );
  }
}

// HTML made before Python heard of a control's change must not undo it: `unheard(control)` says
// that it hasn't yet. Returns whether any such control was left different from the HTML.
export function morph(root, html, unheard) {
  let provisional = false;
  const scope = root.getRootNode();
  const focused = scope.activeElement;
  const before = places(root);
  const wanted = document.createElement("div");
  wanted.innerHTML = html;
  morphdom(root, wanted, {
    childrenOnly: true,
    getNodeKey: (node) => node.getAttribute?.("id") ?? (node.dataset?.plot && `plot ${node.dataset.plot}`),
    onBeforeElUpdated: (from, to) => {
      const changes = keepVisitorsState(from, to, focused);
      const undoes = from.matches("input, select") && unheard(from) && differs(from, to);
      provisional ||= undoes;
      return changes && !undoes;
    },
  });
  if (before.size) glide(before, places(root));
  for (const dialog of root.querySelectorAll("dialog:not([open])")) {
    if (dialog.isConnected) dialog.showModal();
  }
  if (focused && !scope.activeElement) {
    const front = root.querySelector("dialog[open]") ?? root;
    const next = root.contains(focused) ? focused : front.querySelector("[data-focus]") ?? front;
    next.focus({ preventScroll: true });
  }
  return provisional;
}
