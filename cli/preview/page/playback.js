// The frames that have been played or stepped through. A pack that reads earlier frames is given what those left.
// At rest with none, it is given the same moment warmed up, as `render` draws it.
import {control, playbackOf, viewKey} from './derived.js';
import {changeView, model, say} from './model.js';

/** @import {Model, Playback} from './model.js' */

const longestFrame = 0.25;

export const newRun = () => Math.floor(Math.random() * 1e9);

/** @returns {Playback} */
function firstOf(/** @type {Model} */ model, isAfresh = false) {
  const [yaw, pitch] = [control(model, 'yaw'), control(model, 'pitch')];
  return {run: newRun(), frame: 0, isAfresh, seconds: 1 / 60, yaw, pitch, yawRate: 0, pitchRate: 0, of: viewKey(model)};
}

/**
 * Makes the view as it is now the frame after `last`.
 * @param {Playback | null} last
 * @param {number} elapsed In seconds.
 */
export function goOnFrom(last, elapsed) {
  const now = firstOf(model);
  const seconds = Math.min(Math.max(elapsed, 0.001), longestFrame);
  const rateOf = (/** @type {number} */ degrees) => Math.round((degrees - 360 * Math.round(degrees / 360)) / seconds);
  if (!last) return changeView({playback: {...now, seconds}});
  const {run, frame, isAfresh} = last;
  changeView({playback: {...now, run, isAfresh, frame: frame + 1, seconds, yawRate: rateOf(now.yaw - last.yaw), pitchRate: rateOf(now.pitch - last.pitch)}});
}

/** For when playing starts or stops: the frames that were played lead to the view as it is now, or are forgotten. */
export function playbackToKeep() {
  const playback = playbackOf(model);
  return playback && {...playback, of: viewKey(model)};
}

export function startAfresh() {
  changeView({playback: firstOf(model, true)});
  if (model.view.playingFrom === null) say('This is the first frame, with nothing kept yet. Step on with `.`, or play.');
}
