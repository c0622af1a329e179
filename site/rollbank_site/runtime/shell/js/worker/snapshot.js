// Saves Python's memory once the app is imported, and restores it on the next start.
// This rests on Pyodide's private options. Without a usable snapshot, the worker imports the app again.
import { free } from "../page/bytes.js";

const DATABASE = "rollbank-snapshot";
const READ_MS = 2000;

function request(mode, act) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("snapshots");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("snapshots", mode);
      const asked = act(transaction.objectStore("snapshots"));
      transaction.oncomplete = () => resolve(asked.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

// Resolves to the snapshot that this copy of the site keeps, or to null if it has none of `release`.
// Its `header` is Pyodide's own, and its `memory` is a Blob that has yet to be read.
export async function readSnapshot(site, release) {
  try {
    const tooSlow = new Promise((resolve) => setTimeout(resolve, READ_MS));
    const saved = await Promise.race([request("readonly", (store) => store.get(site)), tooSlow]);
    if (saved?.release !== release) return null;
    const whole = new Blob([saved.memory]);
    const [, headerSize] = new Uint32Array(await whole.slice(0, 8).arrayBuffer());
    return { header: new Uint8Array(await whole.slice(0, headerSize).arrayBuffer()), memory: whole.slice(headerSize) };
  } catch {
    return null;
  }
}

// Call this while Python holds no JavaScript object, and nothing of the visitor's.
// It returns null on a device that has no room for a second copy of the memory.
export function takeSnapshot(pyodide) {
  try {
    return pyodide.makeMemorySnapshot();
  } catch {
    return null;
  }
}

// Resolves to whether the snapshot was kept.
export function saveSnapshot(snapshot, site, release) {
  const put = (memory) => request("readwrite", (store) => store.put({ release, memory }, site));
  // A Blob is the quicker to read, but a private window in Safari can't store one.
  return put(new Blob([snapshot])).catch(() => put(snapshot)).then(() => true, () => false).finally(() => free(snapshot));
}

// Compiled modules must lie at the same addresses in both runs, so both load them before Python
// starts, in the same order.
export function loadLibraries(module, paths) {
  for (const path of paths) module.loadDynamicLibrary(path, { global: false, nodelete: true });
}

// Reads a snapshot's memory into place piece by piece, so that there is never a second copy of it.
export async function restoreMemory(module, memory) {
  module._free(module._malloc(memory.size - module.HEAP8.length + (16 << 20))); // This makes room.
  const reader = memory.stream().getReader();
  for (let at = 0; at < memory.size;) {
    const { value } = await reader.read();
    module.HEAPU8.set(value, at);
    at += value.length;
  }
}
