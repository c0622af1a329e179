// Loads BokehJS and Panel's script, which draw the figures that Python sends.
import { config } from "./config.js";
import { downloadText, failure, scriptAddress } from "./download.js";
import { downloadPack } from "./packs.js";

// Figures live in shadow roots, which share the page's styles through this one sheet.
export const sheet = new CSSStyleSheet();
let loading = null;
// These have the models of a figure with no plot. With their imports, they are a fifth of the scripts' modules.
const BASIC_MODULES = ["document/config", "models/ui/notifications", "models/reactive_esm", "models/column"];
// The models that documents define for themselves. Bokeh looks up their names, which must not set up every model.
const selfDefined = new Set();

// Sets up the basic models now, and all the others when a document or a patch first names one of them.
function setUpModels() {
  const { default_resolver: resolver } = Bokeh.require("base");
  const basic = BASIC_MODULES.flatMap((name) => Object.values(Bokeh.require(name)));
  const setUpAll = () => {
    resolver.parent = null;
    Bokeh.require("models/main");
    for (const entry of Bokeh.plugins) Object.assign(Bokeh, Bokeh.require(entry));
    return resolver;
  };
  resolver.parent = {
    get: (name) => selfDefined.has(name) ? null : basic.find((model) => model.__qualified__ === name) ?? setUpAll().get(name),
  };
}

// Returns the Bokeh document that `json` describes.
export function readDocument(json) {
  for (const { name } of json.defs) selfDefined.add(name);
  return Bokeh.require("document").Document.from_json(json);
}

// Applies a patch from mount.py, which may define new models as a whole document does.
export function applyPatch(doc, patch) {
  const { Deserializer } = Bokeh.require("core/serialization/deserializer");
  for (const { name } of patch.defs) selfDefined.add(name);
  new Deserializer(doc.resolver).decode(patch.defs);
  doc.apply_json_patch(patch);
  // An empty patch marks the new models as known to Python, or Bokeh would send them back whole.
  doc.create_json_patch([]);
}

async function load() {
  // Panel imports each component's script through `importShim`. The browser's own import does the job.
  globalThis.importShim = Object.assign((address) => import(address), { addImportMap() {} });
  const [code, styles] = await Promise.all([downloadPack(config.packs.charts), downloadText(`${config.static}site.css`)]);
  sheet.replaceSync(styles.replace(/@font-face {.*?}/g, ""));
  const script = document.createElement("script");
  script.src = scriptAddress(code);
  await new Promise((resolve, reject) => {
    script.onload = resolve;
    script.onerror = () => reject(failure("policy"));
    document.head.append(script);
  });
  URL.revokeObjectURL(script.src);
  if (!globalThis.Bokeh) throw failure("browser");
  setUpModels();
  Bokeh.logger.set_level("warn");
  return Bokeh;
}

export function loadBokeh() {
  return loading ??= load().catch((error) => {
    loading = null;
    throw error;
  });
}
