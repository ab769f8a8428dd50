// The picture, with the wipe and the picked pixel, and what the pointer does on it.
import {shownImage, trusted} from './derived.js';
import {byId, needsDrawing, paint, press, select, showValue, typed} from './dom.js';
import {pan, placement, spanInView, spotAt, within, zoomBy} from './lens.js';
import {change, changeView, model} from './model.js';
import {look} from './moving.js';
import {pickSpot, pickedPixel} from './picking.js';

const viewport = byId('viewport');
const degreesInView = 70;
const leastDrag = 4;
const zoomForANotch = 1.3;

/**
 * @param {string} id
 * @param {ImageData | undefined} image
 */
function drawCanvas(id, image) {
  const canvas = typed(id, HTMLCanvasElement);
  canvas.hidden = !image;
  if (needsDrawing(canvas, [image, model.view.channel]) && image) paint(canvas, image, model.view.channel);
}

function drawWipe() {
  const picture = trusted(model, model.picture);
  const before = model.view.isWiping && picture?.query.wipe ? picture.value?.pictures.get('before') : undefined;
  drawCanvas('before', before);
  byId('wipe').hidden = !before;
  const {left, width} = placement(model);
  const span = spanInView(model);
  const line = span.from + span.width * model.view.wipeAt;
  byId('before').style.clipPath = `inset(0 ${100 - 100 * (line - left) / width}% 0 0)`;
  byId('wipe').style.left = `${line}px`;
  byId('wipe').setAttribute('aria-valuenow', String(Math.round(model.view.wipeAt * 100)));
  byId('after-name').textContent = model.view.shown?.name ?? 'After';
}

function drawMarker() {
  const pixel = pickedPixel(model);
  byId('marker').hidden = !pixel || model.picture?.query.show === 'shadow';
  if (!pixel) return;
  const {left, top, width, height} = placement(model);
  const side = Math.max(width / pixel.width, 7);
  Object.assign(byId('marker').style, {
    left: `${left + (pixel.x + 0.5) / pixel.width * width - side / 2}px`, width: `${side}px`,
    top: `${top + (pixel.y + 0.5) / pixel.height * height - side / 2}px`, height: `${side}px`,
  });
}

export function drawStage() {
  const {scale, left, top} = placement(model);
  drawCanvas('picture', shownImage(model));
  byId('frame').style.transform = `translate(${left}px, ${top}px) scale(${scale})`;
  byId('frame').classList.toggle('close', scale >= 2);
  drawWipe();
  drawMarker();
  byId('zoom').textContent = model.view.lens.zoom === 1 ? 'Fit' : `${Math.round(scale * 100)}%`;
  press(byId('compare'), model.view.isWiping);
  showValue(select('channel'), model.view.channel);
}

export const toggleWipe = () => changeView({isWiping: !model.view.isWiping});

/** It keeps off the edges, where it could not be grasped. */
export const moveWipe = (/** @type {number} */ share) => changeView({wipeAt: within(share, 0.02, 0.98)});

function pointOf(/** @type {MouseEvent} */ event) {
  const box = viewport.getBoundingClientRect();
  return {x: event.clientX - box.left, y: event.clientY - box.top};
}

/** A wheel sends a large step for each notch. A trackpad sends many small ones, and smaller still, with Ctrl, for a pinch. */
function zoomOf(/** @type {WheelEvent} */ {deltaMode, deltaY, ctrlKey}) {
  const pixelsInANotch = ctrlKey ? 25 : 100;
  const notches = deltaMode === WheelEvent.DOM_DELTA_PIXEL ? deltaY / pixelsInANotch : Math.sign(deltaY);
  return zoomForANotch ** -within(notches, -1, 1);
}

/** A drag looks around, or moves the picture once that is zoomed. A click picks a pixel. */
function listenToPointer() {
  let last = {x: 0, y: 0};
  let isDragging = false;
  viewport.onpointerdown = event => {
    if (event.button !== 0) return;
    last = pointOf(event);
    isDragging = false;
    viewport.setPointerCapture(event.pointerId);
  };
  viewport.onpointermove = event => {
    const now = pointOf(event);
    const [right, down] = [last.x - now.x, last.y - now.y];
    if (!viewport.hasPointerCapture(event.pointerId) || !(isDragging ||= Math.hypot(right, down) >= leastDrag)) return;
    last = now;
    const degrees = degreesInView / placement(model).height;
    if (model.view.lens.zoom === 1) look(right * degrees, down * degrees);
    else pan(right, down);
  };
  viewport.onpointerup = event => {
    const spot = spotAt(pointOf(event));
    const isOnPicture = shownImage(model) && Math.min(spot.x, spot.y) >= 0 && Math.max(spot.x, spot.y) < 1;
    if (viewport.hasPointerCapture(event.pointerId) && !isDragging && isOnPicture) pickSpot(spot);
  };
  byId('stage').addEventListener('wheel', event => {
    event.preventDefault();
    zoomBy(zoomOf(event), spotAt(pointOf(event)));
  }, {passive: false});
}

export function listenToStage() {
  listenToPointer();
  const wipe = byId('wipe');
  wipe.onpointerdown = event => wipe.setPointerCapture(event.pointerId);
  wipe.onpointermove = event => {
    const span = spanInView(model);
    if (wipe.hasPointerCapture(event.pointerId)) moveWipe((pointOf(event).x - span.from) / span.width);
  };
  wipe.onkeydown = ({key}) => {
    if (key === 'ArrowLeft' || key === 'ArrowRight') moveWipe(model.view.wipeAt + (key === 'ArrowLeft' ? -0.02 : 0.02));
  };
  byId('compare').onclick = toggleWipe;
  byId('zoom').onclick = () => zoomBy(0);
  select('channel').onchange = () => changeView({channel: select('channel').value});
  new ResizeObserver(([{contentRect: {width, height}}]) => change({room: {width, height}})).observe(viewport);
}
