// Small helpers for the notebook's page.
import { element } from "../../notebook/js/element.js";

// A copy of the element inside `<template id="NAME-template">`.
export const fromTemplate = (name) => document.getElementById(`${name}-template`).content.firstElementChild.cloneNode(true);

// Setting the same words again would have a screen reader repeat them.
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Tells a screen reader what has just happened.
export function announce(text) {
  document.querySelector("[data-part=news]")?.replaceChildren(element("span", {}, text));
}

// Calls `actions[NAME](button)` at each click on a `data-action="NAME"` inside `root`.
export function onActions(root, actions, signal) {
  root.addEventListener("click", (event) => {
    const button = event.target.closest("[data-action]");
    if (!button || !Object.hasOwn(actions, button.dataset.action) || button.ariaDisabled === "true") return;
    const menu = button.closest("details.menu");
    if (menu) {
      menu.open = false;
      menu.querySelector("summary").focus();
    }
    actions[button.dataset.action](button);
  }, { signal });
}
