// The lists round the picture: findings, the strip, and a pixel's values and trace.
import {byId, make, paint, prose} from './dom.js';

/** @import {Drawn, Finding, Pass, State, Trace} from './api.js' */

/**
 * @param {HTMLButtonElement} button
 * @param {boolean} pressed
 * @param {() => void} act
 */
function choice(button, pressed, act) {
  button.setAttribute('aria-pressed', String(pressed));
  button.onclick = act;
  return button;
}

/** @param {State} state */
export function showStatus(state) {
  const severities = ['error', 'warning', 'note'];
  const counts = severities.map(severity => state.findings.filter(found => found.severity === severity).length);
  const parts = severities.flatMap((name, at) => counts[at] ? [`${counts[at]} ${name}${counts[at] > 1 ? 's' : ''}`] : []);
  byId('status').textContent = state.problem ? 'Cannot be drawn' : parts.join(', ') || (state.checking ? 'Checking…' : 'No problems');
  byId('status').className = state.problem ? 'error' : severities[counts.findIndex(Boolean)] ?? (state.checking ? 'quiet' : 'good');
  byId('name').textContent = state.name;
  byId('device').textContent = state.device === 'builtin' ? 'built-in device' : state.device;
  document.title = `${state.stale ? '(stale) ' : ''}${state.name}: vpfx-lint preview`;
}

/**
 * @param {State} state
 * @param {number | null} chosen
 * @param {(index: number) => void} choose
 */
export function showFindings(state, chosen, choose) {
  const cards = state.findings.map((found, index) => {
    const [before, marked, after] = found.snippet;
    const card = make('div', 'finding', make('strong', found.severity, `${found.code} `), ...prose(found.message), make('p', 'quiet number', found.place));
    if (before || marked) card.append(make('div', 'snippet', before.trimStart(), make('mark', '', marked), after));
    card.append(make('p', '', ...prose(found.help[0].toUpperCase() + found.help.slice(1))));
    if (found.witness) {
      card.append(make('p', 'quiet', ...prose(`Seen ${found.witness.text}`)),
        choice(make('button', '', chosen === index ? 'Hide its pixels' : 'Show its pixels'), chosen === index, () => choose(index)));
    }
    return card;
  });
  if (state.problem) cards.unshift(make('div', 'finding error', ...prose(`This pack cannot be drawn: ${state.problem}`)));
  byId('findings').replaceChildren(...cards, ...cards.length && !state.checking ? [] : [make('p', 'quiet', state.checking ? 'Running every pass in every scene…' : 'None, in any scene.')]);
}

/**
 * Tiles are kept from one call to the next, so that the keyboard keeps its place.
 * @param {Drawn} drawn
 * @param {Pass[]} passes
 * @param {(name: string) => void} choose
 */
export function showStrip(drawn, passes, choose) {
  /** @type {Record<string, string[]>} */
  const inputs = {before: ['scene', 'input'], depth: ['depth', 'input; near is bright'], shadow: ['shadow map', 'input']};
  const strip = byId('strip');
  [...drawn.pictures].forEach(([name, image], at) => {
    const pass = passes[Number(name)];
    const cost = drawn.passes[Number(name)];
    const lines = pass ? [pass.name, `${cost.ms < 0 ? '?' : cost.ms.toFixed(1)} ms, ${cost.width}×${cost.height}`,
      `← ${pass.reads.map(id => id.replace(/.*:/, '')).join(', ')}`] : inputs[name] ?? [];
    const kept = strip.children[at];
    const tile = kept instanceof HTMLButtonElement ? kept : strip.appendChild(make('button', 'tile'));
    const small = tile.querySelector('canvas') ?? make('canvas', '');
    paint(small, image);
    tile.replaceChildren(small, ...lines.map((line, row) => make('span', row ? 'quiet' : '', line)));
    tile.title = pass ? `${pass.name} reads ${pass.reads.join(', ')}, and writes ${pass.output}` : '';
    tile.dataset.name = name;
    tile.onclick = () => choose(name);
  });
  while (strip.children.length > drawn.pictures.size) strip.lastChild?.remove();
}

export function pressTile(/** @type {string} */ name) {
  for (const tile of byId('strip').querySelectorAll('button')) tile.setAttribute('aria-pressed', String(tile.dataset.name === name));
}

/**
 * @param {number[][]} values
 * @param {Pass[]} passes
 * @param {number} traced
 * @param {(index: number) => void} choose
 */
export function showValues(values, passes, traced, choose) {
  byId('values').replaceChildren(...values.map((value, index) => {
    const swatch = make('span', 'swatch');
    swatch.style.background = `rgb(${value.slice(0, 3).join(' ')})`;
    const numbers = make('span', 'number', value.map(level => String(level).padStart(4)).join(''));
    return choice(make('button', 'value', swatch, passes[index]?.name ?? '', numbers), index === traced, () => choose(index));
  }));
}

/** @param {Trace} trace */
export function showTrace(trace) {
  const rows = trace.lines.flatMap((line, at) => {
    const heading = line.file === trace.lines[at - 1]?.file ? [] : [make('div', 'quiet', line.file)];
    if (line.folded_turns) return [...heading, make('div', 'line quiet', '', make('p', '', `… ${line.folded_turns} more turns …`))];
    const values = line.values.map(value => make('div', value.undefined ? 'warning' : 'note', value.text ? `${value.name} = ${value.text}` : value.name));
    const faults = line.faults.map(fault => {
      const origin = fault.pass === trace.pass ? '' : ` (in pass \`${fault.pass}\`)`;
      return make('p', 'warning fault', ...prose(`${fault.code}: ${fault.message}${origin}`));
    });
    return [...heading, make('div', 'line', make('span', 'quiet', String(line.line)), make('span', '', line.source), make('div', '', ...values), ...faults)];
  });
  byId('trace').replaceChildren(...rows, make('p', 'quiet', `${trace.ending}; instructions: ${trace.steps}, texture reads: ${trace.reads}`));
  byId('trace').querySelector('.fault')?.scrollIntoView({block: 'nearest'});
}
