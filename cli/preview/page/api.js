// What a back end answers: the local server, or the same code in the browser.

/** @typedef {Record<string, string | number>} Query */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {Record<'time' | 'sun' | 'rain' | 'held' | 'yaw' | 'pitch' | 'eyeX' | 'eyeY' | 'eyeZ', number>} Controls */
/** @typedef {Controls & Size & {name: string}} Scene */
/** @typedef {{number: number, save: number, time: number, isTuned: boolean}} Revision One save, with one choice of values. */
/** @typedef {{key: string, name: string, output: string, reads: string[], isSwitchedOff: boolean, isFinal: boolean}} Pass */
/** @typedef {Revision & {passes: Pass[], inputs: string[], readsEarlierFrames: boolean, needsLayers: boolean, remark: string}} Drawable */
/** @typedef {{scene: string, pass: number, spot: Point | null, stripes: boolean, text: string, frame: {frame: number, start: string} | null}} Witness */
/**
 * @typedef {{key: string, code: string, severity: string, message: string, help: string, place: string, snippet: string[],
 *   related: {message: string, place: string, snippet: string[]}[], moreRelated: number, inGame: string,
 *   fix: {title: string, isSafe: boolean} | null, witness: Witness | null, isOfOtherValues: boolean}} Finding
 */
/**
 * @typedef {object} Setting
 * @property {string} name
 * @property {string} label
 * @property {'int' | 'uint' | 'float' | 'switch'} type
 * @property {string[]} values Those that are listed.
 * @property {boolean} isRange Whether those are only the ends of a slider.
 * @property {string} value
 * @property {string} usual Its value while none is being tried.
 * @property {boolean} isTried
 * @property {boolean} isChanged From what is written, by the variant or by a tried value.
 * @property {boolean} isUsed
 * @property {{file: string, line: number}[]} places
 */
/**
 * @typedef {{screens: string[], gpus: {name: string, times: string[]}[],
 *   passes: {name: string, share: string, time: string, place: string}[], isWhole: boolean}} Estimate
 */
/**
 * @typedef {object} Pack All that the back end knows.
 * @property {number} stateNumber
 * @property {string} name
 * @property {string} device
 * @property {Scene[]} scenes
 * @property {Revision} newest The findings, the tuning and the estimate are of this one.
 * @property {Finding[]} findings
 * @property {{settings: Setting[], variants: string[], variant: string, canChange: boolean} | null} tuning
 * @property {{ids: string[], chosen: string, game: string, howToPlay: string, upgradeTo: string} | null} effects Of a resource pack.
 * @property {Tried} tried Even if the newest save is too broken to take them.
 * @property {Estimate | null} estimate
 * @property {boolean} checking More findings may come.
 * @property {boolean} awaitsCheck The newest is not drawn until they have.
 * @property {string} problem Why the newest is not drawn, where no error says so.
 * @property {string[]} caveats
 * @property {Drawable | null} drawn
 * @property {boolean} stale Whether that is other than the newest.
 * @property {boolean} reading A later save is on its way.
 * @property {string} remark
 */
/** @typedef {{pictures: Map<string, ImageData>, passes: (Size & {ms: number})[], marked: number}} Frame */
/** @typedef {Point & Size & {colour: number[], isStriped: boolean, nearestFault: Point | null}} Picked One pass's pixel at a spot. */
/**
 * @typedef {{file: string, line: number, source: string, folded_turns: number, values: {name: string, text: string, undefined: boolean}[],
 *   faults: {code: string, message: string, pass: string}[]}} TraceLine
 */
/** @typedef {{pass: string, pixel: number[], lines: TraceLine[], ending: string, stored: number[] | null, steps: number, reads: number}} Trace */
/** @typedef {{variant: string, effect: string, values: Record<string, string>}} Tried */
/** @typedef {{variant?: string, effect?: string, values: Record<string, string>}} Retune An empty value stops trying one. */

/** The question was about a revision that is no longer drawn. A new state is on its way. */
export class Outdated extends Error {}

/** The question did not get to the local server, or its answer did not come back. It may be asked again. */
export class Unreachable extends Error {}

/** A change failed after some of its files had been written. The message names them. */
export class PartlySaved extends Error {}

export const messageOf = (/** @type {unknown} */ error) => error instanceof Error ? error.message : String(error);

/** @typedef {{method?: 'POST', body?: ArrayBuffer, signal?: AbortSignal}} Sending */
/** @typedef {{header: any, bytes: Uint8ClampedArray<ArrayBuffer>}} Answered The header's shape depends on the question. */
/**
 * @typedef {object} Backend
 * @property {boolean} isInBrowser If so, it draws slowly.
 * @property {(what: string, query: Query, sending: Sending) => Promise<Answered>} ask Throws Outdated, or an Error whose message is for the user.
 * @property {(drop: DataTransfer) => boolean} takeDrop If it does not, the drop is a screenshot or an effect to add.
 * @property {() => string} placeOfChanges What to add to the news of a change that is not on the disk.
 * @property {() => void} draw The parts of the page that only it has.
 */

/** Of one request to the local server. */
export const mostUploadBytes = 32 << 20;

/** @type {Backend} */
export let backend;

export function useBackend(/** @type {Backend} */ chosen) {
  backend = chosen;
}

/** @type {Backend['ask']} */
const ask = (what, query, sending) => backend.ask(what, query, sending);

/**
 * An answer is JSON, and perhaps a zero byte and then pixels or files.
 * @returns {Answered}
 */
export function answerFrom(/** @type {Uint8ClampedArray<ArrayBuffer>} */ bytes) {
  const end = bytes.includes(0) ? bytes.indexOf(0) : bytes.length;
  const header = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  if (header.outdated) throw new Outdated('the pack has just changed. Try once more');
  if (header.refusal) throw header.isPartlySaved ? new PartlySaved(header.refusal) : new Error(header.refusal);
  return {header, bytes: bytes.subarray(end + 1)};
}

/**
 * Waits a while for the pack to be other than at that stateNumber; for 0, not at all.
 * @param {number} after
 * @returns {Promise<Pack>}
 */
export const packAfter = async after => (await ask('state', {after}, {})).header;

/** @returns {Query} */
export function queryOf(/** @type {Retune} */ {variant, effect, values}) {
  const query = Object.fromEntries(Object.entries(values).map(([name, value]) => [`set.${name}`, value]));
  return {...query, ...variant !== undefined && {variant}, ...effect && {effect}};
}

/**
 * Gives the pack once those values have been judged.
 * @param {Retune} retune
 * @param {AbortSignal} signal
 * @returns {Promise<Pack>}
 */
export const tune = async (retune, signal) => (await ask('tune', queryOf(retune), {method: 'POST', signal})).header;

/**
 * Writes a revision's values into the shaders, and names the files.
 * @param {number} revision
 * @returns {Promise<string[]>}
 */
export const keep = async revision => (await ask('keep', {revision}, {method: 'POST'})).header.files;

/**
 * Makes a `revision`'s safe fixes, or with `unsafe` all, or those of one `finding`, or its `upgrade`. Says what each did, and what was left undone.
 * @param {Query} query
 * @returns {Promise<{applied: string[], undone: string[], upgraded: string, notCarried: string[]}>}
 */
export const applyFixes = async query => (await ask('fix', query, {method: 'POST'})).header;

/**
 * Adds the effect at the query's `path`, among these files, to the end of a `revision`. Says what was done.
 * @param {Query} query
 * @param {Map<string, Uint8Array>} files
 * @returns {Promise<string[]>}
 */
export async function appendEffect(query, files) {
  const parts = [...files].flatMap(([path, bytes]) => [`${path}\0${bytes.length}\0`, /** @type {Uint8Array<ArrayBuffer>} */ (bytes)]);
  return (await ask('append', query, {method: 'POST', body: await new Blob(parts).arrayBuffer()})).header.notes;
}

/** Each by its name, and the bytes that follow them. */
function picturesIn(/** @type {Answered} */ {header, bytes}) {
  /** @type {Map<string, ImageData>} */
  const pictures = new Map();
  let at = 0;
  for (const {name, width, height} of header.pictures) {
    pictures.set(name, new ImageData(bytes.subarray(at, at + width * height * 4), width, height));
    at += width * height * 4;
  }
  return {pictures, rest: bytes.subarray(at)};
}

/**
 * Makes a resource pack of a `revision`, as `zipForGame` does, and draws the query's scene as the `original` and `exported`.
 * @param {Query} query
 * @param {AbortSignal} signal
 * @returns {Promise<{name: string, download: string, howToPlay: string, outcome: string, notes: string[], pictures: Map<string, ImageData>, zip: Blob}>}
 */
export async function exportForGame(query, signal) {
  const answer = await ask('export', query, {method: 'POST', signal});
  const {pictures, rest} = picturesIn(answer);
  return {...answer.header, pictures, zip: new Blob([rest], {type: 'application/zip'})};
}

/**
 * Makes a `revision`'s zip. With `wrapped`, that comes inside another, whose name is the `download`.
 * @param {Query} query
 * @returns {Promise<{name: string, download: string, howToPlay: string, remarks: string[], zip: Blob}>}
 */
export async function zipForGame(query) {
  const {header, bytes} = await ask('zip', query, {method: 'POST'});
  return {...header, zip: new Blob([bytes], {type: 'application/zip'})};
}

/**
 * @param {string} code
 * @returns {Promise<{explanation: string, example: string}>}
 */
export const explain = async code => (await ask('explain', {code}, {})).header;

/**
 * @param {File} file
 * @returns {Promise<Size & {number: number}>}
 */
export const upload = async file => (await ask('screenshot', {}, {method: 'POST', body: await file.arrayBuffer()})).header;

/**
 * The query's `show` is `final`, `before`, `depth`, `shadow`, a pass's index, or `strip` for all in small.
 * With `draft` the shaders may round otherwise, and with `coarse` the world is blocky.
 * With `shrink` it is drawn on a screen that is so many times smaller on each side, and enlarged.
 * A pack that reads earlier frames is warmed up, unless the query has a `frame` and a `start`, or is one of a `run`.
 * @param {Query} query
 * @param {AbortSignal} [signal]
 * @returns {Promise<Frame>}
 */
export async function draw(query, signal) {
  const answer = await ask('pictures', query, {signal});
  return {...answer.header, pictures: picturesIn(answer).pictures};
}

/**
 * The query's `x` and `y` run from 0 to 1, here and for a trace.
 * @param {Query} query
 * @param {AbortSignal} signal
 * @returns {Promise<Picked[]>}
 */
export const valuesAt = async (query, signal) => (await ask('values', query, {signal})).header;

/**
 * @param {Query} query
 * @param {AbortSignal} signal
 * @returns {Promise<Trace>}
 */
export const traceAt = async (query, signal) => (await ask('trace', query, {signal})).header;

/**
 * The view as a scene file, and as a `render` command.
 * @param {Query} query
 * @returns {Promise<{file: string, command: string}>}
 */
export const describe = async query => (await ask('scene', query, {})).header;
