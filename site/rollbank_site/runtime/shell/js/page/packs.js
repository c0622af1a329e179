// Downloads and unpacks the packs that `config.packs` lists.
import { config } from "./config.js";
import { download, failure, scriptAddress } from "./download.js";
import { waitFor } from "./waits.js";

const IDLE_MS = 3000;
// The packs that this tab has had to decode from Brotli, which is slow beside reading them.
export const decoded = new Set();
const unpacker = { script: null, worker: null, jobs: 0, timer: null };

function unpackerScript() {
  return unpacker.script ??= downloadPack(config.packs.unpacker).then(scriptAddress, (error) => {
    unpacker.script = null;
    throw error;
  });
}

// Decoding in a worker of its own keeps the page smooth. Ending that worker gives back its memory.
async function decodeBrotli(buffer) {
  clearTimeout(unpacker.timer);
  unpacker.jobs++;
  try {
    const script = await unpackerScript();
    const worker = unpacker.worker ??= new Worker(script, { type: "module" });
    return await new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => {
        port1.close();
        resolve(data);
      };
      worker.addEventListener("error", (event) => {
        event.preventDefault();
        unpacker.worker = null;
        reject(failure(/Content Security|CSP|^$/i.test(event.message ?? "") ? "policy" : "browser", event.message));
      });
      worker.postMessage(buffer, [buffer, port2]);
    });
  } finally {
    if (!--unpacker.jobs) unpacker.timer = setTimeout(endUnpacker, IDLE_MS);
  }
}

function endUnpacker() {
  unpacker.worker?.terminate();
  unpacker.worker = null;
}

async function hasChecksum(pack, bytes) {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return btoa(String.fromCharCode(...hash)) === pack.checksum;
}

// Resolves to the decoded copy that offline.js stored, or to null if there is no sound one. Reading it here
// spares the service worker from copying some 30 MB through itself at every start.
async function readDecoded(pack, onFound) {
  try {
    const cacheName = (await caches.keys()).findLast((name) => name.startsWith(`rollbank ${config.root} `));
    const stored = await caches.match(pack.url, { cacheName });
    if (stored.headers.get("Content-Length") !== String(pack.fullSize)) return null;
    onFound();
    const bytes = new Uint8Array(await stored.arrayBuffer());
    return await hasChecksum(pack, bytes) ? bytes : null;
  } catch {
    return null;
  }
}

// Resolves to the contents of a pack. Its file may have lost a layer or two already: a host that sends
// `Content-Encoding: gzip` has the browser unzip it, and offline.js stores Brotli packs decoded.
export async function downloadPack(pack, onProgress = () => {}) {
  const stored = pack.checksum && await readDecoded(pack, () => onProgress(pack.size));
  if (stored) return stored;
  if (pack.brotliSize) unpackerScript().catch(() => {}); // A failure is reported when it is needed.
  const unpack = async (blob) => {
    const isZipped = ![pack.fullSize, pack.brotliSize].includes(blob.size);
    const stream = isZipped ? blob.stream().pipeThrough(new DecompressionStream("gzip")) : blob;
    const buffer = await new Response(stream).arrayBuffer().catch(() => null);
    const isWhole = buffer?.byteLength === pack.fullSize && (!pack.checksum || await hasChecksum(pack, buffer));
    if (isWhole) return new Uint8Array(buffer);
    if (!pack.brotliSize || buffer?.byteLength !== pack.brotliSize) throw failure("damaged", `${pack.name}.bin`);
    decoded.add(pack);
    return decodeBrotli(buffer);
  };
  return download(pack.url, unpack, onProgress);
}

// The same, for a pack that the learner is waiting for.
export const waitForPack = (pack) => waitFor(pack, (onProgress) => downloadPack(pack, onProgress));
