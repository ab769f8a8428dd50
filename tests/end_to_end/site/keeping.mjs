// Nothing that an author made vanishes without a warning, and what they take away is what they saw.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {mkdirSync, writeFileSync} from 'node:fs';
import {test} from 'node:test';
import {Pack} from '../page/preview.mjs';
import {drop} from './site.mjs';
import {libretroShader, lint, openSite} from './tab.mjs';

const blue = '[aria-label="BLUE, as a number"]';
const tunable = () => new Pack().setWarmth('BLUE', 'const float BLUE = 0.9; // [0.0 1.0]');
const flat = colour => `void mainImage(out vec4 c, in vec2 p) { c = vec4(${colour}, 1); }`;

async function openAndTune(context, pack, options) {
  const {tab, page} = await openSite(context, options);
  await tab.open(`${pack.folder}/my pack`);
  await tab.panel('settings');
  await tab.type(blue, 0.25);
  await tab.shows('tuned');
  return {tab, page};
}

test('another pack, even of the same name, is opened only after a warning, and has its own values', async context => {
  const {tab, page} = await openAndTune(context, tunable(), {keepsFolders: false});
  const namesake = `${tunable().editJson('pack.json', manifest => manifest.pack_id = 'other').folder}/my pack`;
  const [question] = await Promise.all([tab.answer(false), drop(page, namesake)]);
  assert.match(question, /will be lost: the values that you are trying \(BLUE\)/);
  await page.locator('#welcome').waitFor({state: 'hidden'});
  assert.equal(await page.inputValue(blue), '0.25');

  await Promise.all([tab.answer(true), tab.open(namesake)]);
  await tab.panel('settings');
  assert.equal(await page.inputValue(blue), '0.9');
});

test('the same pack, dropped again after an edit, keeps the tried values', async context => {
  const pack = tunable();
  const {tab, page} = await openAndTune(context, pack, {keepsFolders: false});
  await tab.open(`${pack.write('shaders/tint.fsh', `${pack.read('shaders/tint.fsh')}// more\n`).folder}/my pack`);
  await tab.shows(/save 2 .*tuned/);
  assert.equal(await page.inputValue(blue), '0.25');
});

test('the downloaded files have the tried values', async context => {
  const pack = tunable();
  const {tab, page} = await openAndTune(context, pack, {keepsFolders: false});
  writeFileSync(`${pack.folder}/files.zip`, await tab.download(() => page.click('#save-files')));
  assert.match(lint('settings', `${pack.folder}/files.zip`).stdout, /BLUE\s+0\.25/);
  assert(!await tab.warnsOnLeaving());
});

test('an import is unsaved until its files are taken, and a zip for the game does not count', async context => {
  const {folder} = new Pack();
  writeFileSync(`${folder}/green.glsl`, flat('0, 1, 0'));
  const {tab, page} = await openSite(context);
  await tab.open(`${folder}/green.glsl`);
  await tab.download(() => page.click('#zip'));
  assert(await tab.warnsOnLeaving());
  const [question] = await Promise.all([tab.answer(false), drop(page, `${folder}/my pack`)]);
  assert.match(question, /will be lost: the imported pack/);
  await tab.download(() => page.click('#save-files'));
  assert(!await tab.warnsOnLeaving());
});

test('a new pixel size keeps the tried values, and asks before it drops kept ones', async context => {
  const {folder} = new Pack();
  const shader = libretroShader('texture2D(Texture, at) * vec4(1.0, 1.0, BLUE, 1.0)', 'uniform float BLUE;');
  writeFileSync(`${folder}/dim.glsl`, `#pragma parameter BLUE "Blue" 0.9 0.0 1.0 0.05\n${shader}`);
  const {tab, page} = await openSite(context);
  await tab.open(`${folder}/dim.glsl`);
  await tab.panel('settings');
  await tab.type(blue, 0.25);
  await tab.shows('tuned');
  await page.selectOption('#pixel-size', '8');
  await tab.sees('.tile', '107×60');
  await tab.shows('tuned');
  assert.equal(await page.inputValue(blue), '0.25');

  await page.click('#keep');
  await tab.sees('#message', 'Wrote');
  const [question] = await Promise.all([tab.answer(false), page.selectOption('#pixel-size', '4')]);
  assert.match(question, /will be lost: the changes to/);
  await tab.until('the old size', async () => await page.inputValue('#pixel-size') === '8');
});

test('a slow import can be cancelled, and the open pack goes on', async context => {
  const pack = tunable();
  const structs = Array.from({length: 40}, (unused, at) => `struct S${at + 1} { S${at} a; S${at} b; };`).join('\n');
  writeFileSync(`${pack.folder}/slow.glsl`, `struct S0 { float a; };\n${structs}\nuniform Block { S40 s; };\n${flat('1, 0, 0')}`);
  const {tab, page} = await openSite(context);
  await tab.open(`${pack.folder}/my pack`);
  await drop(page, `${pack.folder}/slow.glsl`);
  await tab.sees('#opening', 'Making a pack of');
  await page.click('#cancel-opening');
  await page.click('#back');
  pack.setWarmth('sqrt(uv.x - 0.5)');
  await tab.sees('.finding', 'U103');
  await tab.sees('#source-is', 'my pack');
});

test('a zip of several effects gives a choice among them', async context => {
  const {folder} = new Pack();
  mkdirSync(`${folder}/effects`);
  writeFileSync(`${folder}/effects/green.glsl`, flat('0, 1, 0'));
  writeFileSync(`${folder}/effects/red.glsl`, flat('1, 0, 0'));
  execFileSync('python3', ['-m', 'zipfile', '-c', 'effects.zip', 'effects'], {cwd: folder});
  const {tab, page} = await openSite(context);
  const opened = tab.open(`${folder}/effects.zip`);
  await page.selectOption('#choices', {index: 1});
  await page.click('#open-choice');
  await opened;
  await tab.rests();
  assert.deepEqual(await tab.colourAt(9, 9), [255, 0, 0, 255]);
});
