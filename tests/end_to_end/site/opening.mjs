// What can be opened, and what the page then shows.
import assert from 'node:assert/strict';
import {cpSync, mkdirSync, readFileSync, truncateSync, writeFileSync} from 'node:fs';
import {test} from 'node:test';
import {Pack, fixtures} from '../page/preview.mjs';
import {libretroShader, lint, openSite} from './tab.mjs';

const folderOf = pack => `${pack.folder}/my pack`;

test('findings come first, then a rough picture, and then the native program\'s own', async context => {
  const pack = new Pack().setWarmth('1.0 - pow(uv.x - 0.5, 1.5)');
  const {tab, page} = await openSite(context);
  await page.evaluate(async () => {
    const state = await import('./model.js');
    window.steps = new Set();
    state.onChange(() => {
      if (state.model.pack) window.steps.add(state.model.pack.checking ? 'text' : 'findings');
      if (state.model.picture) window.steps.add(state.model.picture.query.shrink ? 'rough' : 'fine');
    });
  });
  await tab.open(folderOf(pack));
  await tab.rests();
  assert.deepEqual(await page.evaluate(() => [...window.steps]), ['text', 'findings', 'rough', 'fine']);

  await tab.panel('save');
  writeFileSync(`${pack.folder}/site.png`, await tab.download(() => page.click('#save')));
  const rendered = lint('render', folderOf(pack), '--device', 'builtin', '--expect', `${pack.folder}/site.png`, '--tolerance', '1', '--output', `${pack.folder}/out.png`);
  assert.equal(rendered.status, 0, rendered.stdout);

  await tab.panel('findings');
  await tab.sees('.finding mark', 'pow(uv.x - 0.5, 1.5)');
  await page.click('.why');
  await tab.sees('.explanation', 'Good:');
  await page.getByRole('button', {name: 'Show its pixels'}).click();
  await tab.sees('#trace', 'U103');
  assert.equal(await page.locator('.tile').count(), 3);
});

test('every template gives a zip that the native program passes, and says where it goes', async context => {
  const {tab, page} = await openSite(context);
  const templates = await page.locator('#templates button').evaluateAll(buttons => buttons.map(button => button.value));
  assert.equal(templates.length, 7);
  for (const template of templates) {
    await page.click(`#templates [value=${template}]`);
    await page.locator('#welcome').waitFor({state: 'hidden'});
    const zip = await tab.download(() => page.click('#zip'));
    await tab.sees('#message', template === 'minecraft' ? /resourcepacks.*26.3/ : /shaderpacks.*F7/);
    lint('init', `${template}/My Pack`, '--template', template);
    assert.equal(lint('pack', `${template}/My Pack`, '--output', `${template}.zip`).status, 0);
    assert(zip.equals(readFileSync(`${template}.zip`)), template);
    await page.click('#open');
  }
});

test('a foreign effect becomes a pack, and one of several can be chosen', async context => {
  const {folder} = new Pack();
  mkdirSync(`${folder}/effects`);
  writeFileSync(`${folder}/effects/green.glsl`, 'void mainImage(out vec4 c, in vec2 p) { c = vec4(0, 1, 0, 1); }');
  writeFileSync(`${folder}/effects/röd.frag`, '\uFEFFvoid mainImage(out vec4 c, in vec2 p) {\r\n c = vec4(1, 0, iMouse.x * 0.0, 1);\r\n}\r\n');
  const {tab, page} = await openSite(context);
  await tab.open(`${folder}/effects/green.glsl`);
  await tab.sees('#notes', 'a Shadertoy shader. Nothing had to be approximated');
  await tab.rests();
  assert.deepEqual(await tab.colourAt(9, 9), [0, 255, 0, 255]);

  const chosen = tab.open(`${folder}/effects`);
  await page.selectOption('#choices', 'röd.frag');
  await Promise.all([tab.answer(true), page.click('#open-choice'), chosen]);
  await tab.sees('#notes', 'It differs from the original in 1 way');
  await tab.rests();
  assert.deepEqual(await tab.colourAt(9, 9), [255, 0, 0, 255]);
});

test('a libretro preset needs its folder, and takes a pixel size', async context => {
  const {folder} = new Pack();
  mkdirSync(`${folder}/preset`);
  writeFileSync(`${folder}/preset/plain.glslp`, 'shaders = 1\nshader0 = plain.glsl\nfilter_linear0 = false\n');
  writeFileSync(`${folder}/preset/plain.glsl`, libretroShader('texture2D(Texture, at)'));
  const {tab, page} = await openSite(context);
  await tab.open(`${folder}/preset/plain.glslp`);
  await tab.sees('#refusal', 'drop their folder');
  await tab.open(`${folder}/preset`);
  await page.selectOption('#pixel-size', '8');
  await tab.sees('.tile', '107×60');
  assert(await tab.warnsOnLeaving());
});

test('what cannot be opened says why, and the open pack stays', async context => {
  const pack = new Pack();
  writeFileSync(`${pack.folder}/notes.txt`, 'hello');
  writeFileSync(`${pack.folder}/huge.zip`, '');
  truncateSync(`${pack.folder}/huge.zip`, 300 << 20);
  mkdirSync(`${pack.folder}/empty`);
  const {tab, page} = await openSite(context);
  await tab.open(folderOf(pack));
  for (const [name, why] of [['notes.txt', 'no effect that is known'], ['huge.zip', 'over 256 MB'], ['empty', 'it is empty'], ['my pack/pack.json', 'the whole folder']]) {
    await tab.open(`${pack.folder}/${name}`);
    await tab.sees('#refusal', why);
  }
  await page.click('#back');
  await tab.sees('#status', 'No problems');
  await tab.rests();
});

test('text from a pack stays text', async context => {
  const markup = '<img src=x onerror=alert(1)>';
  const pack = new Pack().editJson('pack.json', manifest => Object.assign(manifest, {name: markup, [markup]: 1}));
  cpSync(folderOf(pack), `${pack.folder}/${markup}`, {recursive: true});
  const {tab, page} = await openSite(context);
  await tab.open(`${pack.folder}/${markup}`);
  for (const part of ['#name', '#source-is', '.finding']) await tab.sees(part, markup);
  assert.equal(await page.locator('img').count(), 0);
});

test('a screenshot is drawn on, and a slider moves the picture', async context => {
  const pack = new Pack().setWarmth('BLUE', 'const float BLUE = 0.9; // [0.0 1.0]');
  const {tab, page} = await openSite(context);
  await tab.open(folderOf(pack));
  await tab.rests();
  const [, , blue] = await tab.colourAt(400, 20);
  await tab.panel('settings');
  await tab.type('[aria-label="BLUE, as a number"]', 0.1);
  await tab.until('less blue', async () => (await tab.colourAt(400, 20))[2] < blue / 2);
  assert(await tab.warnsOnLeaving());
  await page.setInputFiles('#file', `${fixtures}/valid/two_pass/textures/grain.png`);
  await tab.sees('#message', 'grain.png is');
  await tab.rests();
  assert(await page.locator('#picture').evaluate(canvas => canvas.width === canvas.height));
});
