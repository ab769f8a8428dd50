// Starts the page with the back end that runs in the browser, and draws the parts that only it has.
import {messageOf} from './api.js';
import {triedNames} from './derived.js';
import {byId, capital, download, fill, input, make, prose, select, showValue, write} from './dom.js';
import {start} from './main.js';
import {model} from './model.js';
import {cancelOpening, backend, followSaves, hasUnsavedWork, importAgain, importOpenPack, openChoice, openDropped, openTemplate, showWelcome, welcome} from './opening.js';
import {fromDrop, fromFolder, fromInput} from './reading.js';
import {attempt, settled} from './saving.js';
import {keepValues} from './settings.js';

/** @import {Project} from './project.js' */

function wordsOn(/** @type {Project} */ project) {
  if (project.folder) return `Following \`${project.path}\`: each save in your editor redraws.${project.writesToFolder ? ' Fixes and kept values are written there.' : ''}`;
  if (project.isUnsaved) return project.isMade ? 'This pack is only in this tab until you save or download it.' : 'The changes are only in this tab until you save or download them.';
  if (project.isMade) {
    return window.showDirectoryPicker ? 'To edit this pack, save it into a folder.' : 'To edit this pack, download its files, unzip them, and drop the folder here.';
  }
  return `A copy of \`${project.path}\`. After you edit ${project.isZip ? 'it' : 'a file'}, drop ${project.isZip ? 'it' : 'the folder'} here again.`;
}

function drawWelcome() {
  const {isShown, busyWith, isImporting, refusal, choices} = welcome;
  byId('welcome').hidden = !isShown;
  for (const part of document.querySelectorAll('body > :not(#welcome, dialog)')) part.toggleAttribute('inert', isShown);
  byId('back').hidden = !model.pack || Boolean(busyWith);
  byId('busy').hidden = !busyWith;
  write('opening', isImporting ? `Making a pack of \`${busyWith}\`. A large effect can take a minute…` : `Opening \`${busyWith}\`…`);
  write('refusal', refusal);
  byId('choosing').hidden = !choices || Boolean(busyWith);
  if (!choices) return;
  const {among, list} = choices;
  write('open-choice', choices.mayAdd ? 'Choose' : 'Open');
  write('choices-are', `\`${among.name}\` holds ${list.length} ${list[0].kind ? 'effects' : 'packs'}. Choose one:`);
  fill(select('choices'), [choices], () => list.map(({path}) => new Option(path.slice(among.name.length + 1))));
}

function drawProject() {
  const {project} = backend;
  if (!project) return;
  write('source-is', wordsOn(project));
  byId('source-is').className = project.isUnsaved ? 'warning' : 'quiet';
  byId('save-folder').hidden = !window.showDirectoryPicker || Boolean(project.folder) || project.isZip || !(project.isMade || project.isUnsaved);
  byId('save-files').hidden = !project.isMade && !project.isUnsaved && (project.writesToFolder || !triedNames(model).length);
  byId('for-the-mod').hidden = !model.pack?.effects;
  byId('pixel-sizing').hidden = !project.origin || Boolean(project.folder);
  showValue(select('pixel-size'), project.origin?.pixelSize ?? 1);
  byId('notes').hidden = !project.notes.length;
  fill(byId('notes'), [project], () => project.notes.map(note => make('p', '', ...prose(`${capital(note)}.`))));
}

/** Gives nothing if the author closes the browser's dialog. */
async function pickFolder(/** @type {'read' | 'readwrite'} */ mode) {
  try {
    return await window.showDirectoryPicker?.({mode});
  } catch (error) {
    if (error instanceof DOMException && error.name === 'AbortError') return undefined;
    throw error;
  }
}

async function chooseFolder() {
  // A browser may have the dialog and still refuse it, as in a frame. The plain input always works.
  const folder = window.showDirectoryPicker ? await pickFolder('read').catch(() => null) : null;
  if (folder) openDropped(folder.name, fromFolder(folder));
  else if (folder === null) input('folder-input').click();
}

/** The files that are taken away are to draw what the author sees. Gives what to say of that. */
async function writeTriedValues() {
  const names = `\`${triedNames(model).join('`, `')}\``;
  if (!triedNames(model).length) return '';
  try {
    await keepValues();
    return ` It has the values that you were trying for ${names}.`;
  } catch (error) {
    if (confirm(`The values that you are trying cannot be written: ${messageOf(error)}. Go on without them?`)) return ` It lacks the values that you are trying for ${names}.`;
    throw error;
  }
}

async function saveIntoFolder() {
  const {project} = backend;
  const parent = await pickFolder('readwrite');
  if (!project || !parent) return 'Nothing was saved. If the browser refused the folder, choose another, such as a new one inside Documents.';
  const values = await writeTriedValues();
  await project.moveInto(parent);
  followSaves(project);
  return `Saved as \`${project.name}\` in \`${parent.name}\`.${values} Open its files in any editor: each save redraws.`;
}

async function saveFiles() {
  const {project} = backend;
  if (!project) return '';
  const values = await writeTriedValues();
  const {files, isZip} = project;
  const bytes = files.get(project.path) ?? (await backend.askAbout(await project.allFiles(), 'bundle', {path: project.name})).bytes;
  const name = isZip ? project.path.replace(/.*\//, '') : `${project.name}-files.zip`;
  download(new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (bytes)], {type: 'application/zip'}), name);
  project.isUnsaved = project.files !== files;
  return isZip ? `Downloaded \`${name}\`, with the changes.${values}` : `Downloaded \`${name}\`.${values} Unzip it into a folder, edit that, and drop it here.`;
}

async function saveReport() {
  await settled(true);
  download(new Blob([(await backend.ask('report', {}, {})).bytes], {type: 'application/json'}), 'report.json');
  return 'Downloaded `report.json`.';
}

/** A picture alone is a screenshot for the pack that is open. */
function takeDrop(/** @type {DataTransfer} */ drop) {
  const [first, ...others] = drop.files;
  if (!first || (!others.length && first.type.startsWith('image/') && !welcome.isShown)) return false;
  openDropped(others.length ? 'the dropped files' : first.name, fromDrop(drop));
  return true;
}

function listen() {
  byId('open').onclick = () => showWelcome({isShown: true, refusal: ''});
  byId('back').onclick = () => showWelcome({isShown: false});
  byId('cancel-opening').onclick = cancelOpening;
  byId('folder-limits').hidden = !window.showDirectoryPicker;
  byId('choose-folder').onclick = chooseFolder;
  byId('choose-files').onclick = () => input('files-input').click();
  for (const chooser of [input('folder-input'), input('files-input')]) {
    chooser.onchange = () => {
      const files = [...chooser.files ?? []];
      chooser.value = '';
      if (files.length) openDropped(files[0].webkitRelativePath.split('/')[0] || files[0].name, Promise.resolve(files).then(fromInput));
    };
  }
  for (const template of byId('templates').querySelectorAll('button')) template.onclick = () => openTemplate(template.value);
  byId('open-choice').onclick = () => openChoice(select('choices').selectedIndex);
  select('pixel-size').onchange = () => importAgain(Number(select('pixel-size').value))?.then(drawProject);
  byId('for-the-mod').onclick = importOpenPack;
  byId('save-folder').onclick = () => attempt('The pack was not saved', saveIntoFolder);
  byId('save-files').onclick = () => attempt('Nothing was downloaded', saveFiles);
  byId('save-report').onclick = () => attempt('No report was saved', saveReport);
  addEventListener('beforeunload', event => hasUnsavedWork() && event.preventDefault());
}

listen();
start({
  isInBrowser: true,
  ask: (what, query, sending) => backend.ask(what, query, sending),
  takeDrop,
  placeOfChanges: () => backend.project?.writesToFolder ? '' : ' The change is only in this tab: save or download it.',
  draw() {
    drawWelcome();
    drawProject();
  },
});
backend.askAbout(new Map(), 'warm').then(
  ({header}) => write('version', header.version),
  error => showWelcome({refusal: `${capital(error.message)}.`}));
