// What leaves the page: the zip, a picture, a clip, a scene file and a command.
import {PartlySaved, backend, describe, draw, messageOf, zipForGame} from './api.js';
import {recordClip} from './clip.js';
import {isSame, nameOf, stillQuery} from './derived.js';
import {byId, capital, download, make, paint, typed, write} from './dom.js';
import {change, model, nextChange, say} from './model.js';
import {play} from './moving.js';

/** @type {Set<string>} */
const underWay = new Set();

/**
 * Does nothing while the same thing is still being done.
 * @param {string} failure How the message begins if it fails.
 * @param {() => Promise<string>} act Gives what to say when it is done.
 */
export async function attempt(failure, act) {
  if (underWay.has(failure)) return;
  underWay.add(failure);
  try {
    say(await act());
  } catch (error) {
    say(`${error instanceof PartlySaved ? 'Only a part was written' : failure}: ${messageOf(error)}.`, true);
  } finally {
    underWay.delete(failure);
  }
}

/** The pack, once it has caught up with the last save and the last move of a slider, and if need be has all its findings. */
export async function settled(needsFindings = false) {
  const isBehind = () => !model.pack || model.retune || model.pack.reading || model.pack.awaitsCheck || (needsFindings && model.pack.checking);
  while (!model.isStopped && isBehind()) await nextChange();
  if (model.isStopped || !model.pack) throw new Error('the server has stopped. Run `vpfx-lint preview` again');
  return model.pack;
}

/** Pauses, so that whatever is saved or copied next is of the same moment. */
async function still() {
  play(false);
  const {drawn, stale} = await settled();
  if (!drawn) throw new Error('there is no picture. Mend the errors first');
  return {query: stillQuery(model), revision: drawn, caution: stale ? ` It is of ${nameOf(drawn)}, since the newest cannot be drawn.` : ''};
}

/** Safari does, unless it has been told not to. Other browsers name it too, and then themselves. */
const unpacksDownloads = () => /Safari/.test(navigator.userAgent) && !/Chrom|Android/.test(navigator.userAgent);

export const zipQuery = (/** @type {import('./api.js').Revision} */ {number}) => ({revision: number, ...unpacksDownloads() && {wrapped: 1}});

/** @param {{name: string, download: string}} zip */
export function whereItIs({name, download: outer}) {
  return outer === name ? [] : [`Safari unpacks downloads, so it is inside \`${outer.replace(/\.zip$/, '')}\`: open that, but not the zip in it.`];
}

async function saveZip() {
  say('Checking the pack…');
  const {newest} = await settled(true);
  const made = await zipForGame(zipQuery(newest));
  download(made.zip, made.download);
  return [
    `Downloaded \`${made.name}\`${newest.isTuned ? ', with the values that you are trying' : ''}.`,
    ...whereItIs(made),
    ...made.remarks.map(remark => `${capital(remark)}.`),
    made.howToPlay,
    'The Save panel says where that folder is.',
  ].join(' ');
}

async function savePicture() {
  say('Drawing the full picture…');
  const {query, caution} = await still();
  const {channel, isWiping, finding} = model.view;
  const image = (await draw(query)).pictures.get(query.show);
  /** @type {Blob | null | undefined} */
  const png = image && await new Promise(resolve => paint(make('canvas', ''), image, channel).toBlob(resolve));
  if (!png) throw new Error('the browser could not make a PNG of it. Choose a smaller size under Scene');
  download(png, 'preview.png');
  return `Saved a PNG of ${image.width}×${image.height}${isWiping || finding ? ', without the wipe or stripes' : ''}.${caution}`;
}

async function saveClip() {
  const {query, caution} = await still();
  const stop = new AbortController();
  change({clip: {share: 0, stop}});
  try {
    const {video, width, height} = await recordClip(model, query, stop.signal, share => change({clip: {share, stop}}));
    download(video, 'clip.webm');
    return `Saved a clip of the final picture, at ${width}×${height}.${caution}`;
  } catch (error) {
    if (stop.signal.aborted) return 'Stopped. No clip was saved.';
    throw error;
  } finally {
    change({clip: null});
  }
}

async function saveScene() {
  const {query} = await still();
  download(new Blob([(await describe(query)).file], {type: 'application/toml'}), 'view.toml');
  if (backend.isInBrowser) return 'Saved `view.toml`. The vpfx-lint that you download can draw and check a pack in this scene.';
  return 'Saved `view.toml`. Give it to `--scene`, when you render, trace or lint.';
}

async function copyCommand() {
  const {query, revision, caution} = await still();
  const {command} = await describe(query);
  change({command: {query, revision, value: command, refusal: ''}});
  const isCopied = await navigator.clipboard.writeText(command).then(() => true, () => false);
  return [
    isCopied ? 'Copied.' : 'The browser did not allow copying, so select the command below.',
    'Run it where you started the preview.',
    query.input ? `Put ${query.input} there, or give its path.` : '',
    'run' in query ? 'It warms up on this view, so its earlier frames are not the ones that you played.' : '',
    caution ? 'It draws nothing until the errors are mended.' : '',
  ].join(' ').trim();
}

export function drawSaving(/** @type {import('./api.js').Pack} */ {effects}) {
  byId('packs-folder').textContent = effects ? 'resourcepacks' : 'shaderpacks';
  byId('mod-keys').hidden = Boolean(effects);
  write('how-to-play', effects?.howToPlay ?? '');
  const {clip, command} = model;
  byId('save-clip').textContent = clip ? 'Stop the clip' : 'Save a clip';
  byId('recording').hidden = !clip;
  typed('recorded', HTMLProgressElement).value = clip?.share ?? 0;
  const text = command && isSame(command.query, stillQuery(model)) ? command.value : '';
  byId('command').hidden = !text;
  if (byId('command').textContent !== text) byId('command').textContent = text;
}

export function listenToSaving() {
  byId('zip').onclick = () => attempt('No zip was made', saveZip);
  byId('save').onclick = () => attempt('No picture was saved', savePicture);
  byId('save-clip').onclick = () => model.clip ? model.clip.stop.abort() : attempt('No clip was saved', saveClip);
  byId('save-scene').onclick = () => attempt('No scene was saved', saveScene);
  byId('copy').onclick = () => attempt('Nothing was copied', copyCommand);
}
