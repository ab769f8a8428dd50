// Earlier frames, effects that are added to a pack, and editions that leave passes out.
import assert from 'node:assert/strict';
import {existsSync, writeFileSync} from 'node:fs';
import {test} from 'node:test';
import {dropFiles} from '../../../scripts/javascript/browser.mjs';
import {Pack, preview} from './preview.mjs';

/** Its red is 2 for each frame since its start. */
function counting() {
  const pack = new Pack('trail').write('vpfx-lint.toml', 'deep = false');
  return pack.write('shaders/blend.fsh', pack.read('shaders/blend.fsh').replace(/ {4}past \+=.*\n.*/, 'result = vec4(past.r + 2.0 / 255.0, now.gb, 1.0);'));
}

const toy = colour => `void mainImage(out vec4 c, in vec2 p) { c = ${colour}; }`;

for (const device of ['lavapipe', 'builtin']) {
  test(`on ${device}, the page steps and plays from the frames before, and starts afresh`, async context => {
    const {tab, page} = await preview(context, counting(), {device});
    const shows = frames => tab.until(`frame ${frames}`, async () => (await tab.colourAt(5, 5))[0] === 2 * frames);
    await shows(61);
    await tab.panel('scene');
    await page.click('#step');
    await shows(62);
    await page.click('#afresh');
    await shows(1);
    await page.click('#step');
    await shows(2);
    await page.click('#play');
    await tab.until('playing', async () => (await tab.colourAt(5, 5))[0] > 10);
  });
}

test('a dropped effect is added to the pack if the author says so, and its switch leaves its passes out', async context => {
  const pack = new Pack();
  writeFileSync(`${pack.folder}/Only Red.glsl`, toy('vec4(texture(iChannel0, p / iResolution.xy).r, 0, 0, 1)'));
  writeFileSync(`${pack.folder}/broken.glsl`, toy('unknown'));
  const graph = pack.read('post_effect/main.json');
  const {tab, page} = await preview(context, pack);
  const before = await tab.colourAt(5, 5);
  await dropFiles(page, `${pack.folder}/Only Red.glsl`);
  await page.click('#appending [value=cancel]');
  await dropFiles(page, `${pack.folder}/broken.glsl`);
  await page.click('#appending [value=add]');
  await tab.sees('#appending', /Nothing was added.*S101/);
  await page.click('#appending [value=close]');
  assert.equal(pack.read('post_effect/main.json'), graph);
  assert(!existsSync(`${pack.folder}/my pack/shaders/broken`));

  await dropFiles(page, `${pack.folder}/Only Red.glsl`);
  await page.click('#appending [value=add]');
  await tab.sees('#appending', 'USE_ONLY_RED');
  await page.click('#appending [value=close]');
  await tab.until('only red', async () => (await tab.colourAt(5, 5)).join() === `${before[0]},0,0,255`);
  await tab.panel('speed');
  await tab.sees('#speed-panel tr', /^only_red\d+%/);

  await tab.panel('settings');
  await page.locator('#settings').getByLabel('USE_ONLY_RED').first().click();
  await tab.until('the old picture', async () => (await tab.colourAt(5, 5)).join() === before.join());
  await tab.panel('speed');
  await tab.sees('#speed-panel tr', 'only_red_switch');
  assert.equal(await page.locator('#speed-panel tr', {hasText: /^only_red\d+%/}).count(), 0);
  assert.equal(await page.locator('#strip button:visible', {hasText: 'only_red'}).count(), 1);
});
