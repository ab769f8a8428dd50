// The panel of the pack's settings and variants.
import {backend, keep} from './api.js';
import {triedNames} from './derived.js';
import {button, byId, fill, make, select, showValue, typed} from './dom.js';
import {change, model, say} from './model.js';
import {keepMoving} from './moving.js';
import {attempt, settled} from './saving.js';

/** @import {Pack, Retune, Setting} from './api.js' */

const settings = () => model.pack?.tuning?.settings ?? [];

/** As its control shows it, which is ahead of the server during a drag. */
function valueOf(/** @type {Setting} */ {name, value, usual}) {
  const asked = model.retune?.values[name];
  return asked === undefined ? value : asked || usual;
}

function retune(/** @type {Retune} */ {variant, effect, values}) {
  change({retune: {variant: variant ?? model.retune?.variant, effect: effect ?? model.retune?.effect, values: {...model.retune?.values, ...values}}});
}

/**
 * @param {string} name
 * @param {string} value
 */
function tryValue(name, value) {
  const {usual = '', type} = settings().find(setting => setting.name === name) ?? {};
  const isUsual = type === 'float' ? parseFloat(value) === parseFloat(usual) : value === usual;
  retune({values: {[name]: isUsual ? '' : value}});
}

/** A power of ten that makes at least a hundred steps, and if it can, reaches each of the numbers. */
function stepAmong(/** @type {number[]} */ numbers) {
  const span = Math.max(...numbers) - Math.min(...numbers) || 1;
  const isReached = (/** @type {number} */ step) => numbers.every(number => Math.abs(number / step - Math.round(number / step)) < 1e-6);
  const power = Math.floor(Math.log10(span / 100));
  const steps = [power, power - 1].map(exponent => Number(`1e${exponent}`));
  return steps.find(isReached) ?? steps[0];
}

function sliderFor(/** @type {Setting} */ {name, type, values, usual}) {
  const numbers = [...values, usual].map(parseFloat);
  const step = type === 'float' ? stepAmong(numbers) : 1;
  const end = (/** @type {number} */ steps) => Number((steps * step).toPrecision(12));
  const [min, max] = [end(Math.floor(Math.min(...numbers) / step + 1e-6)), end(Math.ceil(Math.max(...numbers) / step - 1e-6))];
  const slider = Object.assign(make('input', ''), {type: 'range', min, max, step});
  const box = Object.assign(make('input', 'number'), {type: 'number', step: type === 'float' ? 'any' : 1});
  slider.oninput = () => {
    keepMoving('settings');
    tryValue(name, String(slider.valueAsNumber));
  };
  box.onchange = () => box.value ? tryValue(name, String(box.valueAsNumber)) : change({});
  return [slider, box];
}

function listFor(/** @type {Setting} */ {name, values, usual, value}) {
  const list = make('select', '', ...[...new Set([...values, usual, value])].map(one => new Option(one)));
  list.onchange = () => tryValue(name, list.value);
  return [list];
}

function switchFor(/** @type {Setting} */ {name}) {
  const toggle = make('button', 'switch repeats');
  toggle.setAttribute('role', 'switch');
  toggle.onclick = () => tryValue(name, toggle.getAttribute('aria-checked') === 'true' ? 'off' : 'on');
  return [toggle];
}

function rowFor(/** @type {Setting} */ setting) {
  const {name, label, type, places, isRange} = setting;
  const controls = isRange ? sliderFor(setting) : {float: sliderFor, int: listFor, uint: listFor, switch: switchFor}[type](setting);
  controls.forEach((control, at) => {
    control.setAttribute('aria-label', at ? `${name}, as a number` : name);
    control.dataset.key = `${name} ${at}`;
  });
  const title = make('div', 'name', make('code', '', name), make('span', 'quiet', label && ` ${label}`));
  title.title = [label, ...places.map(({file, line}) => `${file}:${line}`)].join('\n').trim();
  return make('div', 'setting', title, make('div', 'controls', ...controls), button(`${name} back`, 'back', () => retune({values: {[name]: ''}}), '↺'));
}

/**
 * @param {Element} row
 * @param {Setting} setting
 */
function showSetting(row, setting) {
  const value = valueOf(setting);
  row.classList.toggle('changed', setting.isChanged);
  row.classList.toggle('unused', !setting.isUsed);
  for (const control of row.querySelectorAll('input')) showValue(control, parseFloat(value));
  for (const control of row.querySelectorAll('select')) showValue(control, value);
  for (const toggle of row.querySelectorAll('.switch')) {
    toggle.setAttribute('aria-checked', String(value === 'on'));
    toggle.textContent = value;
  }
  for (const back of row.querySelectorAll('.back')) {
    back.toggleAttribute('disabled', !setting.isTried);
    for (const attribute of ['title', 'aria-label']) back.setAttribute(attribute, `Put ${setting.name} back to ${setting.usual}`);
  }
}

/** All that a row is made from. Its value is not, so a drag never loses its slider. */
function shapeOf(/** @type {Setting} */ {name, label, type, values, usual, value, places, isRange}) {
  const isUnlisted = type !== 'float' && !isRange && !values.includes(value);
  return [name, label, type, values, usual, isUnlisted && value, places.map(({file, line}) => [file, line])];
}

const changes = () => settings().filter(setting => setting.isChanged).map(setting => `${setting.name} = ${valueOf(setting)}`);

function drawEffects(/** @type {Pack['effects']} */ effects) {
  const {ids = [], chosen = ''} = effects ?? {};
  select('effect').hidden = ids.length < 2;
  fill(select('effect'), [ids.join()], () => ids.map(id => new Option(id)));
  showValue(select('effect'), model.retune?.effect ?? chosen);
}

export function drawSettings(/** @type {Pack} */ {tuning, effects}) {
  drawEffects(effects);
  const {variants = [], variant = '', canChange = false} = tuning ?? {};
  byId('unread-settings').hidden = Boolean(tuning);
  byId('no-settings').hidden = !tuning || settings().length > 0;
  byId('keeping').hidden = !settings().length;
  byId('variants').hidden = !variants.length;
  fill(select('variant'), [variants.join()], () => [new Option('As written', ''), ...variants.map(name => new Option(name))]);
  showValue(select('variant'), model.retune?.variant ?? variant);
  fill(byId('settings'), [JSON.stringify(settings().map(shapeOf))], () => settings().map(rowFor));
  settings().forEach((setting, at) => showSetting(byId('settings').children[at], setting));

  const hasChanges = changes().length > 0 || model.retune !== null;
  typed('keep', HTMLButtonElement).disabled = !canChange || !hasChanges;
  typed('reset-settings', HTMLButtonElement).disabled = !hasChanges && !variant && !triedNames(model).length;
  const words = changes().length ? `Writes ${changes().join(', ')}` : 'No file changes until you keep a value.';
  byId('changes').textContent = byId('changes').title = canChange ? words : 'A zip cannot be changed. Preview its folder to keep values.';
}

/** Gives what to say. */
export async function keepValues() {
  const pack = await settled();
  const written = changes();
  const waiting = triedNames(model).filter(name => !settings().some(setting => setting.name === name && setting.isTried));
  if (waiting.length) throw new Error(`an error hides \`${waiting.join('`, `')}\`. Mend that under Findings first`);
  if (!written.length) return 'These are the values that the pack has already.';
  const files = await keep(pack.newest.number);
  return `Wrote \`${written.join('`, `')}\` into ${files.join(', ')}.${backend.placeOfChanges()}`;
}

export function listenToSettings() {
  select('effect').onchange = () => retune({effect: select('effect').value, values: {}});
  select('variant').onchange = () => {
    retune({variant: select('variant').value, values: {}});
    const tried = settings().filter(setting => setting.isTried).map(({name}) => `\`${name}\``);
    if (tried.length) say(`Kept your ${tried.join(', ')} on top of it. ↺ puts a value back.`);
  };
  byId('reset-settings').onclick = () => {
    retune({variant: '', values: Object.fromEntries(triedNames(model).map(name => [name, '']))});
  };
  byId('keep').onclick = () => attempt('The values were not kept', keepValues);
}
