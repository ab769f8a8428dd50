// Follows the pack from save to save, and keeps the view on things that still exist.
import {packAfter} from './api.js';
import {change, model, say} from './model.js';

/** @import {Pack} from './api.js' */
/** @import {Choice, View} from './model.js' */

/**
 * @param {View} view
 * @param {Pack} pack
 * @returns {{view: View, remarks: string[]}}
 */
function fittedView(view, {drawn, findings, stale, checking}) {
  const isGone = (/** @type {Choice} */ {key}) => drawn && !drawn.inputs.includes(key) && !drawn.passes.some(pass => pass.key === key);
  const remarks = [];
  if (view.shown && isGone(view.shown)) {
    remarks.push(`The pack no longer has \`${view.shown.name}\`, so this is the final picture.`);
    view = {...view, shown: null};
  }
  if (view.pick?.pass && isGone(view.pick.pass)) {
    remarks.push(`The traced pass \`${view.pick.pass.name}\` is gone, so the trace is of the final pass.`);
    view = {...view, pick: {...view.pick, pass: null}};
  }
  if (view.finding && !stale && !checking && !findings.some(found => found.key === view.finding?.key)) {
    remarks.push('The finding whose pixels were shown is gone.');
    view = {...view, finding: null};
  }
  return {view, remarks};
}

export function takePack(/** @type {Pack} */ pack) {
  const earlier = model.pack;
  if (earlier && pack.revision <= earlier.revision) return;
  const {view, remarks} = fittedView(model.view, pack);
  if (earlier && pack.remark && pack.remark !== earlier.remark) remarks.push(pack.remark);
  change({pack, view});
  if (remarks.length) say(remarks.join(' '));
}

/** A browser has few connections to one server, so a hidden tab holds none open. */
async function nextPack() {
  if (!document.hidden || model.isInBrowser) return packAfter(model.pack?.revision ?? 0);
  await new Promise(resolve => {
    setTimeout(resolve, 2000);
    document.onvisibilitychange = resolve;
  });
  return packAfter(0);
}

export async function follow() {
  for (let pack; (pack = await nextPack().catch(() => null));) takePack(pack);
  change({isStopped: true});
}
