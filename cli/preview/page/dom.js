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
export const input = (/** @type {string} */ id) => typed(id, HTMLInputElement);
export const select = (/** @type {string} */ id) => typed(id, HTMLSelectElement);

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

/**
 * @param {string} key By which it gets the focus back when its list is made again.
 * @param {string} className
 * @param {() => void} act
 * @param {...(Node | string)} children
 */
export function button(key, className, act, ...children) {
  const element = make('button', className, ...children);
  element.dataset.key = key;
  element.onclick = act;
  return element;
}

/**
 * @param {Element} element
 * @param {boolean} isPressed
 */
export const press = (element, isPressed) => element.setAttribute('aria-pressed', String(isPressed));

/** A message, with what is in backticks set as code. */
export const prose = (/** @type {string} */ text) => text.split('`').map((part, at) => at % 2 ? make('code', '', part) : part);

export const capital = (/** @type {string} */ text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {number} count
 * @param {string} thing
 */
export const counted = (count, thing) => `${count.toLocaleString('en')} ${thing}${count === 1 ? '' : 's'}`;

/** @type {WeakMap<Element, unknown[]>} */
const lastSources = new WeakMap();

/**
 * Whether an element was last drawn from other things than these.
 * @param {Element} element
 * @param {unknown[]} sources
 */
export function needsDrawing(element, sources) {
  const last = lastSources.get(element);
  lastSources.set(element, sources);
  return !last || sources.some((source, at) => source !== last[at]);
}

/**
 * Makes an element's children again if their sources have changed, and says whether it did. The focus and the scrolling stay.
 * @param {HTMLElement} element
 * @param {unknown[]} sources
 * @param {() => (Node | string)[]} build
 */
export function fill(element, sources, build) {
  if (!needsDrawing(element, sources)) return false;
  const focused = element.querySelector(':focus');
  const {scrollTop, scrollLeft} = element;
  element.replaceChildren(...build());
  element.scrollTo(scrollLeft, scrollTop);
  const again = focused instanceof HTMLElement && element.querySelector(`[data-key="${CSS.escape(focused.dataset.key ?? '')}"]`);
  if (again instanceof HTMLElement) again.focus({preventScroll: true});
  return true;
}

/**
 * Shows a message, or hides the element if there is none.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  byId(id).hidden = !text;
  fill(byId(id), [text], () => prose(text));
}

/** @type {EventTarget | null} The box in which the author has typed something that does not count yet. */
let typedIn = null;
addEventListener('input', ({target}) => typedIn = target instanceof HTMLInputElement && target.type === 'number' ? target : null, true);
for (const ending of ['change', 'focusout']) addEventListener(ending, () => typedIn = null, true);

/**
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {string | number} value
 */
export function showValue(control, value) {
  if (control !== typedIn && control.value !== String(value)) control.value = String(value);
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
  return canvas;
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
