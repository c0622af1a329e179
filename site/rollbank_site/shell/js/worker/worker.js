// The one worker of a visit. It starts Python, runs app.py, and relays messages to bridge.py.
import { downloadPack, failure } from "../page/download.js";
import { startInterpreter } from "./interpreter.js";
import { install } from "./packs.js";
import { readSnapshot, saveSnapshot } from "./snapshot.js";

const START = "from rollbank_site.worker import start";

function download(config) {
  const get = (name) => downloadPack(config.packs[name], (bytes) => postMessage({ type: "bytes", bytes }), config.fresh);
  const first = { wasm: get("wasm"), loader: get("loader"), python: get("python") };
  // The rest waits its turn, so that on a slow line Python starts while it arrives.
  const rest = Promise.all(Object.values(first)).then(() => Promise.all([get("panel"), get("app")]));
  rest.then(() => postMessage({ type: "downloaded" }), () => {});
  return { ...first, rest };
}

// An import can't wait for a promise, so it blocks, unless the background download has finished.
function extras({ url }) {
  let bytes;
  return {
    prefetch: (pack) => downloadPack(pack, () => {}, false, false).then((all) => (bytes = all), () => {}),
    get() {
      if (bytes) return bytes;
      const request = new XMLHttpRequest();
      request.open("GET", url, false);
      request.responseType = "arraybuffer";
      request.send();
      return new Uint8Array(request.response);
    },
  };
}

async function start(config) {
  const packs = download(config);
  const saved = config.restore ? readSnapshot(config.root, config.release) : Promise.resolve(null);
  saved.then((memory) => postMessage({ type: "restoring", restoring: Boolean(memory) }));
  const pyodide = await startInterpreter(config.runtime, packs, config.snapshot && saved);
  const restored = Boolean(await saved);
  postMessage({ type: "stage", stage: 1 });
  if (!restored) pyodide.runPython("import numpy");
  for (const pack of await packs.rest) install(pyodide.FS, pack);
  postMessage({ type: "stage", stage: 2 });
  if (!restored) {
    pyodide.runPython(`import importlib; importlib.invalidate_caches(); ${START}; start.prepare()`);
    if (config.snapshot) {
      saveSnapshot(pyodide, config.root, config.release).then((kept) => postMessage({ type: "snapshot", kept }));
    }
  }
  const more = extras(config.packs.extras);
  const connect = pyodide.runPython(`${START}; start.connect`);
  const receive = connect((text) => postMessage(text), more.get, `${config.runtime}panel/`);
  postMessage({ type: "started", restored });
  return { pyodide, receive, more };
}

function fail(error) {
  postMessage({ type: "failed", fault: error.fault ?? "crashed", detail: String(error.message ?? error) });
}

onmessage = async ({ data: config }) => {
  try {
    const { pyodide, receive, more } = await start(config);
    globalThis.pyodide = pyodide; // For the browser's console, and the benchmarks.
    onmessage = ({ data }) => {
      try {
        if (data.type === "prefetch") more.prefetch(config.packs.extras);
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
