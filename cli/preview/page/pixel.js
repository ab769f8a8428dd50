// The panel of the picked pixel: its value in each pass, and its trace.
import {isCurrent, nameOf, passIndex, passesOf, trusted} from './derived.js';
import {button, byId, capital, counted, fill, input, make, needsDrawing, press, prose, showValue, write} from './dom.js';
import {change, model} from './model.js';
import {choiceOfPass, pickPixel, pickedPixel, tracePass, unpick} from './picking.js';

/** @import {Pack, Picked, Trace} from './api.js' */
/** @import {Answer} from './model.js' */

const refusalOf = (/** @type {Answer<unknown> | null} */ answer) => answer ? [make('p', 'error', ...prose(`${capital(answer.refusal)}.`))] : [];

function valueRows(/** @type {Answer<Picked[]> | null} */ answer) {
  if (!answer?.value) return refusalOf(answer);
  return answer.value.map(({x, y, colour}, index) => {
    const {key, name} = answer.revision.passes[index];
    const swatch = make('span', 'swatch');
    swatch.style.background = `rgb(${colour.slice(0, 3).join(' ')})`;
    const choose = () => passIndex(model, {key, name}) >= 0 && tracePass(choiceOfPass(passIndex(model, {key, name})));
    const levels = colour.map(level => String(level).padStart(4)).join('');
    const row = button(key, 'value', choose, swatch, make('span', 'name', name), make('span', 'number', levels));
    row.title = `${name} at its pixel ${x},${y}: red, green, blue and alpha`;
    return row;
  });
}

function traceRows(/** @type {Answer<Trace> | null} */ answer) {
  const trace = answer?.value;
  if (!trace) return refusalOf(answer);
  const rows = trace.lines.flatMap((line, at) => {
    const heading = line.file === trace.lines[at - 1]?.file ? [] : [make('div', 'quiet', line.file)];
    if (line.folded_turns) return [...heading, make('div', 'line quiet', '', make('p', '', `… ${counted(line.folded_turns, 'more turn')} …`))];
    const values = line.values.map(value => make('div', value.undefined ? 'warning' : 'note', value.text ? `${value.name} = ${value.text}` : value.name));
    const faults = line.faults.map(fault => {
      const origin = fault.pass === trace.pass ? '' : ` (in pass \`${fault.pass}\`)`;
      return make('p', 'warning fault', ...prose(`${fault.code}: ${fault.message}${origin}`));
    });
    return [...heading, make('div', 'line', make('span', 'quiet', String(line.line)), make('span', '', line.source), make('div', '', ...values), ...faults)];
  });
  const ending = trace.stored ? `Stored ${trace.stored.join(' ')}` : capital(trace.ending);
  return [...rows, make('p', 'quiet', `${ending} on the built-in device, after ${counted(trace.steps, 'instruction')} and ${counted(trace.reads, 'texture read')}.`)];
}

function headingOf(/** @type {Pack} */ pack) {
  if (model.view.playingFrom !== null) return 'Pause to trace it.';
  if (!pack.drawn) return 'Nothing can be traced until the pack can be drawn.';
  if (!model.trace || !isCurrent(model, 'trace')) return 'Tracing…';
  const of = `\`${passesOf(model)[Number(model.trace.query.pass)].name}\` in ${nameOf(model.trace.revision)}`;
  return pack.stale ? `Stale: ${of}, not what you saved last.` : `${of}.`;
}

export function drawPixel(/** @type {Pack} */ pack) {
  const {pick, tab} = model.view;
  byId('no-pixel').hidden = Boolean(pick);
  byId('pixel').hidden = !pick;
  if (!pick || tab !== 'pixel') return;
  const pixel = pickedPixel(model);
  showValue(input('pixel-x'), pixel?.x ?? '');
  showValue(input('pixel-y'), pixel?.y ?? '');
  write('trace-of', headingOf(pack));
  byId('trace-of').className = pack.stale ? 'warning' : 'quiet';

  const [values, trace] = [trusted(model, model.values), trusted(model, model.trace)];
  fill(byId('values'), [values], () => valueRows(values));
  byId('values').setAttribute('aria-busy', String(!isCurrent(model, 'values')));
  const traced = passesOf(model)[passIndex(model, pick.pass)]?.key;
  for (const row of byId('values').querySelectorAll('button')) {
    press(row, row.dataset.key === traced);
    if (needsDrawing(row, [traced]) && row.dataset.key === traced) row.scrollIntoView({block: 'nearest'});
  }
  if (fill(byId('trace'), [trace], () => traceRows(trace))) byId('trace').querySelector('.fault')?.parentElement?.scrollIntoView({block: 'nearest'});
  byId('trace').setAttribute('aria-busy', String(!isCurrent(model, 'trace')));
}

export function listenToPixel() {
  for (const axis of /** @type {const} */ (['x', 'y'])) {
    const box = input(`pixel-${axis}`);
    box.onchange = () => box.value ? pickPixel({[axis]: box.valueAsNumber}) : change({});
  }
  byId('unpick').onclick = unpick;
}
