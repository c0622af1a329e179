// Puts Bokeh's plots in their places, and asks Python for each when it nears the screen.

const COLOURS = ["ink", "muted", "line", "card", "observed", "exact", "green", "yellow", "red", "violet"];
const STAGGER_MS = 1500;
// Plots further down are drawn one by one meanwhile, so that scrolling finds them ready.
// This maps each one's place on the page to the function that draws it.
const undrawn = new Map();
let timer = null;

// Starts the wait for the next of those plots afresh. A click would have to wait for a plot that was
// being built, so every message to Python calls this.
export function drawInTurn() {
  clearTimeout(timer);
  if (!undrawn.size) return;
  timer = setTimeout(() => {
    const [holder] = undrawn.keys();
    undrawn.get(holder)?.(holder);
    drawInTurn();
  }, STAGGER_MS);
}

function palette(element) {
  const style = getComputedStyle(element);
  const colours = COLOURS.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]);
  return { ...Object.fromEntries(colours), font: style.fontFamily };
}

// Returns a function to call after each change of the HTML.
export function managePlots(root, frames, send, signal) {
  const drawnIn = new Map();
  const holders = () => root.querySelectorAll("[data-plot]");
  const draw = (holder) => {
    undrawn.delete(holder);
    if (signal.aborted || !holder.isConnected) return;
    const colours = palette(holder);
    if (drawnIn.get(holder.dataset.plot) === colours.ink) return;
    drawnIn.set(holder.dataset.plot, colours.ink);
    send({ do: "draw_chart", arg: { place: holder.dataset.plot, ...colours }, unasked: true });
  };
  const nearing = new IntersectionObserver((entries) => {
    for (const { isIntersecting, target } of entries) if (isIntersecting) draw(target);
  }, { rootMargin: "400px" });
  signal.addEventListener("abort", () => {
    nearing.disconnect();
    for (const holder of holders()) undrawn.delete(holder);
  });
  document.addEventListener("rollbank:theme", () => holders().forEach(draw), { signal });

  return () => {
    for (const holder of holders()) {
      const frame = frames[holder.dataset.plot];
      if (!frame || frame.parentNode === holder) continue;
      holder.replaceChildren(frame);
      nearing.observe(holder);
      undrawn.set(holder, draw);
      drawInTurn();
    }
  };
}
