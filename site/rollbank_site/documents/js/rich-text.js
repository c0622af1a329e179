// Turns a notebook's Markdown, LaTeX and HTML into elements. All of it may come from a stranger's
// file, so nothing in it may run, fetch anything, or pass for one of the page's own controls.
import { element } from "../../notebook/js/element.js";
import { isObject, joined } from "./ipynb.js";

const { importBundle, root } = globalThis.rollbank;
const ID_PREFIX = "user-content-"; // DOMPurify puts this before every id.
const PURIFY = {
  RETURN_DOM_FRAGMENT: true,
  SANITIZE_NAMED_PROPS: true,
  ALLOW_DATA_ATTR: false,
  FORBID_TAGS: ["style", "form", "button", "select", "textarea", "dialog", "template", "audio", "video", "source", "track", "area", "main"],
  ADD_FORBID_CONTENTS: ["button"], // Colab puts buttons with icons beside every table.
  FORBID_ATTR: ["srcset", "background", "poster", "download", "autofocus", "tabindex", "popover", "for"],
};
// The page finds its own parts by these classes.
const OWN_CLASS = /^(cell|slot|live|menu|notebook)(-|$)/;
const FETCHING_STYLE = /url\(|image-set\(|\\/i;
// Colab writes a pasted picture into the Markdown itself.
const EMBEDDED_PICTURE = /data:image\/[\w+]+;base64,[A-Za-z\d+/=]+/g;
// Longer Markdown, not counting its pictures, could hold up the page for many seconds.
const LONGEST_MARKDOWN = 100_000;
const LESSON_FILE = /^\d+-([\w-]+)\.ipynb(#.*)?$/;

const DISPLAY_FORMULA = String.raw`\$\$(?<dollars>(?:(?!\n\n|\$\$)[^\x60])+)\$\$`
  + String.raw`|(?<environment>\\begin\{(?<name>[a-zA-Z]+\*?)\}[^\x60]+?\\end\{\k<name>\})`;
// A dollar that touches a number is money, as in "$5 or $10". latex.py has the same rule.
const INLINE_FORMULA = String.raw`\$(?!\d[^$]*\s\$)(?<inline>(?:\\[^\x60]|[^\\$\x60])+?)\$(?!\d)`;
const FORMULA_BLOCK = new RegExp(`^ {0,3}(?:${DISPLAY_FORMULA})[ \\t]*(?:\\n|$)`);
const FORMULA_IN_LINE = new RegExp(`^(?:${DISPLAY_FORMULA}|${INLINE_FORMULA})`);

let loading;

function libraries() {
  loading ??= importBundle("markdown").then(({ Marked, DOMPurify }) => ({ Marked, purifier: purifierOf(DOMPurify) }));
  loading.catch(() => (loading = undefined));
  return loading;
}

function purifierOf(DOMPurify) {
  const purifier = DOMPurify(window);
  purifier.addHook("afterSanitizeAttributes", (node) => {
    for (const name of [...node.classList ?? []].filter((each) => OWN_CLASS.test(each))) node.classList.remove(name);
    for (const { name, value } of [...node.attributes ?? []]) {
      if (/href$|^src$/.test(name)) keepAddress(node, name, value);
      else if (/^url\(#[\w-]+\)$/.test(value)) node.setAttribute(name, value.replace("#", `#${ID_PREFIX}`));
      else if (name !== "alt" && name !== "title" && FETCHING_STYLE.test(value)) node.removeAttribute(name);
    }
  });
  return purifier;
}

function keepAddress(node, name, address) {
  const isLink = node.localName === "a";
  const lesson = isLink && address.match(LESSON_FILE);
  if (address.startsWith("#") && name !== "src") {
    node.setAttribute(name, `#${ID_PREFIX}${address.slice(1)}`);
  } else if (lesson && document.querySelector(`[data-lesson="${lesson[1]}"]`)) {
    node.setAttribute(name, `${root}lessons/${lesson[1]}/`);
  } else if (isLink && /^(https?|mailto):/i.test(address)) {
    node.setAttribute("target", "_blank");
    node.setAttribute("rel", "noopener noreferrer");
  } else if (isLink || !address.startsWith("data:image/")) {
    node.removeAttribute(name);
  }
}

// Makes what is too wide scroll by itself, and says where a picture is missing.
function tidied(fragment) {
  for (const picture of fragment.querySelectorAll("img")) {
    const words = picture.alt ? `[Picture from outside the notebook: ${picture.alt}]` : "[Picture from outside the notebook]";
    if (!picture.hasAttribute("src")) picture.replaceWith(element("span", { className: "hint" }, words));
    else if (!picture.hasAttribute("alt")) picture.alt = "A picture";
  }
  for (const field of fragment.querySelectorAll("input")) {
    field.replaceWith(field.type === "checkbox" ? (field.checked ? "☑" : "☐") : "");
  }
  for (const table of fragment.querySelectorAll("table")) {
    if (!table.closest(".scroll")) table.replaceWith(element("div", { className: "scroll" }, table.cloneNode(true)));
  }
  for (const wide of fragment.querySelectorAll(".scroll, pre, .formula-block")) wide.tabIndex = 0;
  // The page has one h1 of its own.
  for (const title of fragment.querySelectorAll("h1")) {
    title.replaceWith(element("h2", { className: "text-title" }, ...title.childNodes));
  }
  for (const heading of fragment.querySelectorAll("h2, h3, h4, h5, h6")) {
    heading.id ||= ID_PREFIX + heading.textContent.trim().replaceAll(" ", "-"); // As Jupyter names them.
  }
  return fragment;
}

export async function fromHtml(html) {
  return tidied((await libraries()).purifier.sanitize(html, PURIFY));
}

// The `data:` address of a picture, given its type and its content as nbformat holds it.
export function pictureAddress(type, content) {
  const text = String(joined(content));
  const isSvgText = type === "image/svg+xml" && text.includes("<");
  return isSvgText ? `data:${type},${encodeURIComponent(text.toWellFormed())}` : `data:${type};base64,${text.replace(/\s/g, "")}`;
}

function withAttachments(html, attachments) {
  return html.replace(/(?<=src=["'])attachment:([^"']+)/g, (whole, written) => {
    const name = Object.keys(attachments).find((each) => [each, encodeURI(each)].includes(written));
    const [type, content] = Object.entries(attachments[name] ?? {})[0] ?? [];
    return type?.startsWith("image/") ? pictureAddress(type, content).replaceAll("'", "%27") : whole;
  });
}

// Markdown must not touch the LaTeX of a formula. Each is added to `found`, and a numbered mark stands in its place.
function formulaRules(found, mark) {
  const rule = (level, pattern, start) => ({
    name: `${level}Formula`,
    level,
    start: (text) => text.match(start)?.index,
    tokenizer(text) {
      const match = pattern.exec(text);
      if (!match) return undefined;
      const { dollars, environment, inline } = match.groups;
      return { type: `${level}Formula`, raw: match[0], latex: dollars ?? environment ?? inline, isDisplay: !inline };
    },
    renderer: (token) => `<span class="${mark}">${found.push(token) - 1}</span>`,
  });
  return [rule("block", FORMULA_BLOCK, /\n {0,3}(\$\$|\\begin\{)/), rule("inline", FORMULA_IN_LINE, /\$|\\begin\{/)];
}

async function drawFormulas(marks, found, macros) {
  const { formula, stylesheet } = await importBundle("formulas");
  if (!document.getElementById("formula-styles")) document.head.append(element("style", { id: "formula-styles" }, stylesheet));
  const { purifier } = await libraries();
  for (const mark of marks) {
    const { latex, isDisplay } = found[mark.textContent];
    const { mathml, error } = formula(latex, isDisplay, macros);
    mark.className = isDisplay ? "formula-block" : "formula";
    if (error) mark.replaceChildren(element("span", { className: "formula-error" }, element("code", {}, latex), ` (${error})`));
    else mark.replaceChildren(purifier.sanitize(mathml, PURIFY));
  }
}

export function plainText(source) {
  const shown = source.length > LONGEST_MARKDOWN ? `${source.slice(0, LONGEST_MARKDOWN)}\n… The rest is too long to show.` : source;
  return element("pre", { className: "plain-text" }, shown);
}

// `attachments` are a cell's pasted pictures. `macros` gathers the notebook's own LaTeX commands.
export async function fromMarkdown(source, { attachments, macros = {} } = {}) {
  if (source.includes("$")) importBundle("formulas"); // The two then download side by side.
  const { Marked, purifier } = await libraries();
  const found = [];
  const mark = `mark${Math.random().toString(36).slice(2)}`;
  const pictures = [];
  const markdown = source.replace(EMBEDDED_PICTURE, (address) => `${mark}-${pictures.push(address) - 1}`);
  if (markdown.length > LONGEST_MARKDOWN) return plainText(markdown);
  const html = new Marked({ extensions: formulaRules(found, mark) }).parse(markdown)
    .replace(new RegExp(`${mark}-(\\d+)`, "g"), (_, place) => pictures[place]);
  const fragment = purifier.sanitize(isObject(attachments) ? withAttachments(html, attachments) : html, PURIFY);
  if (found.length) await drawFormulas(fragment.querySelectorAll(`.${mark}`), found, macros);
  return tidied(fragment);
}
