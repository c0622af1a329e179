// Completion, and a function's help while its call is typed. Both ask the page's Python about its live names.
import { element } from "./element.js";

const HELP_DELAY_MS = 250;
const NOT_CODE = ["Comment", "String", "FormatString"];

function completion(cm, kernel) {
  async function source(context) {
    const { state, pos, explicit } = context;
    const { from } = context.matchBefore(/[\p{L}\d_]*/u);
    const before = state.sliceDoc(state.doc.lineAt(pos).from, from);
    const afterDot = before.endsWith(".");
    if (NOT_CODE.includes(cm.syntaxTree(state).resolveInner(pos, -1).name) || /^\d/.test(state.sliceDoc(from, pos))) return null;
    if (!explicit && !afterDot && (pos - from < 2 || /\b(def|class|for|as) +$/.test(before))) return null;

    const answer = await kernel?.assist("complete", { before, code: state.doc.toString() });
    const live = answer ?? [];
    const known = new Set([state.sliceDoc(from, pos), ...live.map(({ label }) => label)]);
    const inCell = afterDot || /^\s*(from|import)\s/.test(before) ? [] : cm.localCompletionSource(context)?.options ?? [];
    const options = [...live, ...inCell.filter(({ label }) => !known.has(label))];
    // If Python gave no answer, it is asked again at the next letter.
    return { from, options, validFor: answer && /^[\p{L}\d_]*$/u };
  }

  // Nothing is chosen until an arrow key or Tab says so, and so Enter always starts a new line.
  function acceptFirst(view) {
    if (cm.completionStatus(view.state) !== "active") return false;
    if (!cm.selectedCompletion(view.state)) cm.moveCompletionSelection(true)(view);
    return cm.acceptCompletion(view);
  }
  const close = (view) => cm.completionStatus(view.state) === "active" && cm.closeCompletion(view);

  return [
    cm.autocompletion({ override: [source], selectOnOpen: false, defaultKeymap: false, icons: false, interactionDelay: 0 }),
    cm.keymap.of([
      { key: "Tab", run: acceptFirst },
      { key: "Enter", run: cm.acceptCompletion },
      { key: "Ctrl-Space", run: cm.startCompletion },
      { key: "ArrowDown", run: cm.moveCompletionSelection(true) },
      { key: "ArrowUp", run: cm.moveCompletionSelection(false) },
      { key: "Escape", run: close, stopPropagation: true },
      { key: "Escape", run: (view) => void cm.closeCompletion(view) },
    ]),
  ];
}

// Returns the name and the start of the innermost call whose brackets hold the cursor, if there is one.
function callAtCursor(cm, state) {
  const { head } = state.selection.main;
  for (let node = cm.syntaxTree(state).resolveInner(head, -1); node; node = node.parent) {
    const isClosed = node.lastChild?.name === ")" && head >= node.to;
    if (node.name !== "ArgList" || node.parent.name !== "CallExpression" || isClosed) continue;
    return { name: state.sliceDoc(node.parent.from, node.from), from: node.parent.from };
  }
  return null;
}

function callHelp(cm, kernel) {
  const show = cm.StateEffect.define();
  const shown = cm.StateField.define({
    create: () => null,
    update(tip, { effects, state, docChanged, selection }) {
      for (const effect of effects) if (effect.is(show)) return effect.value;
      if (!tip || !(docChanged || selection)) return tip;
      const call = callAtCursor(cm, state);
      return call?.from === tip.pos && call.name === tip.name ? tip : null;
    },
    provide: (field) => cm.showTooltip.from(field),
  });

  async function update(view) {
    const call = callAtCursor(cm, view.state);
    if (!call || view.state.field(shown)) return;
    const help = await kernel?.assist("describe", { name: call.name, code: view.state.doc.toString() });
    const now = callAtCursor(cm, view.state);
    if (!help || !view.hasFocus || now?.from !== call.from || now.name !== call.name) return;
    const dom = element("div", { className: "call-help" });
    dom.append(element("code", { textContent: help.signature }), element("p", { textContent: help.summary }));
    const tip = { name: call.name, pos: call.from, above: true, create: () => ({ dom }) };
    view.dispatch({ effects: [show.of(tip), cm.EditorView.announce.of(`${help.signature}. ${help.summary}`)] });
  }

  let timer;
  function hide(view) {
    clearTimeout(timer);
    if (!view.state.field(shown)) return false;
    view.dispatch({ effects: show.of(null) });
    return true;
  }
  return [
    shown,
    cm.EditorView.updateListener.of(({ view, transactions }) => {
      if (!transactions.some((each) => each.isUserEvent("input"))) return;
      clearTimeout(timer);
      timer = setTimeout(update, HELP_DELAY_MS, view);
    }),
    cm.EditorView.domEventObservers({
      blur: (_, view) => setTimeout(hide, 0, view),
      keydown: (event, view) => event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey) && hide(view),
    }),
    cm.keymap.of([{ key: "Escape", run: hide, stopPropagation: true }]),
  ];
}

export const assistance = (cm, kernel) => [completion(cm, kernel), callHelp(cm, kernel)];
