// Saves, fixes and kept values, and that none of them is lost.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {mkdirSync, readFileSync, readdirSync, writeFileSync} from 'node:fs';
import {test} from 'node:test';
import {dropFiles} from '../../../scripts/javascript/browser.mjs';
import {Pack, fixtures} from '../page/preview.mjs';
import {libretroShader, lint, openSite} from './tab.mjs';

const square = '1.0 - pow(uv.x - 0.5, 2.0)';

test('a dropped folder is followed, and is not written to without leave', async context => {
  const pack = new Pack();
  const {tab, page} = await openSite(context);
  await tab.open(`${pack.folder}/my pack`);
  await tab.shows('save 1');
  pack.setWarmth('nope');
  await tab.sees('#stale', 'S101');
  pack.setWarmth(square);
  await tab.shows('save 3');
  assert.equal(await tab.codes(), 'U103');

  await page.evaluate(() => FileSystemHandle.prototype.requestPermission = async () => 'denied');
  await page.click('.safe-fixes');
  await tab.sees('#message', 'was not allowed to change the folder');
  assert(pack.read('shaders/tint.fsh').includes(square));
  assert(!await tab.warnsOnLeaving());
});

test('where a folder cannot be kept, the page says how to load it again, and holds changes until they are downloaded', async context => {
  const pack = new Pack();
  const {tab, page} = await openSite(context, {keepsFolders: false});
  await tab.open(`${pack.folder}/my pack`);
  await tab.sees('#source-is', 'drop the folder here again');
  await page.setInputFiles('#folder-input', `${pack.setWarmth(square).folder}/my pack`);
  await tab.shows('save 2');
  await page.click('.fix');
  await tab.sees('#message', /Fixed U103.*only in this tab/);
  await tab.sees('#status', 'No problems');
  assert(pack.read('shaders/tint.fsh').includes(square));
  assert(await tab.warnsOnLeaving());

  const asked = tab.answer(false);
  await page.click('#open');
  await page.click('#templates [value=minimal]');
  assert.match(await asked, /will be lost/);
  await page.click('#back');

  writeFileSync(`${pack.folder}/files.zip`, await tab.download(() => page.click('#save-files')));
  assert(!await tab.warnsOnLeaving());
  assert.equal(lint(`${pack.folder}/files.zip`, '--fail-on', 'warning').status, 0);
});

test('a zip with an error is refused for the game until it is fixed', async context => {
  const pack = new Pack().setWarmth('0.9\n    float other = 1.0');
  execFileSync('python3', ['-m', 'zipfile', '-c', '../mine.zip', ...readdirSync(`${pack.folder}/my pack`)], {cwd: `${pack.folder}/my pack`});
  const before = readFileSync(`${pack.folder}/mine.zip`);
  const {tab, page} = await openSite(context);
  await tab.open(`${pack.folder}/mine.zip`);
  await page.click('#zip');
  await tab.sees('#message', 'No zip was made: the pack has errors');
  await page.click('.safe-fixes');
  await tab.sees('#status', 'No problems');
  writeFileSync(`${pack.folder}/game.zip`, await tab.download(() => page.click('#zip')));
  assert.equal(lint(`${pack.folder}/game.zip`, '--fail-on', 'note').status, 0);
  assert(before.equals(readFileSync(`${pack.folder}/mine.zip`)));
});

test('an unsafe fix is made from its own button', async context => {
  const pack = new Pack().write('post_effect/main.json', new Pack().read('post_effect/main.json').replaceAll('demo:half', 'Half'));
  const {tab, page} = await openSite(context, {keepsFolders: false});
  await tab.open(`${pack.folder}/my pack`);
  await page.click('.fix');
  await tab.sees('#message', 'Fixed G007');
  await tab.sees('#status', 'No problems');
});

test('a template is saved into a folder, which then takes saves and kept values', async context => {
  const {tab, page} = await openSite(context);
  await tab.pickPrivateFolder();
  await page.click('#templates [value=settings]');
  await page.click('#save-folder');
  await tab.sees('#source-is', 'Following');
  const file = 'my_pack/shaders/settings.glsl';
  await tab.privateFile(file, `${await tab.privateFile(file)}const float EXTRA = 0.5; // [0.0 1.0]\r\n`);
  await tab.panel('settings');
  await tab.type('[aria-label="EXTRA, as a number"]', 0.25);
  await page.click('#keep');
  await tab.sees('#message', 'Wrote EXTRA = 0.25');
  assert((await tab.privateFile(file)).endsWith('EXTRA = 0.25; // [0.0 1.0]\r\n'));

  await page.click('#open');
  await page.click('#templates [value=minimal]');
  await page.click('#save-folder');
  await tab.sees('#message', 'already has a my_pack');
});

test('a fix renames a file in the folder, and writes nothing over a later save', async context => {
  const {tab, page} = await openSite(context);
  const source = `${fixtures}/invalid/G102/pack`;
  for (const name of ['pack.json', 'post_effect/main.json', 'shaders/screen.vsh']) {
    await tab.privateFile(`mine/${name}`, readFileSync(`${source}/${name}`, 'utf8').replace('warm tint', 'Tint'));
  }
  const shader = readFileSync(`${source}/shaders/tint.fsh`, 'utf8');
  await tab.privateFile('mine/shaders/Tint.fsh', shader);
  await page.evaluate(() => window.showDirectoryPicker = async () => (await navigator.storage.getDirectory()).getDirectoryHandle('mine'));
  await page.click('#choose-folder');
  await page.click('.fix');
  await tab.sees('#status', 'No problems');
  assert.equal(await tab.privateFile('mine/shaders/tint.fsh'), shader);
  assert.equal(await tab.privateFile('mine/shaders/Tint.fsh'), null);

  const refusal = await page.evaluate(async () => {
    const {writeChange} = await import('./writing.js');
    const text = words => new Map([['mine/shaders/tint.fsh', new TextEncoder().encode(words)]]);
    return writeChange(await window.showDirectoryPicker(), text('an earlier save'), {written: text('its fix'), removed: []}).catch(error => error.message);
  });
  assert.match(refusal, /saved again in the meantime/);
  assert.equal(await tab.privateFile('mine/shaders/tint.fsh'), shader);
});

/** Opens a pack with a safe fix in each of two shaders, in a folder in which each write of `tint.fsh` past the `allowed` fails so. */
async function openWithFailingFile(context, {allowed, errorName}) {
  const {tab, page} = await openSite(context);
  const pack = new Pack().setWarmth(square);
  pack.write('shaders/finish.fsh', pack.read('shaders/finish.fsh').replace(/texture\(GrainSampler.*/, 'pow(uv.y - 0.5, 2.0);').replace(/uniform.*Grain.*/, ''));
  pack.editGraph(graph => graph.passes[1].inputs.pop()).editJson('pack.json', manifest => delete manifest.textures);
  for (const name of ['pack.json', 'post_effect/main.json', ...['screen.vsh', 'tint.fsh', 'finish.fsh', 'lib/tone.glsl'].map(one => `shaders/${one}`)]) {
    await tab.privateFile(`mine/${name}`, pack.read(name));
  }
  await page.evaluate(([left, name]) => {
    window.showDirectoryPicker = async () => (await navigator.storage.getDirectory()).getDirectoryHandle('mine');
    const {createWritable} = FileSystemFileHandle.prototype;
    FileSystemFileHandle.prototype.createWritable = function () {
      return this.name === 'tint.fsh' && left-- <= 0 ? Promise.reject(new DOMException('refused', name)) : createWritable.call(this);
    };
  }, [allowed, errorName]);
  await page.click('#choose-folder');
  await page.click('.safe-fixes');
  return tab;
}

test('a read-only file is named and left, and the others are fixed', async context => {
  const tab = await openWithFailingFile(context, {allowed: 0, errorName: 'NoModificationAllowedError'});
  await tab.sees('#message', /Fixed U103.*tint.fsh is read-only/);
  assert.match(await tab.privateFile('mine/shaders/finish.fsh'), /abs\(/);
  assert((await tab.privateFile('mine/shaders/tint.fsh')).includes(square));
});

test('a write that fails midway says what was written', async context => {
  const tab = await openWithFailingFile(context, {allowed: 1, errorName: 'QuotaExceededError'});
  await tab.sees('#message', /Only a part was written.*Already written: mine\/shaders\/finish.fsh\./);
});

test('in Safari, which unpacks downloads, the zip for the game comes inside another', async context => {
  const userAgent = 'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.0 Safari/605.1.15';
  const pack = new Pack();
  const {tab, page} = await openSite(context, {keepsFolders: false, userAgent});
  assert(await page.isHidden('#folder-limits'));
  await tab.open(`${pack.folder}/my pack`);
  writeFileSync(`${pack.folder}/outer.zip`, await tab.download(() => page.click('#zip')));
  await tab.sees('#message', 'Safari unpacks downloads');
  execFileSync('python3', ['-m', 'zipfile', '-e', 'outer.zip', 'unpacked'], {cwd: pack.folder});
  const inner = readdirSync(`${pack.folder}/unpacked`, {recursive: true}).find(name => name.endsWith('demo-1.0.0.zip'));
  assert(readFileSync(`${pack.folder}/unpacked/${inner}`).equals(execFileSync('vpfx-lint', ['pack', `${pack.folder}/my pack`, '--output', '-'], {stdio: 'pipe'})));
});

test('the page says which folders Chrome keeps back, where the zip goes, and what to click', async context => {
  const pack = new Pack().write('Thumbs.db', '');
  execFileSync('python3', ['-m', 'zipfile', '-c', '../mine.zip', ...readdirSync(`${pack.folder}/my pack`)], {cwd: `${pack.folder}/my pack`});
  const {tab, page} = await openSite(context);
  await tab.sees('#folder-limits', 'AppData');
  await tab.open(`${pack.folder}/mine.zip`);
  await tab.sees('.finding', 'Zip for the game');
  assert.doesNotMatch(await page.textContent('#findings'), /vpfx-lint pack/);
  await tab.panel('save');
  await tab.sees('#into-game', 'shaderpacks');
});

test('an effect or a pack that falls on an open pack can be added to it', async context => {
  const {folder} = new Pack();
  mkdirSync(`${folder}/preset`);
  writeFileSync(`${folder}/preset/green.glsl`, libretroShader('texture2D(Texture, at) * vec4(0, 1, 0, 1)'));
  writeFileSync(`${folder}/preset/green.glslp`, 'shaders = 1\nshader0 = green.glsl');
  const {tab, page} = await openSite(context, {keepsFolders: false});
  await tab.open(`${folder}/my pack`);
  await page.evaluate(() => window.answerer.disconnect()); // this test answers the page's question itself
  for (const [path, setting] of [[`${folder}/preset`, 'USE_GREEN'], [`${fixtures}/valid/trail`, 'USE_DEMO']]) {
    await dropFiles(page, path);
    if (setting === 'USE_GREEN') await page.selectOption('#appending-pixel-size', '4');
    await page.click('#appending [value=add]');
    await tab.sees('#appending', new RegExp(`${setting}.*only in this tab`));
    await page.click('#appending [value=close]');
  }
  assert.match(await tab.fileInTab('my pack/post_effect/main.json'), /large_pixels[^]*"keep"/);
  await tab.until('only green', async () => /^0,[1-9]\d*,0,/.test((await tab.colourAt(5, 5)).join()));
  assert(await tab.warnsOnLeaving());
});
