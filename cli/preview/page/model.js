// The page's whole state. Everything is drawn from it, and it changes only through `change`.

/** @import {Controls, Drawable, Frame, Pack, Picked, Point, Query, Retune, Size, Trace} from './api.js' */

/**
 * @typedef {object} World What the pack is given.
 * @property {string} scene
 * @property {Partial<Controls>} moved In place of the scene's own.
 * @property {boolean} isClockSet By the author. Otherwise it has only run.
 * @property {Size | null} size In place of the scene's.
 * @property {(Size & {number: number, name: string}) | null} screenshot
 */
/** @typedef {{key: string, name: string}} Choice A pass or an input, by a key that outlasts edits. */
/** @typedef {Point & {pass: Choice | null, seeksFault: boolean, fromTab: string}} Pick From 0 to 1. Without a pass, the final one is traced. */
/**
 * @typedef {object} Playback The newest of a row of frames.
 * @property {number} run The same for all of them.
 * @property {number} frame
 * @property {boolean} isAfresh The first began with nothing kept. Otherwise it followed whatever was drawn before.
 * @property {number} seconds Since the frame before.
 * @property {number} yaw
 * @property {number} pitch
 * @property {number} yawRate In degrees a second, since the frame before.
 * @property {number} pitchRate
 * @property {string} of The view that it shows. At rest, any other has no frames before it.
 */
/**
 * @typedef {object} View What the author has chosen. It outlasts a reload.
 * @property {World} world
 * @property {number | null} playingFrom While it plays, the world is drawn once, at this time.
 * @property {Playback | null} playback
 * @property {Choice | null} shown In place of the final picture.
 * @property {string} channel From 0 to 3, or empty for colour.
 * @property {boolean} isWiping
 * @property {number} wipeAt A share of what is in view.
 * @property {Point & {zoom: number}} lens The spot in the middle, and how many times the size that fits.
 * @property {Pick | null} pick
 * @property {{key: string, worldBefore: World | null, shownBefore: Choice | null} | null} finding The one whose pixels are shown.
 * @property {string} tab
 */
/**
 * An answer, with what it answers. Of `value` and `refusal` it has one.
 * @template T
 * @typedef {{query: Query, revision: Drawable, value: T | null, refusal: string}} Answer
 */
/**
 * @typedef {object} Model
 * @property {Pack | null} pack
 * @property {number | null} msForAMegapixel What the last full picture took.
 * @property {boolean} isFixing
 * @property {{key: string, explanation: string, example: string} | null} explained Of one finding.
 * @property {boolean} isStopped The server does not answer.
 * @property {View} view
 * @property {string} theme
 * @property {Size} room For the picture.
 * @property {boolean} isWide Whether the passes have a place of their own.
 * @property {'world' | 'settings' | null} moving What the author is in the middle of changing.
 * @property {number} movingRun The drafts of that are a row of frames of their own.
 * @property {Retune | null} retune Values that the server has not judged yet.
 * @property {Answer<Frame> | null} picture
 * @property {Answer<Frame> | null} strip
 * @property {Answer<Picked[]> | null} values
 * @property {Answer<Trace> | null} trace
 * @property {Answer<string> | null} command The last that was copied.
 * @property {{share: number, stop: AbortController} | null} clip One that is being made.
 * @property {{text: string, isError: boolean} | null} message
 */

/** @type {View} */
const firstView = {
  world: {scene: 'noon', moved: {}, isClockSet: false, size: null, screenshot: null},
  playingFrom: matchMedia('(prefers-reduced-motion: reduce)').matches ? null : 120,
  playback: null, shown: null, channel: '', isWiping: false, wipeAt: 0.5, lens: {zoom: 1, x: 0.5, y: 0.5}, pick: null, finding: null, tab: 'findings',
};

/** @type {Readonly<Model>} */
export let model = {
  pack: null, isStopped: false, view: firstView, theme: matchMedia('(prefers-color-scheme: light)').matches ? 'light' : 'dark',
  room: {width: 1, height: 1}, isWide: false, moving: null, movingRun: 0, retune: null,
  msForAMegapixel: null, isFixing: false, explained: null,
  picture: null, strip: null, values: null, trace: null, command: null, clip: null, message: null,
};

const changes = new EventTarget();

export function change(/** @type {Partial<Model>} */ parts) {
  model = {...model, ...parts};
  changes.dispatchEvent(new Event('change'));
}

export const changeView = (/** @type {Partial<View>} */ parts) => change({view: {...model.view, ...parts}});

/**
 * @param {() => void} listener
 * @param {AddEventListenerOptions} [options]
 */
export const onChange = (listener, options) => changes.addEventListener('change', listener, options);

/** @returns {Promise<void>} */
export const nextChange = () => new Promise(resolve => onChange(() => resolve(), {once: true}));

/** An error stays until it is closed or replaced. */
export function say(/** @type {string} */ text, isError = false) {
  const message = {text, isError};
  change({message});
  if (!isError) setTimeout(() => model.message === message && change({message: null}), 5000 + 50 * text.length);
}

/** Before another pack is opened. It starts paused, since a browser can play only rough pictures. */
export function forgetPack(view = firstView) {
  model.clip?.stop.abort();
  change({
    pack: null, retune: null, picture: null, strip: null, values: null, trace: null, command: null, message: null, explained: null, msForAMegapixel: null,
    view: {...view, playingFrom: null, playback: null},
  });
}

/** Takes up the view that this tab had before a reload, and the theme that was chosen. */
export function remember() {
  try {
    change({view: JSON.parse(sessionStorage.getItem(location.pathname) ?? 'null') ?? firstView, theme: localStorage.getItem('theme') ?? model.theme});
  } catch {
    return; // the browser blocks storage
  }
  const firstTheme = model.theme;
  addEventListener('pagehide', () => {
    sessionStorage.setItem(location.pathname, JSON.stringify(model.view));
    if (model.theme !== firstTheme) localStorage.setItem('theme', model.theme);
  });
}
