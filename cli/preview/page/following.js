// Follows the pack from save to save, and keeps the view on things that still exist.
import {backend, packAfter} from './api.js';
import {withoutFinding} from './derived.js';
import {change, model, say} from './model.js';
import {chooseScene} from './moving.js';

/** @import {Finding, Pack} from './api.js' */
/** @import {Choice, View} from './model.js' */

const failuresBeforeStopped = 3;

/** @type {Finding[]} Those of the last pack that was checked to its end. */
let lastFindings = [];

/**
 * A finding's key holds the text that it marks. So after an edit of that text, it is the new finding of its code in its file.
 * @param {string} key
 * @param {Finding[]} findings
 */
function successorOf(key, findings) {
  const fileOf = (/** @type {Finding} */ {place}) => place.replace(/:\d+$/, '');
  const was = lastFindings.find(found => found.key === key);
  const alike = findings.filter(found => was && found.code === was.code && fileOf(found) === fileOf(was));
  const isNew = (/** @type {Finding} */ found) => !lastFindings.some(earlier => earlier.key === found.key);
  return findings.find(found => found.key === key) ?? alike.find(found => found.place === was?.place) ?? alike.find(isNew);
}

/** An error keeps the passes from being run, so until that is mended it is not known what they would show. */
const hasAllFindings = (/** @type {Pack} */ {stale, checking, reading}) => !stale && !checking && !reading;

/**
 * @param {View} view
 * @param {Pack} pack
 * @returns {{view: View, remarks: string[]}}
 */
function fittedView(view, pack) {
  const {drawn} = pack;
  const isGone = (/** @type {Choice} */ {key}) => drawn && !drawn.inputs.includes(key) && !drawn.passes.some(pass => pass.key === key);
  const remarks = [];
  if (view.finding && hasAllFindings(pack)) {
    const now = successorOf(view.finding.key, pack.findings);
    if (!now) remarks.push('The finding whose pixels were shown is gone.');
    view = now ? {...view, finding: {...view.finding, key: now.key}} : withoutFinding(view);
  }
  if (view.shown && isGone(view.shown)) {
    remarks.push(`The pack no longer has \`${view.shown.name}\`, so this is the final picture.`);
    view = {...view, shown: null};
  }
  if (view.pick?.pass && isGone(view.pick.pass)) {
    remarks.push(`The traced pass \`${view.pick.pass.name}\` is gone, so the trace is of the final pass.`);
    view = {...view, pick: {...view.pick, pass: null}};
  }
  return {view, remarks};
}

export function takePack(/** @type {Pack} */ pack) {
  const earlier = model.pack;
  if (earlier && pack.stateNumber <= earlier.stateNumber) return;
  // Findings that are the same keep their buttons: one that is replaced in the middle of a click loses it.
  if (earlier && JSON.stringify(pack.findings) === JSON.stringify(earlier.findings)) pack = {...pack, findings: earlier.findings};
  const {view, remarks} = fittedView(model.view, pack);
  if (hasAllFindings(pack)) lastFindings = pack.findings;
  if (earlier && pack.remark && pack.remark !== earlier.remark) remarks.push(pack.remark);
  change({pack, view});
  if (pack.drawn?.needsLayers && !earlier?.drawn?.needsLayers && view.world.scene === 'noon') chooseScene('layers');
  if (remarks.length) say(remarks.join(' '));
}

/** A browser has few connections to one server, so a hidden tab holds none open. */
async function nextPack() {
  if (model.isStopped) return packAfter(0);
  if (!document.hidden || backend.isInBrowser) return packAfter(model.pack?.stateNumber ?? 0);
  await new Promise(resolve => {
    setTimeout(resolve, 2000);
    document.onvisibilitychange = resolve;
  });
  return packAfter(0);
}

/** It never gives up: a computer that sleeps drops its connections, and the server is there again afterwards. */
export async function follow() {
  for (let failures = 0; ;) {
    const pack = await nextPack().catch(() => null);
    failures = pack ? 0 : failures + 1;
    const isStopped = failures >= failuresBeforeStopped;
    if (isStopped !== model.isStopped) change({isStopped});
    if (pack) takePack(pack);
    else await new Promise(resolve => setTimeout(resolve, model.isStopped ? 2000 : 300));
  }
}
