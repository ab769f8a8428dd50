// Where the picture lies on the stage, and zooming and moving it.
import {screenSize, shownImage} from './derived.js';
import {changeView, model} from './model.js';

/** @import {Point} from './api.js' */
/** @import {Model} from './model.js' */

const mostZoom = 256;

export const within = (/** @type {number} */ value, least = 0, most = 1) => Math.min(Math.max(value, least), most);

/** In the stage's own pixels. `scale` is of one of the picture's. */
export function placement(/** @type {Model} */ model) {
  const {room, view: {lens}} = model;
  const image = shownImage(model) ?? screenSize(model);
  const scale = lens.zoom * Math.min(room.width / image.width, room.height / image.height);
  const [width, height] = [image.width * scale, image.height * scale];
  return {scale, width, height, left: room.width / 2 - lens.x * width, top: room.height / 2 - lens.y * height};
}

/** The stretch of the stage, from left to right, in which the picture is seen. */
export function spanInView(/** @type {Model} */ model) {
  const {left, width} = placement(model);
  const from = Math.max(left, 0);
  return {from, width: Math.min(left + width, model.room.width) - from};
}

/** The spot of the picture, from 0 to 1, at a point of the stage. */
export function spotAt(/** @type {Point} */ {x, y}) {
  const {left, top, width, height} = placement(model);
  return {x: (x - left) / width, y: (y - top) / height};
}

function aim(/** @type {Point} */ {x, y}, zoom = model.view.lens.zoom) {
  changeView({lens: zoom === 1 ? {zoom, x: 0.5, y: 0.5} : {zoom, x: within(x), y: within(y)}});
}

/**
 * @param {number} factor 0 fits the picture.
 * @param {Point} [spot] Which stays where it is.
 */
export function zoomBy(factor, spot = model.view.pick ?? model.view.lens) {
  const {lens} = model.view;
  const zoom = within(lens.zoom * factor, 1, mostZoom);
  aim({x: spot.x + (lens.x - spot.x) * lens.zoom / zoom, y: spot.y + (lens.y - spot.y) * lens.zoom / zoom}, zoom < 1.01 ? 1 : zoom);
}

/**
 * In the stage's pixels.
 * @param {number} right
 * @param {number} down
 */
export function pan(right, down) {
  const {width, height} = placement(model);
  aim({x: model.view.lens.x + right / width, y: model.view.lens.y + down / height});
}

export function bringIntoView(/** @type {Point} */ spot) {
  const [first, last] = [spotAt({x: 0, y: 0}), spotAt({x: model.room.width, y: model.room.height})];
  if (spot.x < first.x || spot.x > last.x || spot.y < first.y || spot.y > last.y) aim(spot);
}
