// Has the service worker keep the whole site, and shows in the footer whether it has.
import { free } from "./bytes.js";
import { config } from "./config.js";
import { decoded, downloadPack } from "./packs.js";
import { notify } from "./status.js";

let checkedContents = false;
let storing = null;

async function tellIfOutdated() {
  const kept = await fetch(`${config.root}index.html`).then((page) => page.text(), () => config.release);
  if (!kept.includes(config.release)) notify("A new version of this site is ready. Reload the page to use it.");
}

// `serviceWorker.ready` won't do: a copy of the site in a parent folder has a service worker too.
async function activeWorker() {
  const registration = await navigator.serviceWorker.register(`${config.root}service-worker.js`, { updateViaCache: "none" });
  checkedContents ||= !registration.active; // A service worker checks every file as it installs.
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (!["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  if (worker.state === "redundant") throw new Error("The service worker could not store the site.");
  return worker;
}

// Resolves to the name of the cache, if it holds every file. The service worker fetches again whatever it
// has lost. It reads every file only for a tab's first page.
async function wholeCache(worker) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ checkContents: !checkedContents }, [port2]);
  checkedContents = true;
  const { data } = await new Promise((resolve) => (port1.onmessage = resolve));
  port1.close();
  return data;
}

// The next visit then has nothing to decode. Without room for that, it is only a little slower.
async function storeDecoded(cacheName) {
  const cache = await caches.open(cacheName);
  for (const pack of [...decoded]) {
    const headers = { "Content-Type": "application/octet-stream", "Content-Length": pack.fullSize };
    const bytes = await downloadPack(pack);
    await cache.put(pack.url, new Response(bytes, { headers }));
    free(bytes);
    decoded.delete(pack);
  }
}

// Plain HTTP has no service workers, and a browser may forbid them. All else works without one.
export async function keepOffline() {
  navigator.serviceWorker?.addEventListener("controllerchange", tellIfOutdated);
  const cacheName = await activeWorker().then(wholeCache, () => null);
  if (cacheName) await (storing ??= storeDecoded(cacheName).catch(() => {}).finally(() => (storing = null)));
  document.documentElement.toggleAttribute("data-offline", Boolean(cacheName));
  if (cacheName) tellIfOutdated();
}
