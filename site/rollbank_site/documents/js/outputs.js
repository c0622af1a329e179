// Draws the outputs that are saved with a cell. They are only pictures of a run: nothing in them runs.
import { element } from "../../notebook/js/element.js";
import { joined } from "./ipynb.js";
import { standsForLive } from "./pictures.js";
import { fromHtml, fromMarkdown, pictureAddress } from "./rich-text.js";

// What is left out of the page stays in the notebook's file.
const SHOWN_CHARACTERS = 10_000;
const LONGEST_MARKUP = 500_000;
const MOST_OUTPUTS = 200;
const COLOUR_CODE = /\x1b\[[\d;?]*[A-Za-z]/g;
const PICTURE_TYPES = ["image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp"];
const NEEDS_SCRIPT = "This output needs a script, and a saved script never runs here. Run the cell to see it.";

const hint = (text) => element("p", { className: "hint" }, text);

function printed(text) {
  const half = SHOWN_CHARACTERS / 2;
  const leftOut = (text.length - SHOWN_CHARACTERS).toLocaleString("en");
  const cut = text.length > SHOWN_CHARACTERS ? `${text.slice(0, half)}\n… ${leftOut} characters are left out here …\n${text.slice(-half)}` : text;
  // A progress bar goes back to the start of its line, and writes over it.
  const lines = cut.replace(COLOUR_CODE, "").split(/\r*\n/).map((line) => line.split("\r").findLast(Boolean) ?? "");
  return element("pre", { className: "printed", tabIndex: 0 }, lines.join("\n").trimEnd());
}

function picture(type, { data, metadata }) {
  const alt = String(joined(data["text/plain"] ?? "A picture")).slice(0, 1000);
  const shown = element("img", { className: "saved-picture", alt, src: pictureAddress(type, data[type]) });
  if (metadata?.[type]?.width > 0) shown.width = metadata[type].width;
  return shown;
}

async function display(output) {
  const data = output.data ?? {};
  const textOf = (type) => String(joined(data[type] ?? ""));
  const pictureType = PICTURE_TYPES.find((type) => data[type]);
  if (pictureType) return picture(pictureType, output);
  if (standsForLive(output)) return hint("Run the cell to bring back its live figure.");
  for (const [type, draw] of [["text/html", fromHtml], ["text/markdown", fromMarkdown], ["text/latex", fromMarkdown]]) {
    if (!data[type] || textOf(type).length > LONGEST_MARKUP) continue;
    const box = element("div", { className: "rich-text" }, await draw(textOf(type)));
    if (box.textContent.trim() || box.querySelector("img, svg")) return box;
  }
  if (textOf("text/plain").trim()) return printed(textOf("text/plain"));
  if (data["application/json"]) return printed(JSON.stringify(data["application/json"], null, 1));
  return Object.keys(data).length ? hint(NEEDS_SCRIPT) : "";
}

function drawn(output) {
  switch (output.output_type) {
    case "stream":
      return printed(joined(output.text ?? ""));
    case "error": {
      const traceback = [output.traceback ?? []].flat().join("\n");
      return element("div", { className: "note red" }, printed(traceback || `${output.ename}: ${output.evalue}`));
    }
    case "display_data":
    case "execute_result":
      return display(output);
    default:
      return hint("This output is of a kind that can't be shown here. It stays in the notebook's file.");
  }
}

// Jupyter may save each line that a cell prints as an output of its own.
function withStreamsJoined(outputs) {
  const together = [];
  for (const output of outputs) {
    const last = together.at(-1);
    if (output.output_type !== "stream") together.push(output);
    else if (last?.output_type === "stream") last.text += joined(output.text ?? "");
    else together.push({ ...output, text: joined(output.text ?? "") });
  }
  return together;
}

// Resolves to the elements that show a list of nbformat outputs.
export async function drawOutputs(outputs) {
  const all = withStreamsJoined(outputs);
  const parts = await Promise.all(all.slice(0, MOST_OUTPUTS).map(drawn));
  return all.length > MOST_OUTPUTS ? [...parts, hint(`Only the first ${MOST_OUTPUTS} outputs are shown here.`)] : parts;
}
