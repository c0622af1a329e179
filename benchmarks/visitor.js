// Uses the site from inside the page, as a visitor would, and notes how long each click takes.
window.visitor = (() => {
  // A run that lasts longer than this is stopped, if it can be.
  const LONGEST_RUN_MS = 1000;
  const MOST_CLICKS_IN_A_FIGURE = 12;
  const CONTROLS = "button[data-do], [role=button][data-do], [data-set], form[data-do] button[type=submit]";
  // Each has a `name` and the milliseconds to its `result`. One that started a run also has `run`: the
  // milliseconds to the run's end, or null if it was stopped.
  const clicks = [];
  // An error in Python also answers a click, so any error ends the benchmark.
  let pythonError = null;
  const noteError = ({ detail }) => (pythonError = detail.trace);
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const figures = () => [...document.querySelectorAll(".slot > div > div")]
    .map((view) => view.shadowRoot?.querySelector(".live")).filter(Boolean);
  const find = (selector) => figures().flatMap((figure) => [...figure.querySelectorAll(selector)]);
  const buttons = () => find("button:not([aria-disabled=true])").filter((button) => button.offsetParent);
  const named = (name) => buttons().find((button) => name.test(button.ariaLabel ?? button.innerText.trim()));

  async function until(condition) {
    for (const end = performance.now() + 120_000; !condition(); await pause(2)) {
      if (performance.now() > end) throw new Error(`Gave up waiting for ${condition}`);
    }
  }
  const answered = () => until(() => !figures().some((figure) => figure.hasAttribute("data-waiting")));
  const ready = () => until(() => document.documentElement.hasAttribute("data-ready"));

  const isRunning = (figure) => Boolean(figure.querySelector("[data-after][data-do=work]"));
  const actionOf = (control) => control.dataset.do ?? control.dataset.set ?? control.form.dataset.do;

  function plotsIn(figure) {
    const holders = [...figure.querySelectorAll(".chart-plot")];
    const elements = holders.map((holder) => holder.firstElementChild?.shadowRoot?.querySelector(".bk-Figure"));
    return elements.some(Boolean) ? [...Bokeh.index.all_views()].filter((view) => elements.includes(view.el)) : [];
  }

  // A run asks for its next slice at once, so looking from time to time could miss the answer.
  function nextAnswer(figure) {
    return new Promise((resolve) => {
      const observer = new MutationObserver(() => figure.hasAttribute("data-waiting") || resolve(observer.disconnect()));
      if (figure.hasAttribute("data-waiting")) observer.observe(figure, { attributeFilter: ["data-waiting"] });
      else resolve();
    });
  }

  // Presses a button or a checkbox, or moves a slider to its further end.
  function operate(control) {
    if (control.type !== "range") return control.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
    control.value = control.max - control.value > control.value - control.min ? control.max : control.min;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }

  async function click(control) {
    const figure = control.closest(".live");
    const plots = plotsIn(figure);
    const figureName = figure.querySelector("[data-figure]")?.dataset.figure ?? "";
    const name = `${document.documentElement.dataset.path} ${figureName} ${actionOf(control)} ${control.dataset.arg ?? ""}`;
    const start = performance.now();
    operate(control);
    await nextAnswer(figure);
    if (pythonError) throw new Error(`${name}: ${pythonError}`);
    const startedRun = isRunning(figure) && actionOf(control) !== "stop";
    await Promise.all([painted(), ...plots.map((plot) => plot.ready.then(() => pause(0)))]);
    const timed = { name, result: performance.now() - start };
    clicks.push(timed);
    if (!startedRun) return;
    const stop = () => figure.querySelector("[data-do=stop]");
    await until(() => !isRunning(figure) || (stop() && performance.now() - start > LONGEST_RUN_MS));
    timed.run = isRunning(figure) ? null : performance.now() - start;
    if (isRunning(figure)) await click(stop());
  }

  // Resolves to the milliseconds until the page is painted with controls that answer.
  async function open(path) {
    await ready();
    rollbank.python.addEventListener("error", noteError);
    const start = performance.now();
    await rollbank.router.go(rollbank.root + path);
    await ready();
    await painted();
    return performance.now() - start;
  }

  // Uses the first and the last control of each action, as they come to be offered. It saves no file,
  // and presses no option that is already chosen.
  async function workFigure(figure) {
    const used = new Set();
    const isUsable = (control) => control.checkVisibility() && !control.disabled && control.ariaDisabled !== "true"
      && !control.closest("[inert]") && !control.matches("select, [data-do=download_chart], [data-set][aria-pressed=true]");
    while (used.size < MOST_CLICKS_IN_A_FIGURE) {
      const byAction = Map.groupBy([...figure.querySelectorAll(CONTROLS)].filter(isUsable), actionOf);
      const offered = [...byAction].flatMap(([action, controls]) => [
        [`first ${action}`, controls[0]],
        ...controls.length > 1 ? [[`last ${action}`, controls.at(-1)]] : [],
      ]);
      const [key, control] = offered.find(([key]) => !used.has(key)) ?? [];
      if (!control) return;
      used.add(key);
      const field = control.form?.querySelector("input[name=answer]");
      if (field) field.value = "1/2";
      await answered();
      await click(control);
    }
  }

  // Scrolls through a lesson, uses each figure, and resolves to the number of charts drawn.
  async function workLesson() {
    if (!document.querySelector("[data-steps][data-whole]")) document.querySelector("[data-pace=whole]")?.click();
    await until(() => document.documentElement.hasAttribute("data-opened") && !document.querySelector(".slot.asleep"));
    let charts = 0;
    for (const figure of figures()) {
      figure.scrollIntoView({ behavior: "instant" });
      await painted();
      for (const plot of figure.querySelectorAll(".chart-plot")) {
        if (!plot.offsetParent) continue;
        plot.scrollIntoView({ behavior: "instant", block: "nearest" });
        await until(() => plot.firstElementChild?.shadowRoot?.querySelector(".bk-Figure"));
        charts++;
      }
      // A visitor looks at a figure before using it, and meanwhile the charts near it are drawn.
      await painted();
      await answered();
      await Promise.all(figures().flatMap(plotsIn).map((plot) => plot.ready));
      await pause(100);
      await workFigure(figure);
    }
    return charts;
  }

  // Runs every cell of the notebook on the page.
  async function runNotebook() {
    const isBusy = () => document.querySelector("[data-action=stop]").ariaDisabled === "false";
    await until(() => document.querySelector(".cell") && document.documentElement.hasAttribute("data-opened"));
    document.querySelector("[data-action=run-all]").click();
    await until(isBusy);
    await until(() => !isBusy());
    const fault = figures().map((figure) => figure.querySelector(".fault")).find(Boolean);
    if (fault) throw new Error(fault.innerText);
  }

  // Plays the game on the page to its end, banking after two rolls. Resolves to its last words.
  async function playGame() {
    for (let rolls = 0; !named(/^Review/);) {
      const pick = named(/^Pick the most points/);
      const bank = named(/^Bank/);
      const roll = named(/^Roll/);
      if (find("#skip").length) {
        await click(find("#skip")[0]);
        rolls = 0;
      } else if (pick) {
        await click(pick);
        await click(named(/^Keep/));
      } else if (bank && rolls >= 2) {
        await click(bank);
      } else if (roll) {
        await click(roll);
        rolls++;
      }
      await pause(30);
    }
    return find("h2")[0].innerText;
  }

  return { takeClicks: () => clicks.splice(0), until, ready, open, workLesson, playGame, runNotebook };
})();
