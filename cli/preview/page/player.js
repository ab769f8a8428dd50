// What is being looked at, and the loop that draws it: one request at a time, always for the newest view.
import {draw} from './api.js';
import {byId, say, typed} from './dom.js';
import {pressTile, showStrip} from './panels.js';
import {show} from './viewport.js';

/** @import {Controls, Drawn, Query, State} from './api.js' */

export const view = {
  /** @type {State | null} */
  state: null,
  scene: 'noon',
  /** @type {Partial<Controls>} Those that the user has moved. */
  changed: {},
  /** @type {number[]} */
  size: [],
  screenshot: false,
  shown: 'final',
  wipe: false,
  /** @type {number | null} The finding whose pixels are marked. */
  finding: null,
  /** @type {number | null} While it plays, the world is drawn once, at this time. */
  playingFrom: null,
  /** @type {Drawn | null} */
  drawn: null,
  /** @type {number | null} The finding that was chosen when that was asked for. */
  drawnFinding: null,
};

export const control = (/** @type {keyof Controls} */ name) => view.changed[name] ?? view.state?.scenes.find(one => one.name === view.scene)?.[name] ?? 0;

/** The last pass that writes the screen. */
export const finalPass = () => view.state?.passes.findLastIndex(pass => pass.output === 'minecraft:main') ?? 0;

/** @returns {Query} */
export const stillQuery = () => ({
  scene: view.scene, ...view.changed,
  ...view.size.length ? {width: view.size[0], height: view.size[1]} : {},
  ...view.screenshot ? {screenshot: 1} : {},
});

let wanted = false;
let busy = false;
let coarseUntil = 0;
let stripDue = 0;
let lastTick = 0;

/** @param {boolean} [moving] Whether more is about to come, so that a coarse picture will do. */
export function redraw(moving = false) {
  if (moving) {
    coarseUntil = performance.now() + 200;
    setTimeout(() => performance.now() >= coarseUntil && redraw(), 210);
  }
  wanted = true;
  stripDue = 0;
  if (!busy) run();
}

export function play(/** @type {boolean} */ on) {
  view.playingFrom = on ? control('time') : null;
  lastTick = performance.now();
  byId('play').textContent = on ? 'Pause' : 'Play';
  redraw();
}

export function repaint() {
  const picture = view.drawn?.pictures.get(view.shown);
  if (picture) show(picture, view.wipe ? view.drawn?.pictures.get('before') : undefined, typed('channel', HTMLSelectElement).value);
  pressTile(view.shown === 'final' ? String(finalPass()) : view.shown);
}

function showClock() {
  const slider = typed('time', HTMLInputElement);
  slider.max = String(Math.max(Number(slider.max), Math.ceil(control('time') / 180) * 180));
  slider.valueAsNumber = control('time');
  byId('clock').textContent = `${control('time').toFixed(2)} s`;
}

function chooseTile(/** @type {string} */ name) {
  view.shown = name === String(finalPass()) ? 'final' : name;
  redraw();
}

async function drawOnce() {
  const now = performance.now();
  if (view.playingFrom !== null) view.changed.time = Math.round(control('time') * 1000 + Math.min(now - lastTick, 1000)) / 1000;
  lastTick = now;
  showClock();
  const coarse = now < coarseUntil;
  const query = {...stillQuery(), ...view.playingFrom === null ? {} : {worldTime: view.playingFrom}, ...coarse ? {coarse: 1} : {}};
  const generation = view.state?.generation;
  const finding = view.finding;
  view.drawn = await draw({...query, show: view.shown, ...view.wipe ? {wipe: 1} : {}, ...finding === null ? {} : {mark: finding}});
  view.drawnFinding = finding;
  repaint();
  say('notice', '');
  byId('picture').dataset.generation = String(generation);
  if (coarse || wanted || now < stripDue) return;
  stripDue = now + 2000;
  showStrip(await draw({...query, show: 'strip'}), view.state?.passes ?? [], chooseTile);
  repaint();
}

async function run() {
  busy = true;
  try {
    while (view.state?.drawable && (wanted || view.playingFrom !== null)) {
      wanted = false;
      await drawOnce();
      if (view.playingFrom !== null) await new Promise(requestAnimationFrame); // which also rests while the tab is hidden
    }
  } catch (error) {
    if (error instanceof Error && !(error instanceof TypeError) && view.state?.drawable) say('notice', `No picture: ${error.message}.`);
    if (wanted) setTimeout(redraw, 100);
  }
  busy = false;
}
