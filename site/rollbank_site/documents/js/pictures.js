// Adds PNG pictures to a run's outputs. JupyterLab and GitHub show no script, style or SVG from a
// notebook that they don't trust, so only a PNG is sure to reach the teacher.
import { element } from "../../notebook/js/element.js";
import { pictureAddress } from "./rich-text.js";

const SHARPNESS = 2;
const DIE_WIDTH = 44;
const DIE_STYLES = ["fill", "stroke", "stroke-width", "stroke-linecap", "stroke-linejoin", "stroke-dasharray"];
// The `data:` address of each face that has been drawn, by its SVG.
const diceDrawn = new Map();

// Whether an output only stands for a live object, such as a slider or a Bokeh figure.
export const standsForLive = (output) => Boolean(output.metadata?.rollbank?.live);

function pngOf(image, width, height, ground) {
  const canvas = element("canvas", { width: width * SHARPNESS, height: height * SHARPNESS });
  const pen = canvas.getContext("2d");
  pen.fillStyle = ground;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/png");
}

async function imageOf(svg) {
  const image = element("img", { src: pictureAddress("image/svg+xml", svg) });
  await image.decode();
  return image;
}

function withPng(output, image, width, height) {
  const png = pngOf(image, width, height, "white").split(",")[1];
  return { ...output, data: { ...output.data, "image/png": png }, metadata: { ...output.metadata, "image/png": { width, height } } };
}

async function withChartPicture(output) {
  const image = await imageOf(output.data["image/svg+xml"]);
  return withPng(output, image, image.width, image.height);
}

// A die gets its colours from the site's stylesheet, so they are written into it first.
async function diePicture(die) {
  const copy = document.body.appendChild(die.cloneNode(true));
  for (const part of copy.children) {
    const style = getComputedStyle(part);
    for (const name of DIE_STYLES) part.setAttribute(name, style.getPropertyValue(name));
  }
  copy.remove();
  const { width, height } = copy.viewBox.baseVal;
  copy.setAttribute("width", width);
  copy.setAttribute("height", height);
  return pngOf(await imageOf(new XMLSerializer().serializeToString(copy)), DIE_WIDTH, DIE_WIDTH * height / width, "transparent");
}

async function withDicePictures(output) {
  const html = element("template", { innerHTML: output.data["text/html"] });
  for (const die of html.content.querySelectorAll("svg.die")) {
    if (!diceDrawn.has(die.outerHTML)) diceDrawn.set(die.outerHTML, await diePicture(die));
    const width = die.closest("p, li, td, th") ? DIE_WIDTH / 2 : DIE_WIDTH;
    die.replaceWith(element("img", { className: "die", src: diceDrawn.get(die.outerHTML), alt: die.ariaLabel ?? "", width }));
  }
  return { ...output, data: { ...output.data, "text/html": html.innerHTML } };
}

function withStillPictures(output) {
  if (output.data?.["image/svg+xml"]) return withChartPicture(output);
  return output.data?.["text/html"]?.includes('<svg class="die') ? withDicePictures(output) : output;
}

// The elements below `node`, from the top down, including those in shadow roots.
function* descendants(node) {
  for (const child of [...node.shadowRoot?.children ?? [], ...node.children]) {
    yield child;
    yield* descendants(child);
  }
}

// Resolves to an output for each chart among the live objects in `holder`.
async function picturesOfLive(holder) {
  const plots = new Map([...Bokeh.index.all_views()].filter((view) => view.canvas_view && view.export).map((view) => [view.el, view]));
  const still = (words, data) => ({ output_type: "display_data", data: { "text/plain": words, ...data }, metadata: {} });
  const pictures = [];
  for (const node of [...descendants(holder)].filter((each) => each.matches(".output-live")).flatMap((each) => [...descendants(each)])) {
    if (plots.has(node)) {
      const plot = plots.get(node);
      await plot.ready;
      const words = plot.model.title?.text ? `A chart: ${plot.model.title.text}.` : "A chart.";
      pictures.push(withPng(still(words), plot.export("png", true).canvas, node.offsetWidth, node.offsetHeight));
    } else if (node.matches("svg:has(> .plot-ground):not(.plot-narrow *)")) {
      const svg = new XMLSerializer().serializeToString(node);
      pictures.push(await withChartPicture(still(node.ariaLabel ?? "A chart.", { "image/svg+xml": svg })));
    }
  }
  return pictures;
}

// Resolves to the outputs to save. `holder` is the element in which the same run is shown live.
// An output whose picture the browser can't make is saved without one.
export async function withPictures(outputs, holder) {
  const saved = await Promise.all(outputs.map(async (output) => withStillPictures(output)).map((done, place) => done.catch(() => outputs[place])));
  const liveCount = saved.filter(standsForLive).length;
  const pictures = liveCount ? await picturesOfLive(holder).catch(() => []) : [];
  if (pictures.length === liveCount) return saved.map((output) => standsForLive(output) ? pictures.shift() : output);
  return saved.toSpliced(saved.findLastIndex(standsForLive) + 1, 0, ...pictures);
}
