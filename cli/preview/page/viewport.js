// The picture: fitting, zooming, the wipe, and what the pointer does on it.
import {byId, paint, typed} from './dom.js';

export const canvas = typed('picture', HTMLCanvasElement);
const before = typed('before', HTMLCanvasElement);
const wipe = typed('wipe', HTMLInputElement);
const viewport = byId('viewport');

/** Times the size that fits, and the spot of the picture, from 0 to 1, that is in the middle. */
const lens = {zoom: 1, x: 0.5, y: 0.5};
/** @type {{x: number, y: number} | null} The picked pixel's middle, from 0 to 1. */
let marked = null;

function placement() {
  const scale = lens.zoom * Math.min(viewport.clientWidth / canvas.width, viewport.clientHeight / canvas.height);
  const width = canvas.width * scale;
  const height = canvas.height * scale;
  return {scale, width, height, left: viewport.clientWidth / 2 - lens.x * width, top: viewport.clientHeight / 2 - lens.y * height};
}

function layOut() {
  for (const axis of /** @type {const} */ (['x', 'y'])) lens[axis] = lens.zoom === 1 ? 0.5 : Math.min(Math.max(lens[axis], 0), 1);
  const {scale, width, height, left, top} = placement();
  byId('frame').style.transform = `translate(${left}px, ${top}px) scale(${scale})`;
  byId('frame').classList.toggle('close', scale >= 2);
  byId('zoom').textContent = lens.zoom === 1 ? 'Fit' : `${Math.round(scale * 100)}%`;
  before.style.clipPath = `inset(0 ${100 - wipe.valueAsNumber}% 0 0)`;
  byId('divider').hidden = before.hidden;
  byId('divider').style.left = `${left + width * wipe.valueAsNumber / 100}px`;
  byId('marker').hidden = !marked;
  if (!marked) return;
  const side = Math.max(scale, 7);
  const middle = (/** @type {number} */ share, /** @type {number} */ pixels) => (Math.floor(share * pixels) + 0.5) / pixels;
  Object.assign(byId('marker').style, {
    left: `${left + middle(marked.x, canvas.width) * width - side / 2}px`, width: `${side}px`,
    top: `${top + middle(marked.y, canvas.height) * height - side / 2}px`, height: `${side}px`,
  });
}

/**
 * @param {ImageData} picture
 * @param {ImageData | undefined} scene For the wipe.
 * @param {string} channel
 */
export function show(picture, scene, channel) {
  paint(canvas, picture, channel);
  before.hidden = !scene;
  if (scene) paint(before, scene, channel);
  layOut();
}

export function mark(/** @type {typeof marked} */ spot) {
  marked = spot;
  layOut();
}

export const middle = () => ({x: lens.x, y: lens.y});

/**
 * @param {number} factor 0 fits the picture.
 * @param {{x: number, y: number}} [spot] Which stays where it is.
 */
export function zoomBy(factor, spot = marked ?? middle()) {
  const zoom = Math.min(Math.max(lens.zoom * factor, 1), 64);
  lens.x = spot.x + (lens.x - spot.x) * lens.zoom / zoom;
  lens.y = spot.y + (lens.y - spot.y) * lens.zoom / zoom;
  lens.zoom = zoom;
  layOut();
}

function spotOf(/** @type {MouseEvent} */ event) {
  const box = canvas.getBoundingClientRect();
  return {x: (event.clientX - box.left) / box.width, y: (event.clientY - box.top) / box.height};
}

/**
 * A drag looks around, or moves the picture once that is zoomed. A click picks a pixel.
 * @param {(right: number, down: number) => void} look In degrees.
 * @param {(spot: {x: number, y: number}) => void} pick
 */
export function listen(look, pick) {
  let travelled = 0;
  viewport.addEventListener('pointerdown', event => {
    travelled = 0;
    viewport.setPointerCapture(event.pointerId);
  });
  viewport.addEventListener('pointermove', ({pointerId, movementX, movementY}) => {
    if (!viewport.hasPointerCapture(pointerId) || (travelled += Math.hypot(movementX, movementY)) < 4) return;
    const {width, height} = placement();
    if (lens.zoom === 1) return look(-70 * movementX / height, -70 * movementY / height);
    lens.x -= movementX / width;
    lens.y -= movementY / height;
    layOut();
  });
  viewport.addEventListener('pointerup', event => {
    const spot = spotOf(event);
    if (travelled < 4 && Math.min(spot.x, spot.y) >= 0 && Math.max(spot.x, spot.y) < 1) pick(spot);
  });
  viewport.addEventListener('wheel', event => {
    event.preventDefault();
    zoomBy(event.deltaY < 0 ? 1.3 : 1 / 1.3, spotOf(event));
  }, {passive: false});
  wipe.addEventListener('input', layOut);
  new ResizeObserver(layOut).observe(viewport);
}
