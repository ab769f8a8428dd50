// Settings, variants and the estimate.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {test} from 'node:test';
import {Pack, halfScreen, preview} from './preview.mjs';

const declarations = `const float BLUE = 0.9; // [0.0 0.5 1.0] How <b>blue</b>
#define STEPS 1 // [1 2 4]
// #define DARK // [on off]
#ifdef DARK
#define LIGHT 0.0
#else
#define LIGHT 1.0
#endif`;

function tunable() {
  const pack = new Pack().setWarmth('BLUE * LIGHT / float(STEPS)', declarations);
  pack.write('shaders/tint.fsh', pack.read('shaders/tint.fsh').replaceAll('\n', '\r\n'));
  return pack.write('vpfx-lint.toml', '[variants.lite]\nSTEPS = 4\n');
}

const blueOf = async tab => (await tab.colourAt(400, 20))[2];

test('the picture follows a slider while it is dragged, and a list, a switch and a variant', async context => {
  const pack = tunable();
  const written = pack.read('shaders/tint.fsh');
  const {tab, page} = await preview(context, pack, {window: halfScreen});
  const usual = await blueOf(tab);
  await tab.panel('settings');
  await tab.sees('#settings', 'How <b>blue</b>');
  const slider = await page.getByRole('slider', {name: 'BLUE'}).boundingBox();
  await page.mouse.move(slider.x + slider.width * 0.87, slider.y + slider.height / 2);
  await page.mouse.down();
  await page.mouse.move(slider.x + slider.width / 2, slider.y, {steps: 3});
  await tab.until('half the blue', async () => await blueOf(tab) < usual - 60);
  await page.mouse.move(slider.x - 5, slider.y, {steps: 3});
  await tab.until('no blue', async () => await blueOf(tab) < 10);
  await page.mouse.up();
  assert.equal(await page.inputValue('[aria-label="BLUE, as a number"]'), '0');

  const changes = [() => page.getByRole('switch').click(), () => page.selectOption('[aria-label=STEPS]', '4'), () => page.selectOption('#variant', 'lite')];
  for (const change of changes) {
    await page.click('#reset-settings');
    await tab.rests();
    assert.equal(await blueOf(tab), usual);
    await change();
    await tab.shows('tuned');
    assert(await blueOf(tab) < usual - 100);
  }
  assert.equal(await page.inputValue('[aria-label=STEPS]'), '4');
  assert.equal(pack.read('shaders/tint.fsh'), written);
});

test('a dragged slider gives a marked draft, and then the exact picture', async context => {
  const {tab, page} = await preview(context, tunable());
  await tab.panel('settings');
  const release = await tab.hold(url => url.pathname.endsWith('pictures') && !url.searchParams.has('draft'));
  await page.getByRole('slider', {name: 'BLUE'}).focus();
  await tab.until('a draft', () => page.keyboard.press('ArrowLeft').then(() => page.isVisible('#draft')));
  release();
  await tab.shows('tuned');
  assert(await page.isHidden('#draft'));
});

test('Keep writes the values, and nothing else', async context => {
  const pack = tunable();
  const written = pack.read('shaders/tint.fsh');
  const {tab, page} = await preview(context, pack);
  await tab.panel('settings');
  assert(await page.isDisabled('#keep'));
  await page.selectOption('#variant', 'lite');
  await tab.type('[aria-label="BLUE, as a number"]', 1);
  await tab.rests();
  const tuned = await blueOf(tab);
  await page.click('#keep');
  await tab.sees('#message', 'into shaders/tint.fsh');
  await tab.shows(/save 2 \([^)]*\) ·/);
  assert.equal(await blueOf(tab), tuned);
  assert.equal(pack.read('shaders/tint.fsh'), written.replace('BLUE = 0.9', 'BLUE = 1.0').replace('STEPS 1', 'STEPS 4'));
});

test('a tried value outlasts a save, but not an edit of its own line', async context => {
  const pack = tunable();
  const {tab, page} = await preview(context, pack);
  await tab.panel('settings');
  await tab.type('[aria-label="BLUE, as a number"]', 0);
  await tab.shows('tuned');
  pack.write('shaders/tint.fsh', `${pack.read('shaders/tint.fsh')}// more\r\n`);
  await tab.shows(/save 2 .*tuned/);
  pack.write('shaders/tint.fsh', pack.read('shaders/tint.fsh').replace('0.9', '0.8'));
  await tab.sees('#message', 'You edited BLUE');
  assert.equal(await page.inputValue('[aria-label="BLUE, as a number"]'), '0.8');
});

test('a zip can be tuned, but its values cannot be kept', async context => {
  const pack = tunable();
  execFileSync('vpfx-lint', ['pack', 'my pack', '--output', 'my.zip'], {cwd: pack.folder, stdio: 'pipe'});
  const {tab, page} = await preview(context, pack, {path: 'my.zip'});
  await tab.panel('settings');
  await page.getByRole('switch').click();
  await tab.shows('tuned');
  assert(await page.isDisabled('#keep'));
  await tab.sees('#changes', 'A zip cannot be changed');
});

test('the estimate is shown, and follows the values', async context => {
  const loop = '0.0; for (int i = 0; i < TAPS; i++) warmth += texture(InSampler, uv + float(i) / 999.0).r / float(TAPS)';
  const {tab, page} = await preview(context, new Pack().setWarmth(loop, '#define TAPS 1 // [1 100]'));
  const estimate = async () => {
    await tab.sees('#cost', /ms on a .* at 1080p/);
    return parseFloat((await page.textContent('#cost')).match(/[\d.]+ ms/)[0]);
  };
  const light = await estimate();
  await tab.panel('settings');
  await page.selectOption('[aria-label=TAPS]', '100');
  await tab.shows('tuned');
  assert(await estimate() > 3 * light);
  await page.click('#cost');
  await tab.sees('#speed-panel table', '4K');
});

test('a tried value outlasts a save whose syntax error hides its setting', async context => {
  const pack = tunable();
  const written = pack.read('shaders/tint.fsh');
  const {tab, page} = await preview(context, pack);
  await tab.panel('settings');
  await tab.type('[aria-label="BLUE, as a number"]', 0);
  await tab.shows('tuned');
  pack.write('shaders/tint.fsh', written.replace('BLUE = 0.9;', 'BLUE = 0.9'));
  await tab.sees('#stale', 'S101');
  pack.write('shaders/tint.fsh', written);
  await tab.shows(/save 3 .*tuned/);
  assert.equal(await page.inputValue('[aria-label="BLUE, as a number"]'), '0');
});

test('values with which the pack does not work are shown as a finding, and are not kept', async context => {
  const pack = new Pack().setWarmth('0.9; for (int i = 0; i < 4; i += STEP) warmth *= 0.99', '#define STEP 1 // [0 1]');
  const written = pack.read('shaders/tint.fsh');
  const {tab, page} = await preview(context, pack);
  await tab.sees('.finding', 'STEP=0');
  await tab.panel('settings');
  await page.selectOption('[aria-label=STEP]', '0');
  await page.click('#keep');
  await tab.sees('#message', /not kept: with these values the pack does not work.*U108/);
  assert.equal(pack.read('shaders/tint.fsh'), written);
});

test('a resource pack\'s values have sliders, are kept in its JSON, and belong to the effect that is chosen', async context => {
  const effect = 'assets/minecraft/post_effect/end_of_frame.json';
  const outline = 'assets/minecraft/post_effect/entity_outline.json';
  const pack = new Pack('resource_pack');
  const written = pack.read(effect);
  pack.write(outline, '{}');
  const {tab, page} = await preview(context, pack);
  await tab.sees('#device', 'Minecraft 26.3');
  await tab.panel('settings');
  assert.equal(await page.getByRole('slider', {name: 'Tint.z'}).inputValue(), '0.8');
  await tab.type('[aria-label="Tint.z, as a number"]', 0);
  await tab.until('no blue', async () => await blueOf(tab) < 10);
  await page.click('#keep');
  await tab.sees('#message', `Wrote Tint.z = 0.0 into ${effect}`);
  assert.equal(pack.read(effect), written.replace('0.9, 0.8]', '0.9, 0.0]'));

  await page.selectOption('#effect', 'minecraft:entity_outline');
  await tab.until('the other effect', async () => await blueOf(tab) > 100);
  assert.equal(await page.inputValue('#scene'), 'layers');
  assert.equal(await page.getByRole('slider', {name: 'Tint.z'}).count(), 0);
});
