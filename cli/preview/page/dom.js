// Text from a pack only ever becomes a text node.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function typed(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

export const byId = (/** @type {string} */ id) => typed(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** A message, with what is in backticks set as code. */
export const prose = (/** @type {string} */ text) => text.split('`').map((part, at) => at % 2 ? make('code', '', part) : part);

/**
 * Shows the text, or hides the element if there is none.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  byId(id).hidden = !text;
  byId(id).replaceChildren(...prose(text));
}

/**
 * Opaque, as the player sees it, or one channel as grey.
 * @param {HTMLCanvasElement} canvas
 * @param {ImageData} image
 * @param {string} [channel]
 */
export function paint(canvas, image, channel = '') {
  if (canvas.width !== image.width || canvas.height !== image.height) Object.assign(canvas, {width: image.width, height: image.height});
  const shown = new ImageData(image.data.slice(), image.width, image.height);
  const texels = new Uint32Array(shown.data.buffer);
  const shift = 8 * Number(channel);
  for (let at = 0; at < texels.length; at++) texels[at] = 0xFF000000 | (channel ? (texels[at] >>> shift & 255) * 0x010101 : texels[at]);
  canvas.getContext('2d')?.putImageData(shown, 0, 0);
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function download(blob, name) {
  const link = Object.assign(make('a', ''), {href: URL.createObjectURL(blob), download: name});
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10000);
}
