// Saves, fixes and kept values, and that none of them is lost.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {readFileSync, readdirSync, writeFileSync} from 'node:fs';
import {test} from 'node:test';
import {Pack, fixtures} from '../page/preview.mjs';
import {lint, openSite} from './tab.mjs';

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

  const asked = new Promise(resolve => page.once('dialog', dialog => resolve(dialog.dismiss().then(() => dialog.message()))));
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
