// What goes into and out of the page as a file.
import {ask} from './api.js';
import {byId, download, say, typed} from './dom.js';
import {redraw, stillQuery, view} from './player.js';
import {canvas} from './viewport.js';

const mostUploadBytes = 32 << 20;

/** @param {() => Promise<string>} act Gives what to say when it is done. */
async function telling(act) {
  say('said', await act().catch(error => `That did not work: ${error.message}.`));
}

function useScreenshot(/** @type {boolean} */ on, /** @type {number[]} */ size) {
  view.screenshot = on;
  view.size = size;
  typed('size', HTMLSelectElement).value = '';
  byId('screenshot').textContent = on ? 'Back to the world' : 'Use a screenshot…';
  redraw();
}

async function upload(/** @type {File} */ file) {
  if (file.size > mostUploadBytes) throw new Error('the screenshot is over 32 MB. Scale it down');
  const {width, height} = await (await ask('screenshot', {}, {method: 'POST', body: await file.arrayBuffer()})).json();
  const scale = Math.min(1, 1920 / Math.max(width, height));
  useScreenshot(true, [width, height].map(side => Math.ceil(side * scale)));
  return 'A screenshot has no depth or shadows, so those are still the built-in world\'s.';
}

export function listenForFiles() {
  const chooser = typed('file', HTMLInputElement);
  const take = (/** @type {File | undefined} */ file) => file && telling(() => upload(file));
  byId('screenshot').onclick = () => view.screenshot ? useScreenshot(false, []) : chooser.click();
  chooser.onchange = () => take(chooser.files?.[0])?.then(() => chooser.value = '');
  document.ondragover = event => event.preventDefault();
  document.ondrop = event => {
    event.preventDefault();
    take(event.dataTransfer?.files[0]);
  };
  byId('save').onclick = () => canvas.toBlob(blob => blob && download(blob, 'preview.png'));
  const scene = async () => (await ask('scene', stillQuery())).json();
  byId('keep').onclick = () => telling(async () => {
    download(new Blob([(await scene()).file], {type: 'application/toml'}), 'view.toml');
    return 'Saved `view.toml`. Give it to `--scene`.';
  });
  byId('copy').onclick = () => telling(async () => {
    const {command, needsFile} = await scene();
    const done = await navigator.clipboard.writeText(command).then(() => 'Copied', () => 'The command is');
    return `${done} \`${command}\`${needsFile ? '. "Save scene" makes view.toml.' : ''}`;
  });
}
