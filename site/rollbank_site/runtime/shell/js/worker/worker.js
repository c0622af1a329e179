// The one worker of a tab. It starts Python, runs app.py, and relays messages to bridge.py.
import { memorySize, startInterpreter } from "./interpreter.js";
import { Keyboard } from "./keyboard.js";
import { install } from "./packs.js";
import { readSnapshot, saveSnapshot, takeSnapshot } from "./snapshot.js";

const REFRESH = "import importlib; importlib.invalidate_caches()";
const IMPORT_START = `${REFRESH}; from rollbank_site.runtime.worker import start`;

// A worker started from one of the site's own addresses would be free of the content security policy.
delete globalThis.Worker;

// The page downloads and unzips the packs, so that Python's work never holds them up.
const deliveries = new Map();
function delivery(name) {
  if (!deliveries.has(name)) {
    const waiting = {};
    waiting.bytes = new Promise((resolve) => (waiting.deliver = resolve));
    deliveries.set(name, waiting);
  }
  return deliveries.get(name);
}
const pack = (name) => delivery(name).bytes.finally(() => deliveries.delete(name));

const prefetched = new Map();

// An import can't wait for a promise, so this blocks until the pack is here.
function fetchPack(name, url, module) {
  const bytes = prefetched.get(name);
  if (prefetched.delete(name)) return bytes;
  postMessage({ type: "downloading", pack: name, module });
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.responseType = "arraybuffer";
    request.send();
    return new Uint8Array(request.response);
  } finally {
    postMessage({ type: "downloading", module: null });
  }
}

const report = (state) => postMessage({ type: "starting", state });

async function start(config) {
  // The guard for iOS changes Python's memory, so a snapshot made without it is of no use with it.
  const version = `${config.release}${config.ios ? " iOS" : ""}`;
  const saved = config.restore ? readSnapshot(config.root, version) : Promise.resolve(null);
  saved.then((snapshot) => report({ restored: Boolean(snapshot) }));
  const pyodide = await startInterpreter(config, pack, saved);
  const restored = Boolean(await saved);
  // Each import runs while the next pack is still on its way. Imports make many objects and no garbage.
  const ahead = (code) => restored || pyodide.runPython(`${REFRESH}; ${code}`);
  const installPacks = async (...names) => {
    for (const name of names) install(pyodide.FS, await pack(name));
  };
  report({ stage: 1 });
  await installPacks("app", "numpy");
  ahead("import gc; gc.disable(); from rollbank_site.runtime.worker import libraries; libraries.load_numpy()");
  await installPacks("panel");
  report({ stage: 2 });
  ahead("libraries.load()");
  await installPacks("more", ...config.page.packs);
  const fetchByName = (name, module) => fetchPack(name, config.packs[name].url, module);
  if (!restored) pyodide.runPython(`${IMPORT_START}; start`).prepare(config.page.imports.join(" "), fetchByName);
  let snapshot = restored ? null : takeSnapshot(pyodide);

  const keyboard = new Keyboard(pyodide);
  const receive = pyodide.runPython(`${IMPORT_START}; start`).connect(
    (text) => postMessage(text),
    fetchByName,
    `${config.runtime}panel/`,
    keyboard,
  );
  globalThis.pyodide = pyodide; // For the browser's console, and the tests.
  onmessage = ({ data }) => {
    if (data.isOwn) {
      install(pyodide.FS, data.bytes);
    } else if (data.pack) {
      prefetched.set(data.pack, data.bytes);
    } else if (data.saveSnapshot) {
      if (snapshot) saveSnapshot(snapshot, config.root, version).then((kept) => postMessage({ type: "snapshot", kept }));
      snapshot = null;
    } else {
      keyboard.during(data.stopFlag, () => receive(data.text));
      postMessage({ type: "heard", memory: memorySize(pyodide) });
    }
  };
  postMessage({ type: "started" });
}

onmessage = ({ data: config }) => {
  onmessage = ({ data }) => delivery(data.name).deliver(data.bytes);
  start(config).catch((error) => {
    postMessage({ type: "failed", fault: error.fault ?? "crashed", detail: String(error.message ?? error) });
  });
};
