// The page's handle on the worker: it starts the worker, talks to it, and notices when it fails.
import { config } from "./config.js";
import { download, downloadText, scriptAddress } from "./download.js";
import { newFlag } from "./flags.js";
import { downloadPack } from "./packs.js";
import { waitFor } from "./waits.js";

const BUSY_MS = 3000;
const SILENT_MS = 20_000;
// After Stop, the worker is ended once it has been silent for DEAF_MS, as it is inside one long built-in call.
const DEAF_MS = 3000;
const LEAST_STOP_MS = 1000;
const MOST_STOP_MS = 15_000;
const STOP_CHECK_MS = 50;
const START_MS = 60_000;
const FIRST_PACKS = ["pyodide", "loader", "wasm", "python", "app", "numpy", "panel", "more"];
const OWN_PACKS = Object.keys(config.packs).filter((name) => config.packs[name].url.startsWith(config.static));
// The next pack is asked for when this many bytes of the last one remain, so the line is never idle.
const OVERLAP_BYTES = 300_000;
// An iPad calls itself a Mac, and a worker can't ask about the touch screen.
const IOS = /iPad|iPhone/.test(navigator.userAgent) || (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);

const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());
let script = null;

// Its events are progress, downloaded, started, answering, stopped and fault, and each type of
// message that worker.js and bridge.py post.
export class Python extends EventTarget {
  // One start of Python, from its downloads to its end. Whatever belongs to an earlier run is ignored.
  #run = null;
  #watchdog;
  #quietSince = 0;
  #trustSnapshot = true;
  #firstPage;
  // The size of Python's memory, in bytes.
  memory = 0;

  get started() {
    return Boolean(this.#run?.started);
  }

  // Whether Python was restored from a snapshot.
  get restored() {
    return Boolean(this.#run?.restored);
  }

  // Whether Python has a message that it has yet to finish with.
  get working() {
    return this.#run?.unheard.length > 0;
  }

  // Whether Python has been at one piece of work for longer than any figure takes.
  get busy() {
    return this.working && performance.now() - this.#quietSince > BUSY_MS;
  }

  // `page` has the names of the `packs` and the `imports` that the page on the screen opens with.
  async start(page = this.#firstPage) {
    if (this.#run) return;
    this.#firstPage = page;
    const names = [...FIRST_PACKS, ...page.packs];
    const size = names.reduce((sum, name) => sum + config.packs[name].size, 0);
    const fetches = Object.fromEntries(names.map((name) => [name, { done: Promise.resolve() }]));
    const run = this.#run = { received: {}, size, stage: 0, unheard: [], fetches, stopFlag: newFlag() };
    const fail = (error) => run === this.#run && this.#fail(error.fault ?? "crashed", error.message);
    const created = this.#createWorker(run, fail).catch(fail);
    for (const name of names) {
      if (run !== this.#run) return;
      const pack = config.packs[name];
      await new Promise((askForNext) => {
        const onProgress = (received) => {
          run.received[name] = Math.min(received, pack.size);
          if (run === this.#run) this.#showProgress();
          if (pack.size - received < OVERLAP_BYTES) askForNext();
        };
        const deliver = ([bytes]) => run.worker?.postMessage({ name, bytes }, [bytes.buffer]);
        Promise.all([downloadPack(pack, onProgress), created]).then(deliver, fail).then(askForNext);
        if (pack.size < OVERLAP_BYTES) askForNext();
      });
    }
    if (run === this.#run) this.#emit("downloaded");
  }

  // Only a worker that starts from a `blob:` address inherits the page's content security policy.
  async #createWorker(run, fail) {
    script ??= scriptAddress(await downloadText(`${config.static}worker.js`));
    if (run !== this.#run) return;
    run.worker = new Worker(script, { type: "module" });
    run.worker.onmessage = ({ data }) => run === this.#run && this.#hear(typeof data === "string" ? JSON.parse(data) : data);
    run.worker.onerror = (event) => {
      event.preventDefault();
      fail({ fault: event.message ? "crashed" : "policy", message: event.message });
    };
    run.worker.postMessage({ ...config, page: this.#firstPage, ios: IOS, restore: this.#trustSnapshot });
  }

  stop() {
    const run = this.#run;
    this.#run = null;
    clearTimeout(this.#watchdog);
    run?.worker?.terminate();
    run?.endWait?.();
    if (run) this.#emit("stopped", run.unheard.flat());
  }

  // Sends a message to bridge.py, or drops it if Python has not started. If the worker ends before
  // it has handled the message, the `stopped` event gives back the items of `ifUnheard`.
  send(message, ifUnheard = []) {
    if (!this.started) return;
    if (this.#run.unheard.push(ifUnheard) === 1) this.#expectAnswer(SILENT_MS);
    this.#run.worker.postMessage({ text: JSON.stringify(message), stopFlag: this.#run.stopFlag });
  }

  // Notes that a learner's code has run in this worker, and may have damaged it.
  distrust() {
    this.#run.ranLearnersCode = true;
  }

  saveSnapshot() {
    this.#run.worker.postMessage({ saveSnapshot: true });
  }

  // Gives the worker a pack, unless it has it, so that an import need not wait for it. Our own packs are
  // installed at once. A library's stays zipped until something imports from it.
  #fetch(name) {
    const run = this.#run;
    if (run.fetches[name]) return run.fetches[name];
    const pack = config.packs[name];
    const fetching = run.fetches[name] = {};
    const onProgress = (received) => fetching.onProgress?.(received);
    const isOwn = OWN_PACKS.includes(name);
    const bytes = isOwn ? downloadPack(pack, onProgress) : download(pack.url, bytesOf, onProgress);
    fetching.done = bytes.then((bytes) => run.worker.postMessage({ pack: name, bytes, isOwn }, [bytes.buffer]));
    fetching.done.catch(() => delete run.fetches[name]);
    return fetching;
  }

  // Resolves once the worker has these packs, and shows their progress.
  async waitForPacks(names) {
    const follow = (name) => (onProgress) => Object.assign(this.#fetch(name), { onProgress }).done;
    await Promise.all(names.map((name) => waitFor(config.packs[name], follow(name))));
  }

  // The worker can't report on a download that blocks it, so the page follows the same file for its progress.
  #showImportsWait(name, module) {
    const run = this.#run;
    waitFor({ ...config.packs[name], module }, (onProgress) => {
      Object.assign(this.#fetch(name), { onProgress });
      return new Promise((resolve) => (run.endWait = resolve));
    });
  }

  // Gives the worker all our own packs, and then `more`, in the background. It stops at the first failure.
  async prefetch(...more) {
    const run = this.#run;
    for (const names of [OWN_PACKS, more]) {
      if (run !== this.#run || !this.started) return;
      await Promise.all(names.map((name) => this.#fetch(name).done));
    }
  }

  // Asks Python to drop the learner's code that it is running, and ends the worker if it can't.
  // Resolves to false if the worker has ended.
  async interrupt() {
    const run = this.#run;
    if (!this.working) return true;
    URL.revokeObjectURL(run.stopFlag);
    run.stopFlag = newFlag();
    const last = run.unheard.at(-1);
    let waited = 0;
    while (run === this.#run && run.unheard.includes(last)) {
      const isDeaf = waited >= LEAST_STOP_MS && performance.now() - run.lastSign > DEAF_MS;
      if (!run.downloading && (isDeaf || waited >= MOST_STOP_MS)) this.stop();
      await new Promise((resolve) => setTimeout(resolve, STOP_CHECK_MS));
      if (!run.downloading) waited += STOP_CHECK_MS;
    }
    return run === this.#run;
  }

  #hear(message) {
    const run = this.#run;
    run.lastSign = performance.now();
    switch (message.type) {
      case "starting":
        Object.assign(run, message.state);
        return this.#showProgress();
      case "started":
        clearTimeout(this.#watchdog);
        run.started = true;
        break;
      case "opened":
        run.hasOpenedPage = true;
        this.#trustSnapshot = true;
        break;
      case "listening":
        // A learner's code may run, or wait for a line, for as long as they like.
        this.#watch(SILENT_MS);
        return this.#emit("answering");
      case "downloading":
        run.downloading = Boolean(message.module);
        run.endWait?.();
        if (message.module) this.#showImportsWait(message.pack, message.module);
        // A slow line is not a worker that has stopped answering.
        if (message.module) clearTimeout(this.#watchdog);
        else this.#expectAnswer(SILENT_MS);
        break;
      case "heard":
        this.memory = message.memory;
        run.unheard.shift();
        clearTimeout(this.#watchdog);
        if (run.unheard.length) this.#expectAnswer(SILENT_MS);
        return this.#emit("answering");
      case "failed":
        return this.#fail(message.fault, message.detail);
    }
    this.#emit(message.type, message);
  }

  #showProgress() {
    const { received, size, stage } = this.#run;
    const bytes = Object.values(received).reduce((sum, each) => sum + each, 0);
    this.#expectAnswer(START_MS);
    this.#emit("progress", 0.65 * bytes / size + 0.14 * stage);
  }

  #expectAnswer(milliseconds) {
    this.#quietSince = this.#run.lastSign = performance.now();
    this.#watch(milliseconds);
  }

  #watch(milliseconds) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#fail("silent"), milliseconds);
  }

  // A snapshot is suspect until it has opened a page. Starting without it replaces it with a new one.
  #fail(fault, detail) {
    const { restored, hasOpenedPage, ranLearnersCode } = this.#run;
    if (fault === "page" && ranLearnersCode) {
      this.stop();
      return this.start();
    }
    const suspect = restored && !hasOpenedPage && ["crashed", "page", "silent"].includes(fault);
    if (suspect || fault === "crashed") this.#trustSnapshot = false;
    // A silent worker may only be slow, so it is left to go on.
    if (suspect || fault !== "silent") this.stop();
    if (suspect) this.start();
    else this.#emit("fault", { fault, detail });
  }

  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
