// The one worker of a visit. It starts Python, runs app.py, and relays messages to bridge.py.
import { downloadPack, failure } from "../page/download.js";
import { startInterpreter } from "./interpreter.js";
import { install } from "./packs.js";
import { readSnapshot, saveSnapshot, takeSnapshot } from "./snapshot.js";

const START = "import importlib; importlib.invalidate_caches(); from rollbank_site.worker import start";

function download(config) {
  const get = (name) => downloadPack(config.packs[name], (bytes) => postMessage({ type: "bytes", bytes }), config.fresh);
  const first = { wasm: get("wasm"), loader: get("loader"), python: get("python") };
  // The rest waits its turn, so that on a slow line Python starts while it arrives.
  const rest = Promise.all(Object.values(first)).then(() => Promise.all([get("panel"), get("app")]));
  rest.then(() => postMessage({ type: "downloaded" }), () => {});
  return { ...first, rest };
}

// An import can't wait for a promise, so it blocks, unless the background download has finished.
function extras(pack) {
  let bytes;
  return {
    prefetch: () => downloadPack(pack, () => {}, false, false).then((all) => (bytes = all), () => {}),
    get() {
      if (bytes) return bytes;
      const request = new XMLHttpRequest();
      request.open("GET", pack.url, false);
      request.responseType = "arraybuffer";
      request.send();
      return new Uint8Array(request.response);
    },
  };
}

// `config.shortcuts` allows a snapshot and partial imports, and `config.restore` an old snapshot.
async function start(config) {
  const packs = download(config);
  const saved = config.restore ? readSnapshot(config.root, config.release) : Promise.resolve(null);
  saved.then((memory) => postMessage({ type: "restoring", restoring: Boolean(memory) }));
  const pyodide = await startInterpreter(config.runtime, packs, config.shortcuts && saved);
  const restored = Boolean(await saved);
  postMessage({ type: "stage", stage: 1 });
  if (!restored) pyodide.runPython("import numpy");
  for (const pack of await packs.rest) install(pyodide.FS, pack);
  postMessage({ type: "stage", stage: 2 });

  const more = extras(config.packs.extras);
  let snapshot = null;
  if (config.shortcuts && !restored) {
    pyodide.runPython(`${START}; start.prepare(True)`);
    snapshot = takeSnapshot(pyodide);
  }
  const python = pyodide.runPython(`${START}; start`);
  python.supply_extras(more.get);
  if (!config.shortcuts) python.prepare(false);
  const receive = python.connect((text) => postMessage(text), `${config.runtime}panel/`);
  postMessage({ type: "started", restored });

  // What can wait until the page's controls answer.
  const chores = {
    prefetch: more.prefetch,
    async keep() {
      if (!snapshot) return;
      const saving = saveSnapshot(snapshot, config.root, config.release);
      snapshot = null;
      postMessage({ type: "snapshot", kept: await saving });
    },
  };
  return { pyodide, receive, chores };
}

function fail(error) {
  postMessage({ type: "failed", fault: error.fault ?? "crashed", detail: String(error.message ?? error) });
}

onmessage = async ({ data: config }) => {
  try {
    const { pyodide, receive, chores } = await start(config);
    globalThis.pyodide = pyodide; // For the browser's console, and the benchmarks.
    onmessage = ({ data }) => {
      try {
        if (data.chore) chores[data.chore]();
        else receive(data);
        postMessage({ type: "heard", memory: pyodide._module.HEAP8.length });
      } catch (error) {
        fail(failure("crashed", error.message));
      }
    };
  } catch (error) {
    fail(error);
  }
};
