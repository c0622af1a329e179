// Small bubbles of text: the value of a mark, and the reason why a button is disabled.
const TIP_GAP = 14;
let reasonShown = null;

// Centres a bubble on `x`, above `top` if there is room on the screen, and otherwise under `bottom`.
function placeTip(tip, x, top, bottom) {
  const { offsetWidth: width, offsetHeight: height } = tip;
  const left = Math.min(x - width / 2, document.documentElement.offsetWidth - width - 4);
  tip.style.translate = `${Math.max(4, left)}px ${top > height ? top - height : bottom}px`;
}

// Shows `text` beside a button of the figure `root`, until the next press, key or scroll.
export function sayBeside(button, text, root) {
  reasonShown?.abort();
  reasonShown = new AbortController();
  const { signal } = reasonShown;
  const tip = Object.assign(document.createElement("div"), { className: "hover-tip", textContent: text });
  tip.setAttribute("role", "alert");
  // An open dialog covers everything outside it.
  const dialog = button.closest("dialog");
  if (dialog) dialog.append(tip);
  else root.after(tip);
  const { x, width, top, bottom } = button.getBoundingClientRect();
  placeTip(tip, x + width / 2, top - TIP_GAP / 2, bottom + TIP_GAP / 2);

  const hide = () => reasonShown.abort();
  signal.addEventListener("abort", () => tip.remove());
  for (const type of ["pointerdown", "keydown"]) document.addEventListener(type, hide, { signal, capture: true });
  // A scroll from just before the press is reported just after it.
  document.addEventListener("scroll", () => button.getBoundingClientRect().top === top || hide(), { signal, capture: true });
  // The reason stops being true when a redraw enables the button or changes the reason.
  const reason = button.dataset.whyNot;
  const holds = () => button.isConnected && button.matches("[aria-disabled=true]") && button.dataset.whyNot === reason;
  document.addEventListener("rollbank:drawn", () => holds() || hide(), { signal });
}

// Shows a mark's `data-tip` beside the pointer, as Bokeh's hover does in a plot. A tap shows either.
export function showTips(root, signal) {
  const tip = Object.assign(document.createElement("div"), { className: "hover-tip", hidden: true, ariaHidden: "true" });
  const on = (target, type, handler) => target.addEventListener(type, handler, { signal, passive: true });
  let point = null;
  let dismissed = null;
  let touched = false;
  let tappedPlot = null;
  const markAt = () => point && root.getRootNode().elementFromPoint(point.x, point.y)?.closest("[data-tip]");
  const draw = () => {
    const mark = markAt();
    tip.hidden = !mark || mark === dismissed || !root.contains(mark);
    if (tip.hidden) return;
    dismissed = null;
    if (!tip.isConnected) root.after(tip);
    tip.textContent = mark.dataset.tip;
    placeTip(tip, point.x, point.y - TIP_GAP, point.y + 2 * TIP_GAP);
  };
  const follow = (event) => {
    // A finger on a button means to press it, and a tip would cover the result.
    touched = event.pointerType === "touch";
    point = touched && event.target.closest("button") ? null : { x: event.clientX, y: event.clientY };
    draw();
  };
  const hide = () => {
    point = null;
    tip.hidden = true;
    tappedPlot?.dispatchEvent(new PointerEvent("pointerout", { isPrimary: true }));
    tappedPlot = null;
  };
  on(root, "pointermove", follow);
  on(root, "pointerdown", follow);
  on(root, "pointerleave", (event) => event.pointerType === "touch" || hide());
  on(root, "click", (event) => {
    // Bokeh hears only a pointer that moves, so a tap is passed on as one.
    if (!touched || !event.target.closest("[data-plot]")) return;
    const { clientX, clientY } = event;
    tappedPlot = event.composedPath()[0];
    tappedPlot.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, view: window, isPrimary: true }));
  });
  on(root, "rollbank:drawn", draw);
  on(document, "pointerdown", (event) => event.composedPath().includes(root) || hide());
  on(document, "scroll", hide);
  on(document, "keydown", ({ key }) => {
    if (key !== "Escape") return;
    dismissed = markAt();
    draw();
  });
}
