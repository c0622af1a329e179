// Keeps one whole release for use offline. The builder defines these constants above this line:
// RELEASE, which every page names; BUILD, a hash of all the files; FILES, with the hashes that each
// file may have; and OPTIONAL, the downloads without which the site still works.
import { free } from "./page/bytes.js";

const ROOT = new URL("./", location.href).href;
const CACHE_PREFIX = `rollbank ${ROOT} `;
const CACHE = CACHE_PREFIX + BUILD;
const HASHED_FOLDER = /^(static|runtime)\//;
const AT_ONCE = 3;
const WAITING = "waiting for ";

// Pages are checked by the release that they name, since some hosts add to the HTML that they serve.
async function isIntact(path, bytes) {
  if (FILES[path].length) {
    const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
    return FILES[path].includes(btoa(String.fromCharCode(...hash)));
  }
  const text = new TextDecoder().decode(bytes);
  return text.includes(`data-release="${RELEASE}"`) && text.includes("</html>");
}

// Resolves to `use(bytes, headers)` of the promised response, or to null if it isn't the file that was built.
// By default, that is a copy of the response.
async function checked(path, promised, use = (bytes, headers) => new Response(bytes, { headers })) {
  try {
    const response = await promised;
    const bytes = new Uint8Array(await response.arrayBuffer());
    const headers = { "Content-Type": response.headers.get("Content-Type"), "Content-Length": bytes.byteLength };
    const result = await isIntact(path, bytes) ? use(bytes, headers) : null;
    free(bytes); // This worker shares the tab's memory.
    return result;
  } catch {
    return null;
  }
}

// Waits while a page holds a lock from waits.js, unless that page is waiting for this very file.
async function giveWay(url) {
  while (true) {
    const { held } = await navigator.locks.query();
    // A page's lock is shared. An exclusive one is ours, and our downloads must not wait for each other.
    const names = held.filter(({ name, mode }) => mode === "shared" && name.startsWith(WAITING)).map(({ name }) => name);
    if (!names.length || names.includes(WAITING + url)) return;
    await navigator.locks.request(names[0], () => {});
  }
}

// Fetches a file that nobody is waiting for, and stops reading it while somebody waits for another.
async function fetchPolitely(url, cache) {
  await giveWay(url);
  const response = await fetch(url, { cache, priority: "low" });
  const transform = (chunk, stream) => giveWay(url).then(() => stream.enqueue(chunk));
  return new Response(response.body.pipeThrough(new TransformStream({ transform })), { headers: response.headers });
}

// Resolves to whether the file was stored. An earlier release or the browser's cache may have it already.
async function store(cache, path) {
  const url = ROOT + path.replace(/index\.html$/, "");
  const file = await checked(path, caches.match(ROOT + path))
    ?? await checked(path, fetchPolitely(url, "force-cache"))
    ?? await checked(path, fetchPolitely(url, "reload"));
  if (file) await cache.put(ROOT + path, file);
  return Boolean(file);
}

// Stores each file that is absent, or with `checkContents` damaged. Resolves to whether the site now works offline.
async function storeRelease(checkContents) {
  const cache = await caches.open(CACHE);
  const held = new Set((await cache.keys()).map(({ url }) => url));
  const paths = Object.keys(FILES);
  let isWhole = true;
  await Promise.all(Array.from({ length: AT_ONCE }, async () => {
    while (isWhole && paths.length) {
      const path = paths.pop();
      const isHeld = held.has(new URL(ROOT + path).href)
        && (!checkContents || await checked(path, cache.match(ROOT + path), () => true));
      if (!isHeld && !await store(cache, path) && !OPTIONAL.includes(path)) isWhole = false;
    }
  }));
  return isWhole;
}

// If a file is missing or wrong, the install fails, and the release before goes on being served.
async function install() {
  if (await storeRelease(true).catch(() => false)) return skipWaiting();
  await caches.delete(CACHE);
  throw new Error("The release could not be stored whole.");
}

// A tab that is still open may yet ask for a file of the release before, so that release is kept.
// Its folders have other names, so the two never mix.
async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request, path) {
  if (path in FILES) {
    const cache = await caches.open(CACHE);
    const file = await checked(path, cache.match(ROOT + path));
    if (file) return file;
    await cache.delete(ROOT + path);
  } else if (request.mode === "navigate" && `${path}/index.html` in FILES) {
    return Response.redirect(`${ROOT}${path}/${new URL(request.url).search}`);
  } else if (HASHED_FOLDER.test(path) && request.cache !== "reload") {
    return await caches.match(ROOT + path) ?? fetch(request);
  }
  return fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => {
  const stored = storeRelease(event.data.checkContents).catch(() => false);
  event.waitUntil(stored.then((isWhole) => event.ports[0].postMessage(isWhole ? CACHE : null)));
});
addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (event.request.method !== "GET" || !(origin + pathname).startsWith(ROOT)) return;
  const path = decodeURI((origin + pathname).slice(ROOT.length)).replace(/(^|\/)$/, "$1index.html");
  event.respondWith(answer(event.request, path));
});
