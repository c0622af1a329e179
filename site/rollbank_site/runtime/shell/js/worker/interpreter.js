// Starts Pyodide from our packs, compiling while the rest arrive.
import { free } from "../page/bytes.js";
import { failure, scriptAddress } from "../page/download.js";
import { ABI, install, LIBRARY } from "./packs.js";
import { loadLibraries, restoreMemory } from "./snapshot.js";

const MEMORY_LIMIT = 512 << 20;
const WASM_PAGE = 1 << 16;
const EMPTY_ZIP = Uint8Array.of(0x50, 0x4b, 5, 6, ...new Uint8Array(18));

// Past the limit Python raises MemoryError, long before a tablet would close the tab.
function limitMemory() {
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + Number(pages) * WASM_PAGE > MEMORY_LIMIT) throw new RangeError("memory limit");
    return grow.call(this, pages);
  };
}

// On iOS, the two small modules in which Pyodide uses WebAssembly's garbage collection can hang or kill
// the tab (WebKit bug 293113). If they fail to compile, Pyodide does the same work in JavaScript.
function refuseWasmGC() {
  const checked = (bytes) => {
    const usesGC = bytes.byteLength < 1000 && /trampoline_call|Jsv_GetError/.test(new TextDecoder().decode(bytes));
    if (usesGC) throw new WebAssembly.CompileError("WebAssembly's garbage collection is not safe on iOS.");
    return bytes;
  };
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => compile(checked(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(checked(bytes)) });
}

// Pyodide fetches its standard library and its WebAssembly by name, and here gets ours instead.
// The promise that this returns rejects if the WebAssembly can't run: Pyodide itself would wait for ever.
function supplyFiles(wasm) {
  const { fetch } = globalThis;
  globalThis.fetch = async (address, options) => {
    const name = String(address).split("/").pop();
    if (name === "python_stdlib.zip") return new Response(EMPTY_ZIP);
    if (name === "pyodide.asm.wasm") return new Response();
    return fetch(address, options);
  };
  const compiled = wasm.then((bytes) => WebAssembly.compile(bytes).finally(() => free(bytes)).catch((error) => {
    throw failure(/Content Security|CSP/i.test(error.message) ? "policy" : "browser", error.message);
  }));
  return new Promise((_, reject) => {
    compiled.catch(reject);
    WebAssembly.instantiateStreaming = (_response, imports) => new Promise((resolve) => {
      compiled.then(async (module) => resolve({ module, instance: await WebAssembly.instantiate(module, imports) }))
        .catch(reject);
    });
  });
}

async function load(runtime, pack, snapshot) {
  const importPack = async (name) => import(scriptAddress(await pack(name)));
  const [{ loadPyodide }, { default: createModule }, saved] = await Promise.all([
    importPack("pyodide"),
    importPack("loader"),
    snapshot,
  ]);
  let libraries;
  return loadPyodide({
    indexURL: runtime,
    lockFileContents: { info: { abi_version: ABI }, packages: {} },
    packageBaseUrl: runtime,
    env: { PYTHONPATH: LIBRARY, PYTHONDONTWRITEBYTECODE: "1" },
    fsInit: async (FS) => {
      libraries = install(FS, await pack("python")).filter((path) => path.endsWith(".so"));
    },
    async createPyodideModule(settings) {
      const module = await createModule(Object.assign(settings, {
        onRuntimeInitialized() {
          loadLibraries(this, libraries);
        },
      }));
      if (saved) await restoreMemory(module, saved.memory);
      return module;
    },
    ...(saved ? { _loadSnapshot: saved.header } : { _makeSnapshot: true }),
  });
}

// The size of Python's memory, in bytes.
export const memorySize = (pyodide) => pyodide._module.HEAP8.length;

// `pack(name)` promises a pack's bytes. `snapshot` promises what `readSnapshot` gives.
export function startInterpreter(config, pack, snapshot) {
  limitMemory();
  if (config.ios) refuseWasmGC();
  return Promise.race([supplyFiles(pack("wasm")), load(config.runtime, pack, snapshot)]);
}
