// The picked pixel: its value in each pass, and its trace.
import {ask} from './api.js';
import {byId, make} from './dom.js';
import {showTrace, showValues} from './panels.js';
import {finalPass, play, stillQuery, view} from './player.js';
import {mark} from './viewport.js';

/** @type {{spot: {x: number, y: number}, pass: number} | null} */
let picked = null;
let latest = 0;

/**
 * @param {{x: number, y: number} | null} spot From 0 to 1; null closes the panel.
 * @param {number} [pass] The one to trace.
 */
export async function pick(spot, pass = /^\d/.test(view.shown) ? Number(view.shown) : finalPass()) {
  const turn = ++latest;
  const sizes = view.drawn?.passes ?? [];
  picked = spot && sizes[pass] ? {spot, pass} : null;
  mark(picked && spot);
  byId('pixel-panel').hidden = !picked;
  if (!picked || !spot) return;
  if (view.playingFrom !== null) play(false);
  const pixelIn = (/** @type {number} */ index) => ({x: Math.floor(spot.x * sizes[index].width), y: Math.floor(spot.y * sizes[index].height)});
  byId('where').textContent = `${pixelIn(pass).x}, ${pixelIn(pass).y}`;
  byId('trace').replaceChildren(make('p', 'quiet', 'Tracing…'));
  try {
    const values = await (await ask('values', {...stillQuery(), ...pixelIn(finalPass())})).json();
    if (turn !== latest) return;
    showValues(values, view.state?.passes ?? [], pass, index => pick(spot, index));
    const trace = await (await ask('trace', {...stillQuery(), ...pixelIn(pass), pass})).json();
    if (turn === latest) showTrace(trace);
  } catch (error) {
    if (turn === latest && error instanceof Error) byId('trace').replaceChildren(make('p', 'error', error.message));
  }
}

let timer = 0;

/** After the pack or the view has changed, and come to rest. */
export function pickAgain() {
  window.clearTimeout(timer);
  timer = window.setTimeout(() => picked && pick(picked.spot, picked.pass), 350);
}
