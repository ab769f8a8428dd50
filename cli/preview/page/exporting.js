// Shows what a pack looks like as a resource pack, and then lets that be downloaded.
import {exportForGame, messageOf} from './api.js';
import {momentQuery} from './derived.js';
import {byId, capital, download, make, paint, prose, typed} from './dom.js';
import {model, say} from './model.js';
import {play} from './moving.js';
import {settled, whereItIs, zipQuery} from './saving.js';

const dialog = typed('exporting', HTMLDialogElement);

function showWords(/** @type {string} */ words, className = '') {
  byId('exporting-words').replaceChildren(make('p', className, ...prose(words)));
}

async function showExport() {
  const stop = new AbortController();
  dialog.onclose = () => stop.abort();
  play(false);
  showWords('Making a resource pack of it, and checking that…');
  byId('exporting-notes').replaceChildren();
  for (const id of ['exporting-pictures', 'download-export']) byId(id).hidden = true;
  dialog.showModal();
  try {
    const {newest} = await settled(true);
    const made = await exportForGame({...momentQuery(model), ...zipQuery(newest)}, stop.signal);
    showWords(`${made.outcome}.${newest.isTuned ? ' It has the values that you are trying.' : ''}`);
    byId('exporting-notes').replaceChildren(...made.notes.map(note => make('li', '', ...prose(`${capital(note)}.`))));
    for (const [name, image] of made.pictures) paint(typed(`exporting-${name}`, HTMLCanvasElement), image);
    byId('exporting-pictures').hidden = made.pictures.size < 2;
    byId('download-export').hidden = false;
    byId('download-export').focus();
    byId('download-export').onclick = () => {
      download(made.zip, made.download);
      say([`Downloaded \`${made.name}\`.`, ...whereItIs(made), made.howToPlay].join(' '));
    };
  } catch (error) {
    if (!stop.signal.aborted) showWords(`It cannot be exported: ${messageOf(error)}.`, 'error');
  }
}

export function drawExporting(/** @type {import('./api.js').Pack} */ {effects}) {
  byId('export').hidden = Boolean(effects);
}

export function listenToExporting() {
  byId('export').onclick = showExport;
}
