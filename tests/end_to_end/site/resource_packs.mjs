// A resource pack that holds much else.
import assert from 'node:assert/strict';
import {mkdirSync, readFileSync, truncateSync, writeFileSync} from 'node:fs';
import {test} from 'node:test';
import {Pack} from '../page/preview.mjs';
import {lint, openSite} from './tab.mjs';

const effect = 'assets/minecraft/post_effect/end_of_frame.json';

function withModels(count) {
  const pack = new Pack('resource_pack');
  mkdirSync(`${pack.folder}/my pack/assets/demo/models`);
  for (let at = 0; at < count; at++) writeFileSync(`${pack.folder}/my pack/assets/demo/models/${at}.json`, '{}');
  return pack;
}

test('of a resource pack\'s folder, only what effects can need is read', async context => {
  const pack = withModels(21000);
  truncateSync(`${pack.folder}/my pack/assets/demo/models/0.json`, 300 << 20);
  for (const keepsFolders of [true, false]) {
    const {tab, page} = await openSite(context, {keepsFolders});
    await tab.open(`${pack.folder}/my pack`);
    await tab.sees('#status', 'No problems');
    assert.equal(await page.evaluate(async () => (await import('./opening.js')).backend.project.files.size), 5);
  }
});

test('its zip for the game has all of it, and so has a zip that was fixed', async context => {
  const pack = withModels(3);
  const {tab, page} = await openSite(context, {keepsFolders: false});
  await tab.open(`${pack.folder}/my pack`);
  assert.equal(lint('pack', `${pack.folder}/my pack`, '--output', `${pack.folder}/native.zip`).status, 0);
  assert((await tab.download(() => page.click('#zip'))).equals(readFileSync(`${pack.folder}/native.zip`)));

  await page.click('#open');
  await tab.open(`${pack.folder}/native.zip`);
  await tab.panel('settings');
  await tab.type('[aria-label="Strength, as a number"]', 0.5);
  await page.click('#keep');
  await tab.sees('#message', effect);
  const changed = await tab.download(() => page.click('#save-files'));
  assert(changed.includes('assets/demo/models/2.json'));
});

test('it can be made into a pack for the mod', async context => {
  const {tab, page} = await openSite(context);
  await tab.open(`${new Pack('resource_pack').folder}/my pack`);
  await page.click('#for-the-mod');
  await tab.sees('#notes', 'Made from');
  assert.equal((await tab.checked()).effects, null);
});

test('a pack for the mod is shown beside its export, which is then the native program\'s', async context => {
  const pack = new Pack().setWarmth('0.5 + 0.004 * vpfx_SunPosition.y');
  const {tab, page} = await openSite(context);
  await tab.open(`${pack.folder}/my pack`);
  await page.click('#export');
  await tab.sees('#exporting-notes', 'vpfx_SunPosition');
  const {shades, distance} = await page.$$eval('#exporting canvas', canvases => {
    const [original, exported] = canvases.map(canvas => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data);
    return {shades: new Set(original).size, distance: original.reduce((most, level, at) => Math.max(most, Math.abs(level - exported[at])), 0)};
  });
  assert(shades > 100 && distance <= 2, `${shades} shades, up to ${distance} apart`);
  assert.equal(lint('export', `${pack.folder}/my pack`, `${pack.folder}/native.zip`).status, 1);
  assert((await tab.download(() => page.click('#download-export'))).equals(readFileSync(`${pack.folder}/native.zip`)));
  await tab.sees('#message', 'resourcepacks');
});

test('an older one is upgraded with a click, as by the native program', async context => {
  const pack = new Pack('resource_pack_for_26_1');
  const {tab, page} = await openSite(context, {keepsFolders: false});
  await tab.open(`${pack.folder}/my pack`);
  assert(await page.isHidden('#export'));
  await tab.panel('findings');
  await page.click('button.upgrade');
  await tab.sees('#appending-words', 'mc_26_3');
  await page.click('#appending [value=close]');
  assert.equal(lint(`${pack.folder}/my pack`, '--fix', '--unsafe-fixes', '--game', '26.3').status, 0);
  assert.equal(lint('pack', `${pack.folder}/my pack`, '--output', `${pack.folder}/native.zip`).status, 0);
  assert((await tab.download(() => page.click('#zip'))).equals(readFileSync(`${pack.folder}/native.zip`)));
});
