// Choosing a pass, a pixel, or a finding's pixels.
import {chosenFinding, inputNames, isCurrent, passIndex, passesOf, showsScreen, trusted, withoutFinding} from './derived.js';
import {bringIntoView, within} from './lens.js';
import {changeView, model, say} from './model.js';
import {ownControls, play} from './moving.js';

/** @import {Finding, Point, Size} from './api.js' */
/** @import {Choice, Model} from './model.js' */

/** Null for the final pass, whichever that will be. */
export function choiceOfPass(/** @type {number} */ index) {
  const {key, name} = passesOf(model)[index];
  return index === passIndex(model, null) ? null : {key, name};
}

/**
 * @param {Point} pixel
 * @param {Size} size
 */
const middleOf = (pixel, size) => ({x: (pixel.x + 0.5) / size.width, y: (pixel.y + 0.5) / size.height});

/** The picked pixel of the traced pass, and that pass's size. */
export function pickedPixel(/** @type {Model} */ model) {
  const {pick} = model.view;
  const picture = trusted(model, model.picture);
  const passes = picture?.revision.passes ?? [];
  const size = picture?.value?.passes[passes.findIndex(pass => pass.key === passesOf(model)[passIndex(model, pick?.pass ?? null)]?.key)];
  return pick && size ? {x: Math.floor(pick.x * size.width), y: Math.floor(pick.y * size.height), width: size.width, height: size.height} : null;
}

/**
 * @param {Point} spot
 * @param {Choice | null} pass
 */
function pick({x, y}, pass, seeksFault = false) {
  play(false);
  changeView({pick: {x, y, pass, seeksFault, fromTab: model.view.pick?.fromTab ?? model.view.tab}, tab: 'pixel'});
  bringIntoView({x, y});
}

/** In the picture that is shown. */
export function pickSpot(/** @type {Point} */ spot) {
  const {shown} = model.view;
  if (!showsScreen(model)) return say('The shadow map is no picture of the screen. Choose a pass to pick a pixel.');
  const inside = {x: within(spot.x, 0, 0.999999), y: within(spot.y, 0, 0.999999)};
  pick(inside, shown && !inputNames.has(shown.key) ? shown : null, Boolean(chosenFinding(model)?.witness?.stripes));
}

/** Of the traced pass. */
export function pickPixel(/** @type {Partial<Point>} */ wanted) {
  const now = pickedPixel(model);
  if (!now) return pickSpot(model.view.lens);
  const {x, y} = {...now, ...wanted};
  pick(middleOf({x: within(Math.round(x), 0, now.width - 1), y: within(Math.round(y), 0, now.height - 1)}, now), model.view.pick?.pass ?? null);
}

/**
 * @param {number} right
 * @param {number} down
 */
export function nudgePick(right, down) {
  const now = pickedPixel(model);
  pickPixel(now ? {x: now.x + right, y: now.y + down} : {});
}

export function tracePass(/** @type {Choice | null} */ pass) {
  if (model.view.pick) changeView({pick: {...model.view.pick, pass, seeksFault: false}});
}

export function unpick() {
  const {pick, tab} = model.view;
  changeView({pick: null, tab: pick && tab === 'pixel' ? pick.fromTab : tab});
}

/** Once a clicked pixel is known to be striped, the pick moves to the pass at fault, and to its nearest pixel that is. */
export function findFault() {
  const clicked = model.view.pick;
  if (!clicked?.seeksFault || !isCurrent(model, 'values')) return;
  const values = model.values?.value ?? [];
  const faults = values.flatMap((value, index) => {
    if (!value.nearestFault) return [];
    const isHere = value.nearestFault.x === value.x && value.nearestFault.y === value.y;
    const spot = isHere ? clicked : middleOf(value.nearestFault, value);
    return [{index, spot, distance: Math.hypot(spot.x - clicked.x, spot.y - clicked.y)}];
  });
  const [nearest] = faults.sort((one, other) => one.distance - other.distance);
  if (!nearest || !values[passIndex(model, clicked.pass)].isStriped) return tracePass(clicked.pass);
  pick(nearest.spot, choiceOfPass(nearest.index));
  if (nearest.distance > 0) say(`The fault spreads to that pixel from \`${passesOf(model)[nearest.index].name}\`. This is the nearest pixel that has it there.`);
}

/** Goes to where it was seen, which takes the scene exactly as it is. */
export function showFinding(/** @type {Finding} */ {key, witness}) {
  if (!witness?.spot) return;
  const {world, finding, shown} = model.view;
  const isOwn = ownControls(model) || world.screenshot;
  changeView({
    world: {scene: witness.scene, moved: {}, isClockSet: false, size: null, screenshot: null},
    finding: {key, worldBefore: finding?.worldBefore ?? world, shownBefore: shown ?? finding?.shownBefore ?? null}, shown: null, playingFrom: null, playback: null,
  });
  pick(witness.spot, choiceOfPass(witness.pass));
  if (isOwn) say(`This is the scene \`${witness.scene}\` as it was checked. Hiding the finding's pixels brings your view back.`);
}

export const hideFinding = () => changeView(withoutFinding(model.view));
