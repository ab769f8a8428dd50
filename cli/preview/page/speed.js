// The panel of what the pack may cost players.
import {nameOf} from './derived.js';
import {byId, fill, make} from './dom.js';
import {model} from './model.js';

/** @import {Estimate, Pack} from './api.js' */

/**
 * @param {Estimate} estimate
 * @param {Pack} pack
 */
function tablesOf({screens, gpus, passes, isWhole}, pack) {
  const row = (/** @type {'th' | 'td'} */ tag, /** @type {string[]} */ ...cells) => make('tr', '', ...cells.map(cell => make(tag, '', cell)));
  const passRows = passes.map(({name, share, time, place}) => row('td', name, share, time, place));
  return [
    make('p', 'quiet', `An estimate of what ${nameOf(pack.newest)} adds to each frame at noon, from its work and the GPUs' published rates.`),
    make('table', '', row('th', '', ...screens), ...gpus.map(({name, times}) => row('td', name, ...times))),
    make('p', 'quiet', 'At 60 frames a second, the game and the pack have 16.7 ms between them.'),
    ...isWhole ? [] : [make('p', 'warning', 'It will take longer: not every pass could be counted. See the findings.')],
    make('table', '', row('th', 'Pass', 'Share', `${gpus[0].name}, ${screens[0]}`, passes.some(({place}) => place) ? 'Costliest line' : ''), ...passRows),
  ];
}

function reasonForNone(/** @type {Pack} */ pack) {
  if (pack.stale && !pack.awaitsCheck) return 'There is no estimate while the pack cannot be drawn.';
  return pack.estimate && !model.retune ? 'The passes could not be counted. See the findings.' : 'Counting the work…';
}

export function drawSpeed(/** @type {Pack} */ pack) {
  const estimate = !model.retune && pack.estimate?.gpus.length ? pack.estimate : null;
  fill(byId('speed-panel'), [pack, estimate], () => estimate ? tablesOf(estimate, pack) : [make('p', 'quiet', reasonForNone(pack))]);
  const middling = estimate?.gpus[1];
  byId('cost').textContent = middling ? `${estimate.isWhole ? '' : 'over '}${middling.times[0]} on a ${middling.name} at ${estimate.screens[0]}` : '';
}
