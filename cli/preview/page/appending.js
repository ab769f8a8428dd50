// Adds a dropped effect to the end of the pack that is open.
import {appendEffect, backend, messageOf, mostUploadBytes} from './api.js';
import {byId, capital, make, prose, select, typed} from './dom.js';
import {model} from './model.js';
import {fromDrop} from './reading.js';
import {settled} from './saving.js';

/** @import {Files} from './reading.js' */

const dialog = typed('appending', HTMLDialogElement);

/**
 * @param {string[]} texts
 * @param {string[]} buttons Their values.
 */
export function showInDialog(texts, buttons, className = '') {
  byId('appending-words').replaceChildren(...texts.map(text => make('p', className, ...prose(capital(text)))));
  for (const button of dialog.querySelectorAll('button')) button.hidden = !buttons.includes(button.value);
  byId('appending-pixels').hidden = true;
  if (!dialog.open) dialog.showModal();
  dialog.querySelector(/** @type {'button'} */ ('button:not([hidden])'))?.focus();
}

/**
 * @param {string} path
 * @param {{mayOpen: boolean, mayBeLibretro: boolean}} offers
 * @returns {Promise<string>} `add`, `open`, or anything else for neither.
 */
export function askWhetherToAdd(path, {mayOpen, mayBeLibretro}) {
  const question = `Add \`${path.replace(/.*\//, '')}\` to the end of ${model.pack?.name}? It will see the pack's picture, and get a switch under Settings.`;
  showInDialog([question], ['add', ...mayOpen ? ['open'] : [], 'cancel']);
  byId('appending-pixels').hidden = !mayBeLibretro;
  select('appending-pixel-size').value = '1';
  return new Promise(resolve => {
    dialog.oncancel = () => resolve('cancel');
    for (const button of dialog.querySelectorAll('button')) button.onclick = () => setTimeout(resolve, 0, button.value); // once it has closed
  });
}

/**
 * @param {string} path Of the effect, among the files.
 * @param {Files} files
 */
export async function addEffect(path, files) {
  showInDialog(['Adding it. A large effect can take a minute…'], []);
  try {
    const bytes = [...files].reduce((sum, [name, file]) => sum + file.length + 4 * name.length, 0);
    if (!backend.isInBrowser && bytes > mostUploadBytes) throw new Error('it is over 32 MB. Add it with `vpfx-lint import --append`');
    const {newest} = await settled();
    const pixelSize = select('appending-pixel-size').value;
    const [outcome, ...notes] = await appendEffect({revision: newest.number, path, ...pixelSize !== '1' && {pixelSize}}, files);
    showInDialog([`${outcome}.${backend.placeOfChanges()}`, ...notes.map(note => `${note}.`)], ['close']);
  } catch (error) {
    showInDialog([`Nothing was added: ${messageOf(error)}.`], ['close'], 'error');
  }
}

/** It must be called during the drop. */
export async function offerToAdd(/** @type {DataTransfer} */ drop) {
  try {
    const {name, listing} = await fromDrop(drop);
    const files = await listing.read();
    const mayBeLibretro = /\.glsl$/i.test(name) || [...files.keys()].some(path => /\.glslp$/i.test(path));
    if (await askWhetherToAdd(name, {mayOpen: false, mayBeLibretro}) === 'add') await addEffect(name, files);
  } catch (error) {
    showInDialog([`That cannot be read: ${messageOf(error)}.`], ['close'], 'error');
  }
}
