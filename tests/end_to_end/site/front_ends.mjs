// The terminal, the editor, the preview and the site give the same findings, the same fixes and the same verdict on shipping.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {readFileSync} from 'node:fs';
import {test} from 'node:test';
import {Pack, preview} from '../page/preview.mjs';
import {lint, openSite} from './tab.mjs';

const tint = 'shaders/tint.fsh';
const graph = 'post_effect/main.json';
const zipName = 'demo-1.0.0.zip';
const withConfig = (pack, text) => pack.write('vpfx-lint.toml', text);
const warmed = (...parts) => new Pack().setWarmth(...parts);

/** Each has the findings of one `file`, with their fixes; what the safe fixes put into it, if anything; and the code that stops its zip, if any. */
const cases = {
  'a clean pack': {make: () => new Pack(), findings: []},
  'a safe fix': {make: () => warmed('1.0 - pow(uv.x - 0.5, 2.0)'), findings: ['U103 warning safe'], fixedTo: 'pow(abs('},
  'an unsafe fix': {make: () => warmed('sqrt(uv.x - 0.5)'), findings: ['U103 warning unsafe']},
  'a fix that only running the passes shows to change the picture': {
    make: () => warmed('0.5; add(warmth)', 'void add(out float x) { x += 0.1; }'), findings: ['U101 warning unsafe'],
  },
  'a fix that is wrong for another value': {
    make: () => warmed('smoothstep(START, 0.5, uv.x)', '#define START 0.8 // [0.2 0.8]'), findings: ['U104 warning none'],
  },
  'an error with a safe fix': {make: () => warmed('0.9\n    float other = 1.0'), findings: ['S101 error safe'], fixedTo: '0.9;', stoppedBy: 'S101'},
  'a guess that would leave an error': {make: () => warmed('shades', 'const mat2 shade = mat2(1.0);'), findings: ['S101 error none'], stoppedBy: 'S101'},
  'an invalid target id': {
    make: () => new Pack().write(graph, new Pack().read(graph).replaceAll('demo:half', 'Half')),
    file: graph, findings: ['G007 error unsafe'], stoppedBy: 'G007',
  },
  'an endless loop that is ignored': {
    make: () => withConfig(warmed('0.0; while (warmth < 0.5) warmth += floor(uv.x * 2.0)'), 'ignore = ["U108", "U110"]'), findings: [], stoppedBy: 'U108',
  },
  'a counter that runs away': {make: () => warmed('0.9; for (int i = 0; i < 9; i--) warmth *= 0.9'), findings: ['U110 warning none'], stoppedBy: 'U110'},
  'a variant with an error': {
    make: () => withConfig(warmed('0.9;\n#if STEPS == 2\nwarmth = absent;\n#endif\nwarmth *= 1.0', '#define STEPS 1 // [1 2]'), '[variants.high]\nSTEPS = 2'),
    findings: ['S101 error none'], stoppedBy: 'S101',
  },
  'a warning that the config does not allow': {
    make: () => withConfig(warmed('sqrt(uv.x - 0.5)'), 'fail-on = "warning"'), findings: ['U103 warning unsafe'], stoppedBy: 'U103',
  },
};

const folderOf = pack => `${pack.folder}/my pack`;
const kindOf = isSafe => ({true: 'safe', false: 'unsafe'})[isSafe] ?? 'none';
const shipped = (refusal, zip) => refusal ? {stoppedBy: /[A-Z]\d{3}/.exec(refusal)[0]} : {zip: zip().toString('base64')};

function askTerminal(pack, file) {
  const [{diagnostics}] = JSON.parse(lint(folderOf(pack), '--format', 'json').stdout).packs;
  const findings = diagnostics.map(({code, severity, line, fix}) => ({code, severity, line, fix: kindOf(fix?.safe)}));
  const packed = lint('pack', folderOf(pack), '--output', `${pack.folder}/${zipName}`);
  const shipping = shipped(packed.status && packed.stderr, () => readFileSync(`${pack.folder}/${zipName}`));
  lint(folderOf(pack), '--fix');
  return {findings, fixed: pack.read(file), shipping};
}

function askEditor(pack, file, codes) {
  const {root} = process.env;
  const words = ['-B', `${root}/tests/end_to_end/site/ask_editor.py`, folderOf(pack), file, ...codes];
  const {findings, fixed, refusal} = JSON.parse(execFileSync('python3', words, {env: {...process.env, PYTHONPATH: `${root}/scripts`}}));
  return {findings, fixed, shipping: shipped(refusal, () => readFileSync(`${folderOf(pack)}/${zipName}`))};
}

async function askPage(tab, readFile) {
  const {page} = tab;
  const shown = (await tab.checked()).findings;
  const findings = shown.map(({code, severity, place, fix}) => ({code, severity, line: Number(place.split(':')[1]), fix: kindOf(fix?.isSafe)}));
  let download;
  page.on('download', file => download = file.path());
  await page.click('#zip');
  await tab.sees('#message', /Downloaded|No zip was made/);
  const message = await page.textContent('#message');
  const isRefused = message.includes('No zip was made');
  await tab.until('the download', () => isRefused || download);
  const path = await download;
  if (shown.some(found => found.fix?.isSafe)) {
    await page.click('.safe-fixes');
    await tab.sees('#message', 'Fixed');
  }
  return {findings, fixed: await readFile(), shipping: shipped(isRefused && message, () => readFileSync(path))};
}

async function askPreview(context, pack, file) {
  const {tab} = await preview(context, pack, {device: 'builtin', isDrawn: false});
  return askPage(tab, () => pack.read(file));
}

async function askSite(context, pack, file) {
  const {tab} = await openSite(context, {keepsFolders: false});
  await tab.open(folderOf(pack));
  return askPage(tab, () => tab.fileInTab(`my pack/${file}`));
}

for (const [name, {make, file = tint, findings, fixedTo, stoppedBy}] of Object.entries(cases)) {
  test(`all four front ends agree on ${name}`, async context => {
    const terminal = askTerminal(make(), file);
    assert.deepEqual(terminal.findings.map(({code, severity, fix}) => `${code} ${severity} ${fix}`), findings);
    assert(fixedTo ? terminal.fixed.includes(fixedTo) : terminal.fixed === make().read(file));
    assert.equal(terminal.shipping.stoppedBy, stoppedBy);

    assert.deepEqual(askEditor(make(), file, terminal.findings.map(({code}) => code)), terminal, 'the editor differs');
    assert.deepEqual(await askPreview(context, make(), file), terminal, 'the preview differs');
    assert.deepEqual(await askSite(context, make(), file), terminal, 'the site differs');
  });
}
