// The page does not fight an author who has it beside an editor.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {Pack, fixtures, halfScreen, preview} from './preview.mjs';

const valuesOf = (page, ...ids) => Promise.all(ids.map(id => page.inputValue(id)));

test('at half a screen, every control can be reached and is seen to have the focus, and the picture stays put', async context => {
  const names = Array.from({length: 12}, (_, at) => `PART${at}`);
  const pack = new Pack().setWarmth(`sqrt(uv.x - 0.5) + ${names.join(' + ')}`, names.map(name => `const float ${name} = 0.0; // [0.0 1.0]`).join('\n'));
  const {tab, page} = await preview(context, pack, {window: halfScreen});
  await tab.sees('.finding', 'U103');
  await page.keyboard.press('Enter');
  await page.locator('#trace[aria-busy=false]').waitFor();
  const place = await page.locator('#picture').boundingBox();
  assert(place.height > 280 && place.y > 0 && place.y + place.height < halfScreen.height);
  for (const name of ['findings', 'settings', 'scene', 'passes', 'pixel', 'speed', 'save']) {
    await tab.panel(name);
    await page.focus('#verdict');
    let stops = 0;
    for (const focused = page.locator(':focus'); await focused.count() && stops < 70; stops++) {
      const what = await focused.evaluate(element => element.outerHTML.slice(0, 80));
      assert(await tab.isInView(focused), what);
      assert(await focused.evaluate(element => getComputedStyle(element).outlineStyle === 'solid' || getComputedStyle(element, '::after').borderStyle === 'solid'), what);
      assert.deepEqual(await page.locator('#picture').boundingBox(), place, what);
      await page.keyboard.press('Tab');
      if (await page.locator('#verdict:focus').count()) break;
    }
    assert(stops > 15, name);
  }
  await page.click('#save-scene');
  await tab.sees('#message', 'view.toml');
  assert(await tab.isInView(page.locator('#stage #message')));
});

test('a new scene keeps what the author has set until Reset, and a reload keeps all', async context => {
  const {tab, page} = await preview(context, new Pack(), {window: halfScreen});
  await tab.panel('scene');
  await page.fill('#rain', '0.25');
  await tab.type('#clock', 7.5);
  await page.click('#step-back');
  await page.keyboard.press('w');
  await page.selectOption('#scene', 'sunset');
  await tab.sees('#message', 'Kept your camera, clock and rain');
  assert.deepEqual(await valuesOf(page, '#clock', '#rain'), ['7.483', '0.25']);
  assert.equal(await page.textContent('#rain-value'), '0.25');

  await page.click('#theme');
  await tab.panel('passes');
  await page.click('.tile:has-text("tint")');
  await page.selectOption('#channel', 'Red');
  await page.keyboard.press('+');
  await tab.shows('tint of');
  const look = async () => [await tab.colourAt(200, 150), await page.locator('#picture').boundingBox(), await valuesOf(page, '#scene', '#clock', '#rain', '#channel')];
  const before = await look();
  await page.reload();
  await tab.shows('tint of');
  assert.deepEqual(await look(), before);
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), 'rgb(246, 246, 244)');

  await tab.panel('scene');
  await page.click('#reset-scene');
  assert.deepEqual(await valuesOf(page, '#scene', '#clock', '#rain'), ['sunset', '120.000', '0']);
  await page.selectOption('#scene', 'tall');
  await tab.shows('480×540');
});

test('keys do the same wherever the focus was left', async context => {
  const {tab, page} = await preview(context, new Pack());
  let downloads = 0;
  page.on('download', () => downloads++);
  await tab.panel('scene');
  for (const control of ['#screenshot', '#rain', '#clock']) {
    await page.focus(control);
    await page.keyboard.press('w');
    await tab.sees('#own-controls', 'Your camera');
    assert.equal(await page.inputValue('#scene'), 'noon');
    await page.click('#reset-scene');
  }
  await tab.panel('save');
  await tab.download(() => page.press('#save-scene', 'Enter'));
  for (const label of ['Pause', 'Play']) {
    await page.keyboard.press('Space');
    await tab.sees('#play', label);
  }
  await tab.rests();
  assert.equal(downloads, 1);
});

test('the keyboard moves a zoomed picture, and picks any pixel', async context => {
  const {tab, page} = await preview(context, new Pack());
  for (const key of ['+', '+', '+']) await page.keyboard.press(key);
  const {x} = await page.locator('#picture').boundingBox();
  await page.keyboard.press('ArrowRight');
  assert((await page.locator('#picture').boundingBox()).x < x - 20);
  await page.keyboard.press('Enter');
  await tab.type('#pixel-x', 853);
  await tab.type('#pixel-y', 1);
  await page.focus('#viewport');
  for (const key of ['Shift+ArrowLeft', 'Shift+ArrowUp', 'Shift+ArrowUp']) await page.keyboard.press(key);
  assert.deepEqual(await valuesOf(page, '#pixel-x', '#pixel-y'), ['852', '0']);
  assert(await tab.isInView(page.locator('#marker')));
  await page.locator('#values[aria-busy=false]').waitFor();
  assert.deepEqual((await page.textContent('.value:has-text("finish") .number')).match(/\d+/g).map(Number), await tab.colourAt(852, 0));
});

test("the wipe's line can be dragged, stays in view, and has its sides named", async context => {
  const {tab, page} = await preview(context, new Pack(), {window: halfScreen});
  await page.keyboard.press('b');
  await tab.sees('#wipe', /Before.*After/);
  const middleOfLine = () => page.locator('#wipe').boundingBox().then(box => box.x + box.width / 2);
  const [x, y] = await tab.pointAt(0.25, 0.3);
  await page.mouse.move(await middleOfLine(), y);
  await page.mouse.down();
  await page.mouse.move(x, y, {steps: 3});
  await page.mouse.up();
  assert(Math.abs(await middleOfLine() - x) < 2);
  assert.deepEqual(await page.evaluate(([left, top]) => [-20, 20].map(step => document.elementFromPoint(left + step, top).id), [x, y]), ['before', 'picture']);
  await page.focus('#viewport');
  for (const key of ['+', '+', '+', ...Array(30).fill('ArrowRight')]) await page.keyboard.press(key);
  assert(await tab.isInView(page.locator('#wipe')));
});

test('typing in the list of scenes chooses one, and the cave is shown after a walk', async context => {
  const {tab, page} = await preview(context, new Pack());
  await tab.panel('scene');
  await page.focus('#scene');
  await page.keyboard.type('cave');
  await tab.until('the cave', async () => await page.inputValue('#scene') === 'cave');
  await tab.rests();
  assert.equal(await page.textContent('#own-controls'), '');
  const inCave = await tab.colourAt(400, 20);

  await page.selectOption('#scene', 'noon');
  await page.focus('#viewport');
  await page.keyboard.press('w');
  await tab.sees('#own-controls', 'Your camera');
  await page.selectOption('#scene', 'cave');
  await tab.until('the same cave', async () => String(await tab.colourAt(400, 20)) === String(inCave));
});

test("a trackpad's many small steps zoom as far as a wheel's one", async context => {
  const {tab, page} = await preview(context, new Pack());
  const widthAfter = async steps => {
    await page.click('#zoom');
    await page.mouse.move(...await tab.pointAt(0.5, 0.5));
    for (let step = 0; step < steps; step++) await page.mouse.wheel(0, -100 / steps);
    await page.evaluate(() => new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    return (await page.locator('#picture').boundingBox()).width;
  };
  const [fitted, byWheel, byTrackpad] = [await widthAfter(0), await widthAfter(1), await widthAfter(20)];
  assert(byWheel > 1.2 * fitted);
  assert(Math.abs(byTrackpad - byWheel) < 2);
});

test("a screenshot has no camera to move, and is held to the config's limits", async context => {
  const pack = new Pack();
  const {tab, page} = await preview(context, pack);
  await tab.panel('scene');
  await page.setInputFiles('#file', `${fixtures}/cave.jpg`);
  await tab.sees('#message', 'cave.jpg is');
  await tab.rests();
  await page.mouse.move(...await tab.pointAt(0.3, 0.3));
  await page.mouse.down();
  await page.mouse.move(...await tab.pointAt(0.6, 0.6), {steps: 3});
  await page.mouse.up();
  await page.keyboard.press('w');
  await page.click('#screenshot');
  await tab.sees('#screenshot', 'Use a screenshot');
  assert.equal(await page.textContent('#own-controls'), '');

  pack.write('vpfx-lint.toml', '[limits]\nimage-megapixels = 1');
  await tab.shows('save 2');
  const large = await page.evaluate(() => Object.assign(document.createElement('canvas'), {width: 1600, height: 900}).toDataURL());
  await page.setInputFiles('#file', {name: 'large.png', mimeType: 'image/png', buffer: Buffer.from(large.split(',')[1], 'base64')});
  await tab.sees('#message', /large.png cannot be used.*image-megapixels/);
});
