// The clock, and the panel of the scene and the screenshot.
import {backend, mostUploadBytes, upload} from './api.js';
import {offerToAdd} from './appending.js';
import {control, sceneOf, screenSize} from './derived.js';
import {byId, fill, input, select, showValue, typed, write} from './dom.js';
import {change, model} from './model.js';
import {changeWorld, chooseScene, keepMoving, move, ownControls, play, playOrPause, resetScene, setClock, stepClock} from './moving.js';
import {startAfresh} from './playback.js';
import {attempt} from './saving.js';

/** @import {Pack} from './api.js' */

const sliders = /** @type {const} */ (['sun', 'rain', 'held']);
const secondsOnSlider = 180;

/** The sun rises at 0, which is six in the morning. */
function hourOf(/** @type {number} */ sunAngle) {
  const minutes = Math.round((sunAngle * 24 + 6) * 60) % (24 * 60);
  return [Math.floor(minutes / 60), minutes % 60].map(part => String(part).padStart(2, '0')).join(':');
}

function drawClock() {
  const time = control(model, 'time');
  const start = Math.max(Math.ceil(time / secondsOnSlider) - 1, 0) * secondsOnSlider;
  // The slider covers the stretch that the time is in, and its left end must not lead into the stretch before.
  Object.assign(input('time'), {min: start && start + 0.01, max: start + secondsOnSlider});
  showValue(input('time'), time);
  showValue(input('clock'), time.toFixed(3));
  byId('play').textContent = model.view.playingFrom === null ? 'Play' : 'Pause';
  byId('afresh').hidden = !model.pack?.drawn?.readsEarlierFrames;
}

function screenshotWords() {
  const {screenshot} = model.view.world;
  if (!screenshot) return '';
  const {width, height} = screenSize(model);
  const scaled = width === screenshot.width ? '' : `, scaled down to ${width}×${height}; choose a larger size for more`;
  return `${screenshot.name} is ${screenshot.width}×${screenshot.height}${scaled}. It has no depth or shadows, so those are the built-in world's.`;
}

export function drawScene(/** @type {Pack} */ {scenes}) {
  const {scene, size, screenshot} = model.view.world;
  drawClock();
  fill(select('scene'), [], () => scenes.map(({name, width, height}) => {
    return new Option(name.replaceAll('_', ' ') + (width === scenes[0].width ? '' : ` (${width}×${height})`), name);
  }));
  showValue(select('scene'), scene);
  showValue(select('size'), size ? `${size.width}x${size.height}` : '');
  for (const name of sliders) {
    const value = control(model, name);
    showValue(input(name), value);
    byId(`${name}-value`).textContent = name === 'sun' ? `${value.toFixed(3)}, ${hourOf(value)}` : value.toFixed(2);
  }
  write('own-controls', ownControls(model) && `Your ${ownControls(model)}`);
  typed('reset-scene', HTMLButtonElement).disabled = !ownControls(model) && control(model, 'time') === sceneOf(model)?.time;
  byId('screenshot').textContent = screenshot ? 'Back to the world' : 'Use a screenshot…';
  write('screenshot-is', screenshotWords());
  byId('camera-help').hidden = Boolean(screenshot);
}

const useScreenshot = (/** @type {File | undefined} */ file) => file && attempt(`${file.name} cannot be used`, async () => {
  if (file.size > mostUploadBytes) throw new Error('it is over 32 MB. Scale it down');
  changeWorld({screenshot: {...await upload(file), name: file.name}});
  return screenshotWords();
});

function listenToClock() {
  byId('play').onclick = playOrPause;
  byId('step').onclick = () => stepClock(1);
  byId('step-back').onclick = () => stepClock(-1);
  byId('afresh').onclick = startAfresh;
  input('time').oninput = () => {
    const seconds = input('time').valueAsNumber;
    keepMoving('world');
    setClock(seconds);
  };
  input('clock').onfocus = () => play(false);
  input('clock').onchange = () => input('clock').value ? setClock(input('clock').valueAsNumber) : change({});
}

export function listenToScene() {
  listenToClock();
  for (const name of sliders) input(name).oninput = () => move({[name]: input(name).valueAsNumber});
  select('scene').onchange = () => chooseScene(select('scene').value);
  select('size').onchange = () => {
    const [width, height] = select('size').value.split('x').map(Number);
    changeWorld({size: height ? {width, height} : null});
  };
  byId('reset-scene').onclick = resetScene;
  byId('screenshot').onclick = () => model.view.world.screenshot ? changeWorld({screenshot: null}) : input('file').click();
  input('file').onchange = () => useScreenshot(input('file').files?.[0])?.then(() => input('file').value = '');
  document.ondragover = event => event.preventDefault();
  document.ondrop = event => {
    event.preventDefault();
    const drop = event.dataTransfer;
    if (!drop?.files.length || backend.takeDrop(drop)) return;
    if (drop.files[0].type.startsWith('image/')) useScreenshot(drop.files[0]);
    else offerToAdd(drop);
  };
}
