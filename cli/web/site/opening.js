// What the author does to open a pack: a drop, a choice of files, or a template.
import {Outdated, messageOf} from './api.js';
import {addEffect, askWhetherToAdd} from './appending.js';
import {triedNames} from './derived.js';
import {BrowserBackend, changeIn} from './backend.js';
import {change, forgetPack, model, say} from './model.js';
import {Project} from './project.js';

/** @import {Answered} from './api.js' */
/** @import {Dropped, Files} from './reading.js' */

/** @typedef {{path: string, kind: string, id: string}} Openable A pack has no kind, and an effect no id. */

export const backend = new BrowserBackend();

/** What the first screen shows. */
export const welcome = {
  isShown: true,
  busyWith: '',
  isImporting: false,
  refusal: '',
  /** @type {{among: Project, list: Openable[], mayAdd: boolean} | null} */
  choices: null,
};

/** Aborted when the author cancels, or opens something else. */
let opening = new AbortController();

/** The author would rather keep what is open. */
class Declined extends Error {}

export function showWelcome(/** @type {Partial<typeof welcome>} */ parts) {
  Object.assign(welcome, parts);
  change({});
}

export const hasUnsavedWork = () => Boolean(backend.project?.isUnsaved || triedNames(model).length);

/**
 * Asks before work that is only in this tab is lost. Throws Declined.
 * @param {{files?: boolean, values?: boolean}} lost
 */
function askToLose({files = true, values = true} = {}) {
  const {project} = backend;
  const tried = triedNames(model);
  const parts = [
    ...files && project?.isUnsaved ? [project.isAsMade ? `the imported pack ${project.name}` : `the changes to ${project.name}`] : [],
    ...values && tried.length ? [`the values that you are trying (${tried.join(', ')})`] : [],
  ];
  if (parts.length && !confirm(`This is only in this tab, and will be lost: ${parts.join(', and ')}. Go on?`)) throw new Declined();
}

export function followSaves(/** @type {Project} */ project) {
  project.follow(() => backend.reload(), error => {
    say(`Saves are no longer followed, because the folder cannot be read (${messageOf(error)}). Drop it here again.`, true);
  });
}

/**
 * @param {Project} project
 * @param {AbortSignal} stop
 * @param {boolean} isSameEffect If so, the view and the tried values stay.
 */
async function show(project, stop, isSameEffect = false) {
  forgetPack(isSameEffect ? model.view : undefined);
  await backend.open(project, {keepsValues: isSameEffect, stop});
  followSaves(project);
}

/**
 * The same pack again counts as a save, so that the view and the tried values stay.
 * @param {Project} project
 * @param {AbortSignal} stop
 */
async function showPack(project, stop) {
  const earlier = backend.project;
  const isSave = earlier && backend.pack && project.isLaterCopyOf(earlier);
  askToLose({values: !isSave});
  if (!isSave) return show(project, stop);
  earlier.takeFilesOf(project);
  await backend.reload();
  if (triedNames(model).length) say(`Kept the values that you were trying for \`${triedNames(model).join('`, `')}\`. Reset, under Settings, drops them.`);
}

function madeFrom(/** @type {Answered} */ answer) {
  const {path, notes} = answer.header;
  return Object.assign(new Project(path, changeIn(answer).written), {path, notes, isMade: true, isAsMade: true});
}

/**
 * @param {{files: Files, path: string, pixelSize?: number}} effect
 * @param {AbortSignal} stop
 */
async function imported({files, path, pixelSize}, stop) {
  showWelcome({isImporting: true});
  const answer = await backend.askAbout(files, 'import', {path, ...pixelSize && {pixelSize}}, stop).catch(error => {
    const mayLackFiles = files.size === 1 && !/\.(zip|cube)$/i.test(path) && !(error instanceof Outdated);
    throw mayLackFiles ? new Error(`${error.message}. The page sees only what you drop, so if it has other files, drop their folder`) : error;
  });
  const origin = answer.header.takesPixelSize ? {files, path, pixelSize: pixelSize ?? 1} : null;
  return Object.assign(madeFrom(answer), {isUnsaved: true, origin});
}

/**
 * @param {Project} among
 * @param {Openable} openable
 * @param {AbortSignal} stop
 */
async function showOpenable(among, {path, kind, id}, stop) {
  if (kind) {
    askToLose();
    return show(await imported({files: among.files, path}, stop), stop);
  }
  await showPack(Object.assign(among, {path, id}), stop);
  if (!stop.aborted) showWelcome({choices: null}); // those of a collection of effects stay, since another may be next
}

/** The pack that was open goes on, unless the new one has already taken its place. */
function resume() {
  if (backend.pack) backend.reload();
  else backend.close();
}

/**
 * @param {{among: Project, mayAdd: boolean}} dropped `mayAdd` is whether it fell on a pack that was being shown.
 * @param {Openable} openable
 * @param {AbortSignal} stop
 */
async function addOrShow({among, mayAdd}, openable, stop) {
  const {path, id} = backend.project ?? {};
  const isOpenAlready = !openable.kind && openable.path === path && (openable.id === id || !openable.id || !id);
  if (!mayAdd || isOpenAlready) return showOpenable(among, openable, stop);
  showWelcome({isShown: false});
  const wish = await askWhetherToAdd(openable.path, {mayOpen: true, mayBeLibretro: openable.kind.includes('libretro')});
  showWelcome({isShown: wish === 'open'});
  if (wish === 'open') return showOpenable(among, openable, stop);
  if (wish !== 'add') throw new Declined();
  await backend.reload(); // which makes a new revision, and it is that one that the effect is added to
  addEffect(openable.path, among.files);
}

export function cancelOpening() {
  opening.abort();
  resume();
  showWelcome({busyWith: ''});
}

/**
 * @param {string} name
 * @param {(stop: AbortSignal) => Promise<boolean | void>} work Gives false if the author has more to choose.
 */
async function open(name, work) {
  const wasShown = welcome.isShown;
  opening.abort();
  const {signal} = opening = new AbortController();
  backend.interrupt();
  showWelcome({isShown: true, busyWith: name, isImporting: false, refusal: ''});
  try {
    const isChoosing = await work(signal) === false;
    if (signal.aborted) return;
    if (isChoosing) resume();
    showWelcome({isShown: isChoosing, busyWith: ''});
  } catch (error) {
    if (signal.aborted) return;
    resume();
    if (error instanceof Declined) showWelcome({isShown: wasShown, busyWith: ''});
    else showWelcome({busyWith: '', refusal: `\`${name}\` cannot be opened: ${messageOf(error)}.`});
  }
}

/**
 * @param {string} name
 * @param {Promise<Dropped>} dropping
 */
export function openDropped(name, dropping) {
  const mayAdd = !welcome.isShown && Boolean(backend.pack) && !backend.pack?.effects;
  return open(name, async stop => {
    showWelcome({choices: null});
    const project = await Project.of(await dropping);
    if (!project.files.size) throw new Error('it is empty. Drop the folder that holds pack.json or pack.mcmeta, or start from a template');
    const answer = await backend.askAbout(project.files, 'inspect', {path: project.name}, stop);
    /** @type {Openable[]} */
    const list = answer.header.choices;
    const unpacked = changeIn(answer).written;
    const among = unpacked.size ? new Project(project.name, unpacked) : project;
    if (list.length === 1) return addOrShow({among, mayAdd}, list[0], stop);
    showWelcome({choices: {among, list, mayAdd}});
    return false;
  });
}

export function openChoice(/** @type {number} */ index) {
  const {choices} = welcome;
  return choices && open(choices.list[index].path, stop => addOrShow(choices, choices.list[index], stop));
}

export const openTemplate = (/** @type {string} */ name) => open(name, async stop => {
  askToLose();
  await show(madeFrom(await backend.askAbout(new Map(), 'template', {name}, stop)), stop);
});

/** Of a resource pack. */
export function importOpenPack() {
  const {project} = backend;
  return project && open(project.path, async stop => {
    askToLose();
    await show(await imported(project, stop), stop);
  });
}

export function importAgain(/** @type {number} */ pixelSize) {
  const {origin, isAsMade} = backend.project ?? {};
  return origin && open(origin.path, async stop => {
    askToLose({files: !isAsMade, values: false});
    await show(await imported({...origin, pixelSize}, stop), stop, true);
  });
}
