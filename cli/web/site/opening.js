// What the author does to open a pack: a drop, a choice of files, or a template.
import {Outdated} from './api.js';
import {Desk, changeIn} from './desk.js';
import {change, forgetPack, model, say} from './model.js';
import {Project} from './project.js';

/** @import {Answered} from './api.js' */
/** @import {Files} from './engine.js' */
/** @import {Dropped} from './reading.js' */

/** @typedef {{path: string, kind: string}} Openable A pack has no kind. */

export const desk = new Desk();

/** What the first screen shows. */
export const welcome = {
  isShown: true,
  busyWith: '',
  refusal: '',
  /** @type {{among: Project, list: Openable[]} | null} */
  choices: null,
};

/** Rises with each thing that is opened, so that an earlier one can step aside. */
let attempts = 0;

export function showWelcome(/** @type {Partial<typeof welcome>} */ parts) {
  Object.assign(welcome, parts);
  change({});
}

export const hasUnsavedWork = () => Boolean(desk.project?.isUnsaved || model.pack?.tuning?.settings.some(setting => setting.isTried));

export function followSaves(/** @type {Project} */ project) {
  project.follow(() => desk.reload(), error => {
    say(`Saves are no longer followed, because the folder cannot be read (${error instanceof Error ? error.message : error}). Drop it here again.`, true);
  });
}

/** The same pack again counts as a save, so that the view and the tried values stay. */
async function take(/** @type {Project} */ project) {
  const earlier = desk.project;
  if (earlier && desk.pack && earlier.path === project.path && !earlier.isMade && !project.isMade && !earlier.folder && !project.folder) {
    Object.assign(earlier, {files: project.files, isUnsaved: false});
    return desk.reload();
  }
  if (earlier) earlier.folder = null;
  forgetPack();
  await desk.open(project);
  followSaves(project);
}

function madeFrom(/** @type {Answered} */ answer) {
  const {path, notes} = answer.header;
  return Object.assign(new Project(path, changeIn(answer).written), {path, notes, isMade: true, isAsMade: true});
}

/**
 * @param {Files} files
 * @param {string} path
 * @param {number} [pixelSize]
 */
async function imported(files, path, pixelSize) {
  const answer = await desk.askAbout(files, 'import', {path, ...pixelSize && {pixelSize}}).catch(error => {
    const mayLackFiles = files.size === 1 && !/\.(zip|cube)$/i.test(path);
    throw mayLackFiles ? new Error(`${error.message}. The page sees only what you drop, so if it has other files, drop their folder`) : error;
  });
  const origin = answer.header.takesPixelSize ? {files, path, pixelSize: pixelSize ?? 1} : null;
  return Object.assign(madeFrom(answer), {isUnsaved: true, origin});
}

/**
 * @param {Project} project
 * @param {Openable} openable
 */
const projectFor = async (project, {path, kind}) => kind ? imported(project.files, path) : Object.assign(project, {path});

/**
 * If it fails, the pack that was open stays.
 * @param {string} name
 * @param {() => Promise<Project | null>} prepare Gives null if the author has more to choose.
 */
async function open(name, prepare) {
  if (desk.project?.isUnsaved && !desk.project.isAsMade && !confirm(`The changes to ${desk.project.name} are only in this tab, and will be lost. Go on?`)) return;
  const attempt = ++attempts;
  desk.interrupt();
  showWelcome({isShown: true, busyWith: name, refusal: ''});
  try {
    const project = await prepare();
    if (attempt !== attempts) return;
    await (project ? take(project) : desk.reload());
    const choices = project && !project.isMade ? null : welcome.choices; // another effect of a collection may be next
    if (attempt === attempts) showWelcome({isShown: !project, busyWith: '', choices});
  } catch (error) {
    if (attempt !== attempts || error instanceof Outdated) return;
    if (desk.pack) desk.reload();
    showWelcome({busyWith: '', refusal: `\`${name}\` cannot be opened: ${error instanceof Error ? error.message : error}.`});
  }
}

/**
 * @param {string} name
 * @param {Promise<Dropped>} dropping
 */
export function openDropped(name, dropping) {
  dropping.catch(() => {}); // if the author thinks again, nobody waits for it
  return open(name, async () => {
    showWelcome({choices: null});
    const project = await Project.of(await dropping);
    if (!project.files.size) throw new Error('it is empty. Drop the folder that holds pack.json, or start from a template');
    /** @type {Openable[]} */
    const list = (await desk.askAbout(project.files, 'inspect', {path: project.name})).header;
    if (list.length === 1) return projectFor(project, list[0]);
    showWelcome({choices: {among: project, list}});
    return null;
  });
}

export function openChoice(/** @type {number} */ index) {
  const {choices} = welcome;
  return choices && open(choices.list[index].path, () => projectFor(choices.among, choices.list[index]));
}

export const openTemplate = (/** @type {string} */ name) => open(name, async () => madeFrom(await desk.askAbout(new Map(), 'template', {name})));

export function importAgain(/** @type {number} */ pixelSize) {
  const origin = desk.project?.origin;
  return origin && open(origin.path, () => imported(origin.files, origin.path, pixelSize));
}
