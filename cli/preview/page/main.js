// Wires the controls, and follows the pack from save to save.
import {ask} from './api.js';
import {byId, say, typed} from './dom.js';
import {listenForFiles} from './files.js';
import {showFindings, showStatus} from './panels.js';
import {pick, pickAgain} from './pixel.js';
import {control, play, redraw, repaint, view} from './player.js';
import {listen, middle, zoomBy} from './viewport.js';

/** @import {Controls, State} from './api.js' */

const sliders = /** @type {const} */ (['sun', 'rain', 'held']);
const scenes = typed('scene', HTMLSelectElement);
const sizes = typed('size', HTMLSelectElement);

function change(/** @type {Partial<Controls>} */ controls, moving = true) {
  Object.assign(view.changed, controls);
  redraw(moving);
  pickAgain();
}

function goTo(/** @type {string} */ scene) {
  scenes.value = view.scene = scene;
  view.changed = {};
  typed('time', HTMLInputElement).max = '180';
  for (const name of sliders) typed(name, HTMLInputElement).valueAsNumber = control(name);
  play(view.playingFrom !== null);
}

function markFinding(/** @type {number | null} */ index) {
  view.finding = index;
  if (view.state) showFindings(view.state, index, chooseFinding);
}

function chooseFinding(/** @type {number} */ index) {
  const witness = view.state?.findings[index].witness;
  markFinding(view.finding === index ? null : index);
  if (view.finding === null || !witness) return redraw();
  if (view.screenshot) byId('screenshot').click();
  Object.assign(view, {size: [], shown: 'final', playingFrom: null, drawn: null});
  sizes.value = '';
  goTo(witness.scene);
  const waiting = setInterval(() => { // for the size of the pass's target, in that scene
    const target = view.drawnFinding === index ? view.drawn?.passes[witness.pass] : undefined;
    if (target || view.finding !== index) clearInterval(waiting);
    if (target) pick({x: (witness.x + 0.5) / target.width, y: (witness.y + 0.5) / target.height}, witness.pass);
  }, 50);
}

function look(/** @type {number} */ right, /** @type {number} */ down) {
  const tidy = (/** @type {number} */ degrees) => Math.round(degrees * 10) / 10;
  change({yaw: tidy((control('yaw') + right) % 360), pitch: tidy(Math.min(Math.max(control('pitch') + down, -90), 90))});
}

function walk(/** @type {number} */ ahead, /** @type {number} */ right, up = 0) {
  const yaw = control('yaw') * Math.PI / 180;
  const moved = (/** @type {keyof Controls} */ axis, /** @type {number} */ by) => Math.round((control(axis) + by * 0.6) * 100) / 100;
  change({
    eyeX: moved('eyeX', -ahead * Math.sin(yaw) - right * Math.cos(yaw)), eyeY: moved('eyeY', up),
    eyeZ: moved('eyeZ', ahead * Math.cos(yaw) - right * Math.sin(yaw)),
  });
}

function setTheme(/** @type {boolean} */ light) {
  document.documentElement.dataset.theme = light ? 'light' : 'dark';
}

/** @type {Record<string, () => unknown>} */
const keys = {
  KeyW: () => walk(1, 0), KeyS: () => walk(-1, 0), KeyA: () => walk(0, -1), KeyD: () => walk(0, 1), KeyE: () => walk(0, 0, 1), KeyQ: () => walk(0, 0, -1),
  ArrowLeft: () => look(-3, 0), ArrowRight: () => look(3, 0), ArrowUp: () => look(0, -3), ArrowDown: () => look(0, 3),
  Space: () => byId('play').click(), Enter: () => pick(middle()), Escape: () => pick(null), KeyB: () => byId('compare').click(),
  '.': () => byId('step').click(), '+': () => zoomBy(2), '=': () => zoomBy(2), '-': () => zoomBy(0.5), '0': () => zoomBy(0),
};

document.addEventListener('keydown', event => {
  const onControl = event.target instanceof HTMLElement && event.target.matches('button, input, select');
  const isTheirs = event.target instanceof HTMLSelectElement || (onControl && /^(Arrow|Space|Enter)/.test(event.code));
  const act = keys[event.code] ?? keys[event.key];
  if (!act || isTheirs || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act();
});

byId('play').onclick = () => {
  pick(null);
  play(view.playingFrom === null);
};
byId('step').onclick = () => {
  play(false);
  change({time: Math.round(control('time') * 60 + 1) / 60}, false);
};
typed('time', HTMLInputElement).oninput = () => change({time: typed('time', HTMLInputElement).valueAsNumber}, view.playingFrom === null);
for (const name of sliders) byId(name).oninput = () => change({[name]: typed(name, HTMLInputElement).valueAsNumber});
scenes.onchange = () => {
  goTo(scenes.value);
  pickAgain();
};
sizes.onchange = () => {
  view.size = sizes.value ? sizes.value.split('x').map(Number) : [];
  change({}, false);
};
byId('channel').onchange = repaint;
byId('compare').onclick = () => {
  view.wipe = !view.wipe;
  byId('compare').setAttribute('aria-pressed', String(view.wipe));
  byId('wipe').hidden = !view.wipe;
  redraw();
};
byId('zoom').onclick = () => zoomBy(0);
byId('unpick').onclick = () => pick(null);
byId('theme').onclick = () => setTheme(document.documentElement.dataset.theme !== 'light');
setTheme(matchMedia('(prefers-color-scheme: light)').matches);
listen(look, pick);
listenForFiles();

function take(/** @type {State} */ state) {
  const earlier = view.state;
  if (state.revision === (earlier?.revision ?? 0)) return;
  view.state = state;
  showStatus(state);
  const wasMarking = view.finding !== null;
  markFinding(null);
  byId('viewport').classList.toggle('stale', state.stale);
  say('badge', state.stale && view.drawn ? 'Stale: this is the last picture that worked' : '');
  say('notice', view.drawn ? '' : state.drawable ? 'Drawing the first picture…' : 'Nothing to draw yet. Mend the errors under Findings, and save.');
  if (state.passes.length !== earlier?.passes.length) view.shown = 'final';
  if (!earlier) {
    scenes.append(...state.scenes.map(({name}) => new Option(name.replaceAll('_', ' '), name)));
    goTo('noon');
    play(!matchMedia('(prefers-reduced-motion: reduce)').matches);
  } else if (state.generation !== earlier.generation || wasMarking) {
    change({}, false);
  }
}

try {
  for (;;) take(await (await ask('state', {after: view.state?.revision ?? 0})).json());
} catch {
  if (view.state) view.state.drawable = false;
  Object.assign(byId('status'), {textContent: 'Stopped', className: 'error'});
  byId('viewport').classList.add('stale');
  say('notice', 'The server has stopped. Run `vpfx-lint preview` again, and open the address that it prints.');
}
