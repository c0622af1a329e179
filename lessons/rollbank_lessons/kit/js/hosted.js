// On the built site the page has loaded surface.js already.
export const render = globalThis.rollbank.render;
