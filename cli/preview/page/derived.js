// What follows from the model, and above all the questions whose answers it wants. Nothing here changes anything.
import {backend} from './api.js';

/** @import {Controls, Revision, Query, Size} from './api.js' */
/** @import {Answer, Choice, Model, View} from './model.js' */

const longestScreenshot = 1920;
const secondsBetweenStrips = 2;
const msForARoughPicture = 150;
const guessedMsForAMegapixel = 5000;
const leastRoughWidth = 100;
const stripWidth = 200;
const warmUpFrames = 60;

export const inputNames = new Map([['before', 'scene'], ['depth', 'depth'], ['shadow', 'shadow map']]);

/**
 * @param {Model} model
 * @param {string} [name]
 */
export const sceneOf = (model, name = model.view.world.scene) => model.pack?.scenes.find(scene => scene.name === name);

/**
 * @param {Model} model
 * @param {keyof Controls} name
 */
export const control = (model, name) => model.view.world.moved[name] ?? sceneOf(model)?.[name] ?? 0;

/**
 * Never larger, and never of another shape.
 * @param {Size} size
 * @param {Size} bounds
 */
export function fitted(size, bounds) {
  const scale = Math.min(1, bounds.width / size.width, bounds.height / size.height);
  return {width: Math.max(1, Math.round(size.width * scale)), height: Math.max(1, Math.round(size.height * scale))};
}

/** @returns {Size} */
export function screenSize(/** @type {Model} */ model) {
  const {size, screenshot} = model.view.world;
  const {width = 1, height = 1} = sceneOf(model) ?? {};
  if (!screenshot) return size ?? {width, height};
  const isScreenScene = width !== model.pack?.scenes[0].width;
  return fitted(screenshot, size ?? (isScreenScene ? {width, height} : {width: longestScreenshot, height: longestScreenshot}));
}

export const passesOf = (/** @type {Model} */ model) => model.pack?.drawn?.passes ?? [];

/**
 * For null, the pass whose picture the screen ends up with. For an input, or a pass that is gone, -1.
 * @param {Model} model
 * @param {Choice | null} choice
 */
export function passIndex(model, choice) {
  return passesOf(model).findLastIndex(pass => choice ? pass.key === choice.key : pass.isFinal);
}

/** The finding whose pixels are shown, while it is known and its pack is drawn. */
export function chosenFinding(/** @type {Model} */ model) {
  return model.pack?.stale ? undefined : model.pack?.findings.find(found => found.key === model.view.finding?.key);
}

/**
 * The view as it was before a finding's pixels were shown, but for what the author has chosen since.
 * @param {View} view
 * @returns {View}
 */
export function withoutFinding(view) {
  const {finding, pick, tab, world, shown} = view;
  return {
    ...view, finding: null, pick: null, playingFrom: null, tab: pick && tab === 'pixel' ? pick.fromTab : tab,
    world: finding?.worldBefore ?? world, shown: shown ?? finding?.shownBefore ?? null,
  };
}

/** The names of the settings whose values are being tried, and so are in no file. */
export function triedNames(/** @type {Model} */ model) {
  const values = {...model.pack?.tried.values, ...model.retune?.values};
  return Object.keys(values).filter(name => values[name]);
}

/** The shadow map is no picture of the screen, so it has no wipe and no pixels to pick. */
export const showsScreen = (/** @type {Model} */ model) => model.view.shown?.key !== 'shadow';

/** @returns {Query} */
function viewQuery(/** @type {Model} */ model) {
  const {scene, moved, screenshot} = model.view.world;
  return {revision: model.pack?.drawn?.number ?? 0, scene, ...moved, ...screenSize(model), ...screenshot && {screenshot: screenshot.number}};
}

export const viewKey = (/** @type {Model} */ model) => JSON.stringify(viewQuery(model));

/** The frames that have led to the view as it is; null if none have. */
export function playbackOf(/** @type {Model} */ model) {
  const {playback, playingFrom} = model.view;
  return playback && (playingFrom !== null || playback.of === viewKey(model)) ? playback : null;
}

/**
 * What came before the moment.
 * @returns {Query}
 */
function pastQuery(/** @type {Model} */ model) {
  const playback = playbackOf(model);
  const motion = playback && {delta: playback.seconds, yawRate: playback.yawRate, pitchRate: playback.pitchRate};
  if (!model.pack?.drawn?.readsEarlierFrames) return {...model.view.playingFrom !== null && motion};
  if (playback) return {...motion, run: playback.run, played: playback.frame, ...playback.isAfresh ? {frame: 1} : {follows: 1}};
  if (model.moving) return {run: model.movingRun, follows: 1};
  return {...model.view.finding?.worldBefore && chosenFinding(model)?.witness?.frame};
}

/** How many frames are drawn for an answer. */
export function framesFor(/** @type {Model} */ model, /** @type {Query} */ query) {
  return model.pack?.drawn?.readsEarlierFrames && !('run' in query) ? Number(query.frame ?? warmUpFrames + 1) : 1;
}

/** The moment, drawn exactly. */
export const momentQuery = (/** @type {Model} */ model) => ({...viewQuery(model), ...pastQuery(model)});

/** What "Save PNG" saves, and "Copy command" draws. */
export function stillQuery(/** @type {Model} */ model) {
  const {shown, channel, world} = model.view;
  const show = shown && !inputNames.has(shown.key) ? passIndex(model, shown) : shown?.key ?? 'final';
  return {...momentQuery(model), show: String(show), ...channel && {channel}, ...world.screenshot && {input: world.screenshot.name}};
}

/** @returns {Query} */
function stripesQuery(/** @type {Model} */ model) {
  const found = chosenFinding(model);
  return model.pack && found?.witness?.stripes ? {mark: model.pack.findings.indexOf(found)} : {};
}

/**
 * What makes a picture quick enough to follow a drag, where a full one is not.
 * @returns {Query}
 */
function roughQuery(/** @type {Model} */ model) {
  const {width, height} = screenSize(model);
  const ms = (model.msForAMegapixel ?? guessedMsForAMegapixel) * framesFor(model, pastQuery(model)) * width * height / 1e6;
  const shrink = Math.min(Math.ceil(Math.sqrt(ms / msForARoughPicture)), Math.floor(width / leastRoughWidth));
  return backend.isInBrowser && shrink > 1 ? {shrink} : {};
}

/**
 * What to ask for next on the way to a picture: a rough one, unless that is there already.
 * @param {Model} model
 * @param {Query} goal
 */
export function stepTowards(model, goal) {
  const had = model.picture?.query;
  return had?.shrink && isSame({...had, shrink: 0}, {...goal, shrink: 0}) ? goal : {...roughQuery(model), ...goal};
}

/** What differs from each played frame to the next. */
function frameOf(/** @type {Query | undefined} */ query = {}) {
  return Object.fromEntries(Object.entries(query).filter(([key]) => ['time', 'played', 'delta', 'yawRate', 'pitchRate'].includes(key)));
}

/** @type {Record<'picture' | 'values' | 'trace' | 'strip', (model: Model) => Query | null>} */
export const wanted = {
  picture(model) {
    const {playingFrom, isWiping} = model.view;
    return {
      ...momentQuery(model), show: stillQuery(model).show, ...stripesQuery(model), ...isWiping && showsScreen(model) && {wipe: 1},
      ...playingFrom !== null && {worldTime: playingFrom}, ...model.moving && {draft: 1}, ...model.moving === 'world' && {coarse: 1},
      ...(model.moving || playingFrom !== null) && roughQuery(model),
    };
  },
  values(model) {
    const {pick, playingFrom} = model.view;
    return pick && playingFrom === null ? {...momentQuery(model), ...stripesQuery(model), x: pick.x, y: pick.y} : null;
  },
  trace(model) {
    const {pick, playingFrom} = model.view;
    return pick && playingFrom === null && !pick.seeksFault ? {...momentQuery(model), x: pick.x, y: pick.y, pass: passIndex(model, pick.pass)} : null;
  },
  strip(model) {
    const {playingFrom, tab} = model.view;
    if (!model.isWide && tab !== 'passes') return null;
    const strip = {...momentQuery(model), show: 'strip', ...backend.isInBrowser && {shrink: Math.floor(screenSize(model).width / stripWidth)}};
    if (playingFrom === null) return strip;
    const played = Math.floor((control(model, 'time') - playingFrom) / secondsBetweenStrips) * secondsBetweenStrips;
    const isDue = model.strip?.query.time !== playingFrom + played;
    // Between two strips the frames go on, and that alone is no reason for a new one.
    return {...strip, ...!isDue && frameOf(model.strip?.query), time: playingFrom + played, worldTime: playingFrom};
  },
};

/**
 * @param {Query | null | undefined} one
 * @param {Query | null} other
 */
export function isSame(one, other) {
  return Object.keys({...one, ...other}).every(key => one?.[key] === other?.[key]);
}

/**
 * Whether an answer is to the question that would be asked now. While it plays, the time is always a little ahead.
 * @param {Model} model
 * @param {keyof typeof wanted} part
 */
export function isCurrent(model, part) {
  const [had, now] = [model[part]?.query, wanted[part](model)];
  if (!had || !now || model.retune) return false;
  return model.view.playingFrom === null ? isSame(had, now) : isSame({...had, ...frameOf(now)}, now);
}

/**
 * An answer, unless it is of a revision that has since been found not to work.
 * @template T
 * @param {Model} model
 * @param {Answer<T> | null} answer
 */
export const trusted = (model, answer) => answer && answer.revision.number <= (model.pack?.drawn?.number ?? 0) ? answer : null;

/** The picture on the stage, which may be of an earlier view. */
export function shownImage(/** @type {Model} */ model) {
  const picture = trusted(model, model.picture);
  return picture?.value?.pictures.get(String(picture.query.show));
}

/** Such as "save 3 (14:05:31)". */
export function nameOf(/** @type {Revision} */ revision) {
  return `save ${revision.save} (${new Date(revision.time).toLocaleTimeString()})${revision.isTuned ? ', tuned' : ''}`;
}
