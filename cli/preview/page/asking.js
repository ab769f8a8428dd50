// Keeps the model's answers up with its view: one question at a time, the picture first, and always about the newest view.
import {Outdated, Unreachable, draw, messageOf, traceAt, tune, valuesAt} from './api.js';
import {control, framesFor, isSame, playbackOf, stepTowards, wanted} from './derived.js';
import {takePack} from './following.js';
import {change, changeView, model, nextChange, onChange, say} from './model.js';
import {findFault} from './picking.js';
import {goOnFrom} from './playback.js';

/** @import {Retune} from './api.js' */

const askers = {picture: draw, values: valuesAt, trace: traceAt, strip: draw};
const patienceMs = 1000;

/** Waits a moment, and gives true, if the question is only to be asked again. */
async function mayAskAgain(/** @type {unknown} */ error) {
  if (!(error instanceof Outdated || error instanceof Unreachable)) return false;
  await new Promise(resolve => setTimeout(resolve, error instanceof Outdated ? 20 : 500));
  return true;
}

/**
 * A quick answer is worth having even if it is late, or a drag would never show one. A slow one is given up.
 * @template T
 * @param {() => boolean} isWanted
 * @param {(signal: AbortSignal) => Promise<T>} ask
 */
async function whileWanted(isWanted, ask) {
  const request = new AbortController();
  const giveUp = () => isWanted() || request.abort();
  const timer = setTimeout(() => {
    onChange(giveUp, {signal: request.signal});
    giveUp();
  }, patienceMs);
  try {
    return await ask(request.signal);
  } catch (error) {
    throw request.signal.aborted ? new Outdated() : error;
  } finally {
    clearTimeout(timer);
    request.abort();
  }
}

/** Gives whether there was anything to ask. */
async function refresh(/** @type {keyof typeof wanted} */ part) {
  const revision = model.pack?.drawn;
  const goal = wanted[part](model);
  if (!revision || !goal || isSame(model[part]?.query, goal)) return false;
  const query = part === 'picture' ? stepTowards(model, goal) : goal;
  const start = performance.now();
  try {
    const value = await whileWanted(() => isSame(goal, wanted[part](model)), async signal => askers[part](query, signal));
    if (!model.pack) return true; // another is being opened
    const isFull = part === 'picture' && !query.shrink;
    const pixels = Number(query.width) * Number(query.height) * framesFor(model, query);
    const msForAMegapixel = isFull ? (performance.now() - start) * 1e6 / pixels : model.msForAMegapixel;
    change({[part]: {query, revision, value, refusal: ''}, msForAMegapixel});
  } catch (error) {
    if (!await mayAskAgain(error)) change({[part]: {query, revision, value: null, refusal: messageOf(error)}});
  }
  return true;
}

/**
 * What the author has asked for since `sent` was sent.
 * @param {Retune} sent
 * @returns {Retune | null}
 */
function retuneAfter(sent) {
  const values = Object.entries(model.retune?.values ?? {}).filter(([name, value]) => sent.values[name] !== value);
  const variant = model.retune?.variant === sent.variant ? undefined : model.retune?.variant;
  const effect = model.retune?.effect === sent.effect ? undefined : model.retune?.effect;
  return values.length || variant !== undefined || effect ? {variant, effect, values: Object.fromEntries(values)} : null;
}

async function sendValues() {
  const sent = model.retune;
  if (!sent) return false;
  try {
    takePack(await whileWanted(() => model.retune === sent, signal => tune(sent, signal)));
  } catch (error) {
    if (await mayAskAgain(error)) return true;
    say(`The picture is as it was: ${messageOf(error)}.`, true);
  }
  change({retune: retuneAfter(sent)});
  return true;
}

/** Lets the clock run for as long as the last frame took. It rests while the tab is hidden. */
async function tick(/** @type {number} */ since) {
  await new Promise(requestAnimationFrame);
  const {world, playingFrom} = model.view;
  if (playingFrom === null) return;
  const ms = Math.round(Math.min(performance.now() - since, 1000));
  const time = Math.round(control(model, 'time') * 1000 + ms) / 1000;
  changeView({world: {...world, moved: {...world.moved, time}}});
  goOnFrom(playbackOf(model), ms / 1000);
}

/** Gives whether there may be more to do. */
async function step() {
  const start = performance.now();
  const hasTuned = await sendValues();
  const hasDrawn = await refresh('picture');
  const isPlaying = model.view.playingFrom !== null && Boolean(model.pack?.drawn && model.picture?.value);
  if (!isPlaying && (hasTuned || hasDrawn)) return true;
  findFault();
  const hasAsked = !model.moving && !model.retune && (await refresh('values') || await refresh('trace') || await refresh('strip'));
  if (isPlaying) await tick(start);
  return isPlaying || hasAsked;
}

export async function keepAsking() {
  for (;;) {
    const before = model;
    if (model.isStopped || (!await step() && model === before)) await nextChange();
  }
}
