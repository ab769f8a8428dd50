// The keyboard. A key does the same wherever the focus is, but for the few that a focused control cannot do without.
import {byId} from './dom.js';
import {pan, zoomBy} from './lens.js';
import {change, model} from './model.js';
import {look, playOrPause, stepClock, walk} from './moving.js';
import {nudgePick, pickSpot, unpick} from './picking.js';
import {toggleWipe} from './stage.js';

const degreesForAnArrow = 3;
const pixelsForAnArrow = 40;

/** @type {Record<string, [right: number, down: number]>} */
const arrows = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};

/** @type {Record<string, () => void>} By the key's place, whatever is printed on it. */
const walkingKeys = {
  KeyW: () => walk({ahead: 1}), KeyS: () => walk({ahead: -1}), KeyA: () => walk({right: -1}), KeyD: () => walk({right: 1}),
  KeyE: () => walk({up: 1}), KeyQ: () => walk({up: -1}), KeyB: toggleWipe,
};

/** @type {Record<string, () => void>} */
const otherKeys = {
  ' ': playOrPause, '.': () => stepClock(1), ',': () => stepClock(-1),
  '+': () => zoomBy(2), '=': () => zoomBy(2), '-': () => zoomBy(0.5), '0': () => zoomBy(0),
  'Enter': () => pickSpot(model.view.lens), 'Escape': () => model.view.pick ? unpick() : change({message: null}),
};

function actionOf(/** @type {KeyboardEvent} */ {key, code, shiftKey}) {
  if (!arrows[key]) return walkingKeys[code] ?? otherKeys[key];
  const [right, down] = arrows[key];
  if (shiftKey) return () => nudgePick(right, down);
  if (model.view.lens.zoom > 1) return () => pan(right * pixelsForAnArrow, down * pixelsForAnArrow);
  return () => look(right * degreesForAnArrow, down * degreesForAnArrow);
}

/**
 * @param {KeyboardEvent} event
 * @param {Element} focused
 */
function isNeededBy({key, shiftKey}, focused) {
  if (key === 'Enter') return focused.matches('button, select, [type=number]');
  if (arrows[key]) return focused.matches('[type=number]') || (!shiftKey && focused.matches('select, input, [role=slider]'));
  if (focused.matches('select')) return key.length === 1 && key !== ' '; // typing finds an entry
  return /^[\d.,+-]$/.test(key) && focused.matches('[type=number]');
}

export function listenToKeys() {
  let isUsingPointer = false;
  document.addEventListener('keydown', event => {
    isUsingPointer = false;
    const act = actionOf(event);
    const focused = event.target instanceof Element ? event.target : document.body;
    if (!act || byId('stage').inert || isNeededBy(event, focused) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (focused.matches('[type=number]')) byId('viewport').focus();
    act();
  });
  // A button takes Space when it is let go.
  document.addEventListener('keyup', event => event.key === ' ' && !byId('stage').inert && event.preventDefault());

  // What was clicked or chosen with the pointer gives the keys back to the picture.
  const giveKeysBack = (/** @type {Event} */ {target}) => {
    if (isUsingPointer && target instanceof Element && target.closest('button, select')) byId('viewport').focus();
  };
  document.addEventListener('pointerdown', () => isUsingPointer = true);
  document.addEventListener('change', giveKeysBack);
  document.addEventListener('click', event => event.target instanceof Element && event.target.closest('button') && giveKeysBack(event), true);
}
