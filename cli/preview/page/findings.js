// The panel of findings, with their explanations and fixes.
import {applyFixes, backend, explain, messageOf} from './api.js';
import {showInDialog} from './appending.js';
import {nameOf} from './derived.js';
import {button, byId, capital, counted, fill, make, prose} from './dom.js';
import {change, model, say} from './model.js';
import {hideFinding, showFinding} from './picking.js';
import {attempt} from './saving.js';

/** @import {Finding, Pack, Query} from './api.js' */

const mostFixesNamed = 6;

function snippetOf(/** @type {string[]} */ [before, marked, after]) {
  return before || marked ? [make('div', 'snippet', before.trimStart(), make('mark', '', marked), after)] : [];
}

/**
 * @param {Pack} pack
 * @param {Query} which
 */
function fix(pack, which) {
  if (model.isFixing) return;
  change({isFixing: true});
  attempt('Nothing was fixed', async () => {
    const {applied, undone} = await applyFixes({revision: pack.newest.number, ...which});
    if (!applied.length) {
      const harm = which.unsafe ? 'did not help' : 'changed the picture or caused another finding';
      throw new Error(undone.join('. ') || `when it was tried, it ${harm}. Mend the finding by hand, as its help says`);
    }
    const more = applied.length > mostFixesNamed ? `; and ${applied.length - mostFixesNamed} more` : '';
    const rest = undone.map(remark => ` But ${remark}.`).join('');
    return `Fixed ${applied.slice(0, mostFixesNamed).join('; ')}${more}.${backend.placeOfChanges()}${rest}`;
  }).finally(() => change({isFixing: false}));
}

async function upgrade(/** @type {Pack} */ pack) {
  if (model.isFixing) return;
  change({isFixing: true});
  try {
    const {upgraded, notCarried} = await applyFixes({revision: pack.newest.number, upgrade: 1});
    const outcome = upgraded ? `${upgraded}.${backend.placeOfChanges()}` : 'Nothing was changed.';
    showInDialog([outcome, ...notCarried.map(remark => `${remark}.`)], ['close']);
  } catch (error) {
    showInDialog([`Nothing was upgraded: ${messageOf(error)}.`], ['close'], 'error');
  } finally {
    change({isFixing: false});
  }
}

async function toggleExplanation(/** @type {Finding} */ {key, code}) {
  if (model.explained?.key === key) return change({explained: null});
  try {
    change({explained: {key, ...await explain(code)}});
  } catch (error) {
    say(`There is no explanation: ${messageOf(error)}.`, true);
  }
}

function explanationOf(/** @type {Finding} */ {key}) {
  if (model.explained?.key !== key) return [];
  const {explanation, example} = model.explained;
  const lines = example.replaceAll('`', '').replaceAll('\n\n', '\n').trim();
  return [make('div', 'explanation', make('p', '', ...prose(explanation)), make('p', 'quiet', 'An example, from another pack:'), make('div', 'snippet', lines))];
}

/** The list may still change while the pack is being checked, and with it what is safe. */
const canFix = (/** @type {Pack} */ pack) => !pack.checking && !pack.reading && !model.isFixing && Boolean(pack.tuning?.canChange);

/**
 * @param {Finding} found
 * @param {Pack} pack
 */
function buttonsOf(found, pack) {
  const buttons = [];
  if (found.witness?.spot && !pack.stale) {
    const pixels = found.witness.stripes ? 'its pixels' : 'its pixel';
    const isChosen = found.key === model.view.finding?.key;
    buttons.push(isChosen ? button(found.key, '', hideFinding, `Hide ${pixels}`) : button(found.key, '', () => showFinding(found), `Show ${pixels}`));
  }
  if (found.fix && canFix(pack)) {
    const which = {finding: pack.findings.indexOf(found), ...!found.fix.isSafe && {unsafe: 1}};
    buttons.push(button(`fix ${found.key}`, 'fix', () => fix(pack, which), 'Fix this'));
  }
  buttons.push(button(`why ${found.key}`, 'why', () => toggleExplanation(found), model.explained?.key === found.key ? 'Close' : 'Explain'));
  return buttons;
}

/**
 * @param {Finding} found
 * @param {Pack} pack
 */
function cardOf(found, pack) {
  const aside = (/** @type {string} */ text) => make('p', 'quiet', ...prose(text));
  const card = make('div', 'finding', make('strong', found.severity, `${found.code} `), ...prose(found.message), make('p', 'quiet number', found.place));
  card.append(...snippetOf(found.snippet));
  for (const {message, place, snippet} of found.related) card.append(aside(`${capital(message)}: ${place}`), ...snippetOf(snippet));
  if (found.moreRelated) card.append(aside(`Also at ${counted(found.moreRelated, 'more place')}`));
  card.append(make('p', '', ...prose(capital(found.help))));
  if (found.witness) card.append(aside(`Seen ${found.witness.text}`));
  if (found.inGame) card.append(aside(`In the game: ${found.inGame}`));
  if (found.fix) card.append(aside(`${found.fix.isSafe ? 'Safe fix' : 'Fix that may change the picture'}: ${found.fix.title}`));
  card.append(make('div', 'bar', ...buttonsOf(found, pack)), ...explanationOf(found));
  return card;
}

function fixButtonsOf(/** @type {Pack} */ pack) {
  if (model.isFixing) return [make('span', 'quiet', 'Trying the fixes…')];
  const all = canFix(pack) ? pack.findings.filter(found => found.fix).length : 0;
  const safe = canFix(pack) ? pack.findings.filter(found => found.fix?.isSafe).length : 0;
  const applyAll = button('all fixes', 'all-fixes', () => fix(pack, {unsafe: 1}), all === 1 ? 'Apply the fix' : `Apply all ${all} fixes`);
  const game = canFix(pack) && pack.effects?.upgradeTo;
  return [
    ...game ? [button('upgrade', 'upgrade', () => upgrade(pack), `Upgrade to Minecraft ${game}`)] : [],
    ...safe ? [button('safe fixes', 'main safe-fixes', () => fix(pack, {}), safe === 1 ? 'Apply the safe fix' : `Apply ${safe} safe fixes`)] : [],
    ...all > safe ? [applyAll, make('span', 'quiet', 'The picture may change.')] : [],
  ];
}

function summaryOf(/** @type {Pack} */ pack) {
  const of = nameOf(pack.newest);
  if (pack.reading) return `These are still of ${of}. Reading the new save…`;
  if (pack.checking) return `Of ${of}. Running every pass in every scene, and trying the fixes…`;
  return pack.findings.length || pack.problem || pack.caveats.length ? `Of ${of}.` : `None in ${of}, in any scene.`;
}

export function drawFindings(/** @type {Pack} */ pack) {
  // Not the pack itself, which changes again when the estimate comes.
  const sources = [pack.newest.number, pack.findings, pack.problem, pack.caveats.join(), pack.stale, canFix(pack), model.isFixing];
  byId('findings-of').textContent = summaryOf(pack);
  fill(byId('fixes'), sources, () => fixButtonsOf(pack));
  fill(byId('findings'), [...sources, model.view.finding?.key, model.explained], () => [
    ...pack.problem ? [make('div', 'finding error', ...prose(`This save cannot be drawn: ${pack.problem}.`))] : [],
    ...pack.caveats.map(caveat => make('div', 'finding warning', ...prose(`${capital(caveat)}.`))),
    ...pack.findings.map(found => cardOf(found, pack)),
  ]);
}
