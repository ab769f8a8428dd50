// The panel of findings.
import {nameOf} from './derived.js';
import {button, byId, capital, fill, make, prose} from './dom.js';
import {model} from './model.js';
import {hideFinding, showFinding} from './picking.js';

/** @import {Finding, Pack} from './api.js' */

/**
 * @param {Finding} found
 * @param {Pack} pack
 */
function cardOf(found, pack) {
  const [before, marked, after] = found.snippet;
  const card = make('div', 'finding', make('strong', found.severity, `${found.code} `), ...prose(found.message), make('p', 'quiet number', found.place));
  if (before || marked) card.append(make('div', 'snippet', before.trimStart(), make('mark', '', marked), after));
  card.append(make('p', '', ...prose(capital(found.help))));
  if (found.witness) card.append(make('p', 'quiet', ...prose(`Seen ${found.witness.text}`)));
  if (!found.witness?.spot || pack.stale) return card;
  const pixels = found.witness.stripes ? 'its pixels' : 'its pixel';
  const isChosen = found.key === model.view.finding?.key;
  card.append(isChosen ? button(found.key, '', hideFinding, `Hide ${pixels}`) : button(found.key, '', () => showFinding(found), `Show ${pixels}`));
  return card;
}

function summaryOf(/** @type {Pack} */ pack) {
  const of = nameOf(pack.newest);
  if (pack.reading) return `These are still of ${of}. Reading the new save…`;
  if (pack.checking) return `Of ${of}. Running every pass in every scene…`;
  return pack.findings.length || pack.problem || pack.caveats.length ? `Of ${of}.` : `None in ${of}, in any scene.`;
}

export function drawFindings(/** @type {Pack} */ pack) {
  byId('findings-of').textContent = summaryOf(pack);
  fill(byId('findings'), [pack, model.view.finding?.key], () => [
    ...pack.problem ? [make('div', 'finding error', ...prose(`This save cannot be drawn: ${pack.problem}.`))] : [],
    ...pack.caveats.map(caveat => make('div', 'finding warning', ...prose(`${capital(caveat)}.`))),
    ...pack.findings.map(found => cardOf(found, pack)),
  ]);
}
