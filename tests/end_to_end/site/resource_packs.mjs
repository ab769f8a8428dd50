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
