// The strip of inputs and passes.
import {inputNames, isCurrent, passIndex, passesOf, trusted} from './derived.js';
import {button, byId, fill, make, paint, press} from './dom.js';
import {changeView, model} from './model.js';
import {choiceOfPass, tracePass} from './picking.js';

/** @import {Frame} from './api.js' */

/**
 * @param {string} key
 * @param {ImageData | undefined} image
 * @param {string[]} lines
 * @param {() => void} choose
 */
function tileOf(key, image, lines, choose) {
  const small = make('canvas', '');
  return button(key, 'tile', choose, image ? paint(small, image) : small, ...lines.map((line, row) => make('span', row ? 'quiet' : '', line)));
}

/**
 * @param {string} key
 * @param {Frame | null | undefined} frame
 */
function inputTile(key, frame) {
  const name = inputNames.get(key) ?? key;
  return tileOf(key, frame?.pictures.get(key), [name, key === 'depth' ? 'input; near is bright' : 'input'], () => changeView({shown: {key, name}}));
}

/** The list is that of the pack now. Each picture in it is of the same pass, though it may be a moment old. */
function tiles() {
  const strip = trusted(model, model.strip);
  const frame = strip?.value;
  const passTiles = passesOf(model).map((pass, index) => {
    const drawnAt = strip?.revision.passes.findIndex(one => one.key === pass.key) ?? -1;
    const cost = frame?.passes[drawnAt];
    const time = cost && !strip?.query.shrink ? `${cost.ms < 0 ? '?' : cost.ms.toFixed(1)} ms, ` : '';
    const lines = [pass.name, cost ? `${time}${cost.width}×${cost.height}` : '…', `← ${pass.reads.map(id => id.replace(/.*:/, '')).join(', ')}`];
    const tile = tileOf(pass.key, frame?.pictures.get(String(drawnAt)), lines, () => {
      changeView({shown: choiceOfPass(index)});
      tracePass(choiceOfPass(index));
    });
    tile.title = `${pass.name} reads ${pass.reads.join(', ') || 'nothing'}, and writes ${pass.output}`;
    tile.hidden = pass.isSwitchedOff;
    return tile;
  });
  return [...(model.pack?.drawn?.inputs ?? []).map(key => inputTile(key, frame)), ...passTiles];
}

export function drawPasses() {
  const strip = byId('strip');
  fill(strip, [model.strip, model.pack?.drawn?.number], tiles);
  strip.setAttribute('aria-busy', String(!isCurrent(model, 'strip')));
  const chosen = model.view.shown?.key ?? passesOf(model)[passIndex(model, null)]?.key;
  for (const tile of strip.querySelectorAll('button')) press(tile, tile.dataset.key === chosen);
}
