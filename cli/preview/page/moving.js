// What the author does to the world: the scene, the camera, the clock and the sliders.
import {control, playbackOf, sceneOf} from './derived.js';
import {change, changeView, model, say} from './model.js';
import {goOnFrom, newRun, playbackToKeep} from './playback.js';

/** @import {Controls} from './api.js' */
/** @import {Model, World} from './model.js' */

const restMs = 200;
const latestTime = 1e8;
let restTimer = 0;

/** More is about to come, so a draft will do, and the panels can wait. */
export function keepMoving(/** @type {'world' | 'settings'} */ moving) {
  window.clearTimeout(restTimer);
  restTimer = window.setTimeout(() => change({moving: null}), restMs);
  change({moving, movingRun: model.moving ? model.movingRun : newRun()});
}

/** From here on the world is the author's, so hiding a finding's pixels no longer undoes anything. */
export function changeWorld(/** @type {Partial<World>} */ parts) {
  const {world, finding} = model.view;
  changeView({world: {...world, ...parts}, finding: finding && {...finding, worldBefore: null}});
}

export function move(/** @type {Partial<Controls>} */ controls) {
  keepMoving('world');
  changeWorld({moved: {...model.view.world.moved, ...controls}});
}

export function play(/** @type {boolean} */ isOn) {
  if (isOn !== (model.view.playingFrom !== null)) changeView({playingFrom: isOn ? control(model, 'time') : null, playback: playbackToKeep()});
}

export const playOrPause = () => play(model.view.playingFrom === null);

export function setClock(/** @type {number} */ seconds) {
  play(false);
  changeWorld({moved: {...model.view.world.moved, time: Math.min(Math.max(seconds, 0), latestTime)}, isClockSet: true});
}

/** What a frame left cannot be taken back, so a step back forgets the frames that were played. */
export function stepClock(/** @type {1 | -1} */ frames) {
  const last = playbackOf(model);
  setClock(Math.round(control(model, 'time') * 60 + frames) / 60);
  if (frames > 0) goOnFrom(last, 1 / 60);
  else changeView({playback: null});
}

/** What the author has set in place of the scene's own, in words. */
export function ownControls(/** @type {Model} */ {view: {world}}) {
  const has = (/** @type {string[]} */ ...names) => names.some(name => name in world.moved);
  const parts = {'camera': has('yaw', 'eyeX'), 'clock': world.isClockSet, 'time of day': has('sun'), 'rain': has('rain'), 'held light': has('held'), 'size': world.size};
  return new Intl.ListFormat('en-GB').format(Object.entries(parts).filter(([, isOwn]) => isOwn).map(([name]) => name));
}

function goOn(/** @type {Partial<World>} */ parts) {
  changeWorld(parts);
  if (model.view.playingFrom !== null) changeView({playingFrom: control(model, 'time')});
}

/** @type {(keyof Controls)[][]} Those that go together. */
const controlGroups = [['eyeX', 'eyeY', 'eyeZ', 'yaw', 'pitch'], ['time'], ['sun'], ['rain'], ['held']];

/** What the author has set stays, but for what the scene is about, or the last one was: the cave has its own camera, and the night its sun. */
export function chooseScene(/** @type {string} */ scene) {
  const moved = {...model.view.world.moved};
  const [usual, earlier, chosen] = [model.pack?.scenes[0], sceneOf(model), sceneOf(model, scene)];
  const isScenesOwn = (/** @type {keyof Controls} */ name) => chosen?.[name] !== usual?.[name] || chosen?.[name] !== earlier?.[name];
  for (const name of controlGroups.filter(group => group.some(isScenesOwn)).flat()) delete moved[name];
  goOn({scene, moved, isClockSet: model.view.world.isClockSet && 'time' in moved});
  if (ownControls(model)) say(`Kept your ${ownControls(model)}. Reset gives the scene's own.`);
}

export function resetScene() {
  goOn({moved: {}, isClockSet: false, size: null});
  change({message: null});
}

/** A screenshot has no camera. */
function moveCamera(/** @type {Partial<Controls>} */ controls) {
  if (!model.view.world.screenshot) move(controls);
}

/**
 * In degrees.
 * @param {number} right
 * @param {number} down
 */
export function look(right, down) {
  const tidy = (/** @type {number} */ degrees) => Math.round(degrees * 10) / 10;
  moveCamera({yaw: tidy((control(model, 'yaw') + right) % 360), pitch: tidy(Math.min(Math.max(control(model, 'pitch') + down, -90), 90))});
}

/** In steps. */
export function walk({ahead = 0, right = 0, up = 0}) {
  const blocksInAStep = 0.6;
  const yaw = control(model, 'yaw') * Math.PI / 180;
  const after = (/** @type {keyof Controls} */ axis, /** @type {number} */ steps) => Math.round((control(model, axis) + steps * blocksInAStep) * 100) / 100;
  moveCamera({
    eyeX: after('eyeX', -ahead * Math.sin(yaw) - right * Math.cos(yaw)),
    eyeY: after('eyeY', up),
    eyeZ: after('eyeZ', ahead * Math.cos(yaw) - right * Math.sin(yaw)),
  });
}
