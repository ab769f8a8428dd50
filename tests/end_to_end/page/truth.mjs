// The page shows no wrong number, and no old picture without saying so.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {Pack, halfScreen, preview} from './preview.mjs';

const endlessLoop = '0.0; while (warmth < 0.5) warmth += floor(uv.x)';
const runawayLoop = '0.9; for (int i = 0; i < 9; i--) warmth *= 0.9';
const hugeLoop = '0.0; for (int i = 0; i < 60000; i++) for (int j = 0; j < 60000; j++) warmth += texture(InSampler, uv + warmth).r * 1e-9';
const isStriped = ([red, green, blue]) => red > green + 50 && blue > green;

test('it plays, shows a pass and a channel, and says when the server has gone', async context => {
  const {tab, page, server} = await preview(context, new Pack(), {plays: true});
  await tab.sees('#status', 'No problems');
  await tab.until('playing', async () => Number(await page.inputValue('#clock')) > 120.2);
  await page.keyboard.press('Space');
  await page.click('.tile:has-text("tint")');
  await tab.shows(/^tint of save 1 .* 427×240/);
  await tab.sees('.tile', /finish.*ms, 854×480.*half, Grain/);
  const [, green] = await tab.colourAt(200, 10);
  await page.selectOption('#channel', 'Green');
  assert.deepEqual(await tab.colourAt(200, 10), [green, green, green, 255]);
  server.kill('SIGINT');
  await tab.sees('#notice', 'The server has stopped');
});

test("in a scaled pass, a pixel's value is the picture's and the trace's", async context => {
  const pack = new Pack().setWarmth('0.0; result = vec4(mod(floor(gl_FragCoord.xy), 16.0) / 15.0, warmth, 1.0); return');
  const {tab, page} = await preview(context, pack.editGraph(graph => graph.targets['demo:half'].scale = 0.3));
  await page.click('.tile:has-text("tint")');
  await tab.shows('256×144');
  for (const [x, y] of [[138.1, 62.1], [138.9, 62.9], [0.6, 143.5], [255.4, 0.6]]) {
    await page.mouse.click(...await tab.pointAt(x / 256, y / 144));
    await page.locator('#trace[aria-busy=false]').waitFor();
    const pixel = [Number(await page.inputValue('#pixel-x')), Number(await page.inputValue('#pixel-y'))];
    assert.deepEqual(pixel, [Math.floor(x), Math.floor(y)]);
    const colour = (await tab.colourAt(...pixel)).join(' ');
    assert.equal((await page.textContent('.value:has-text("tint") .number')).trim().replace(/ +/g, ' '), colour);
    assert.match(await page.textContent('#trace'), new RegExp(`Stored ${colour} `));
  }
});

test('the chosen pass, input and trace follow their names', async context => {
  const pack = new Pack().write('shaders/far.fsh', new Pack().read('shaders/tint.fsh').replace('0.9', '0.1'));
  pack.editJson('pack.json', manifest => manifest.capabilities.scene_depth = true);
  const {tab, page} = await preview(context, pack);
  await page.click('.tile:has-text("tint")');
  await page.keyboard.press('Enter');
  await tab.sees('#trace-of', 'tint in save 1');

  pack.editGraph(({passes}) => passes.unshift({...passes[0], id: 'far', fragment_shader: 'demo:far', inputs: [{sampler_name: 'In', target: 'minecraft:scene_depth'}]}));
  await tab.shows('tint of save 2');
  await tab.sees('#trace-of', 'tint in save 2');
  await tab.sees('#trace', 'shaders/tint.fsh');

  pack.editGraph(({passes}) => passes.splice(1, 1));
  await tab.shows('Final picture of save 3');
  await tab.sees('#message', /no longer has tint.*trace is of the final pass/);
  await tab.sees('#trace-of', 'finish in save 3');

  await page.click('.tile:has-text("near is bright")');
  await tab.shows('depth of save 3');
  pack.editGraph(({passes}) => passes[0].inputs[0].target = 'minecraft:scene_color');
  await tab.shows('Final picture of save 4');
  await tab.sees('#message', 'no longer has depth');
});

test('after an error, the picture and the trace say that they are old, through a reload too', async context => {
  const pack = new Pack();
  const {tab, page} = await preview(context, pack);
  pack.setWarmth('0.0');
  await tab.shows('save 2');
  assert((await tab.colourAt(400, 20))[2] < 20);
  pack.setWarmth('nope /* <img src=x onerror=alert(1)> */');
  await tab.sees('.finding', /S101.*nope.*<img src=x/);
  assert.equal(await page.locator('img').count(), 0);
  await page.reload();
  await tab.sees('#stale', /save 3 cannot be drawn, so the picture is of save 2\. S101 at shaders\/tint.fsh:7/);
  await tab.sees('#findings-of', 'save 3');
  await page.keyboard.press('Enter');
  await tab.sees('#trace-of', 'Stale: finish in save 2');
});

test('a pack whose loop never ends is not kept as the last good one', async context => {
  const pack = new Pack();
  const {tab, page} = await preview(context, pack);
  await tab.sees('#status', 'No problems');
  const good = await tab.colourAt(400, 20);
  pack.setWarmth(endlessLoop);
  await tab.sees('#stale', /the picture is of save 1\. U108/);
  await tab.shows('save 1');
  assert.deepEqual(await tab.colourAt(400, 20), good);
  assert.equal(await page.locator('.finding').count(), 1);
});

test('a new save cancels a drawing that would take for ever', async context => {
  const pack = new Pack();
  const {tab, page} = await preview(context, pack);
  pack.setWarmth(hugeLoop);
  await tab.sees('.finding', 'U110');
  await tab.sees('#waiting', 'Drawing');
  pack.setWarmth('0.0');
  await tab.shows('save 3');
  await tab.sees('#status', 'No problems');
  assert(await page.isHidden('#notice') && await page.isHidden('#stale'));
});

test('when the device gives up on a loop, the finding with its line stays', async context => {
  const pack = new Pack();
  const {tab, page} = await preview(context, pack, {timeout: 3});
  await tab.sees('#status', 'No problems');
  pack.setWarmth(hugeLoop);
  await tab.sees('#stale', /the picture is of save 1\..*(in time|U110)/);
  assert.match(await page.textContent('#findings'), /U110.*shaders\/tint.fsh:7/);
  assert.doesNotMatch(await page.textContent('#findings'), /R101/);
});

test('in the order taken on a real GPU, nothing is drawn before it has been checked', async context => {
  const pack = new Pack();
  const {tab, page} = await preview(context, pack, {env: {VPFX_CHECK_FIRST: '1'}});
  const states = [];
  await page.route('**/state?*', async route => {
    const response = await route.fetch().catch(() => null);
    if (response) states.push(await response.json());
    await (response ? route.fulfill({response}) : route.abort()).catch(() => {});
  });
  await page.reload();
  pack.setWarmth(endlessLoop);
  await tab.sees('#stale', /the picture is of save 1\. U108/);
  pack.setWarmth(runawayLoop);
  await tab.sees('#stale', /the picture is of save 1\. It could freeze your GPU. Mend U110/);
  pack.setWarmth('BLUE', 'const float BLUE = 0.0; // [0.0 1.0]');
  await tab.shows('save 4');
  await tab.panel('settings');
  await tab.type('[aria-label="BLUE, as a number"]', 1);
  await tab.shows('tuned');
  assert((await tab.colourAt(400, 20))[2] > 200);
  assert(states.some(state => state.awaitsCheck));
  assert.deepEqual(states.filter(state => [2, 3].includes(state.drawn.save) || (state.awaitsCheck && !state.stale)), []);
});

test('a finding leads to its scene and pixels, and a striped pixel to the line at fault', async context => {
  const padding = Array.from({length: 30}, (_, at) => `warmth = warmth * 0.5 + 0.${at};`).join('\n');
  const pack = new Pack().setWarmth(`uv.y;\n${padding}\nwarmth = sqrt(0.5 - vpfx_RainStrength * uv.x)`);
  const {tab, page} = await preview(context, pack, {window: halfScreen});
  await page.getByText('Show its pixels').click();
  await tab.sees('#stripes', /U103: [\d,]+ pixels striped/);
  await tab.rests();
  assert.equal(await page.inputValue('#scene'), 'rain');
  assert.deepEqual([isStriped(await tab.colourAt(100, 20)), isStriped(await tab.colourAt(800, 20))], [false, true]);

  await page.mouse.click(...await tab.pointAt(0.2, 0.5));
  await tab.sees('#trace-of', 'finish in');
  await page.mouse.click(...await tab.pointAt(0.8, 0.5));
  await tab.sees('#trace-of', 'tint in');
  assert(await tab.isInView(page.locator('#trace .fault', {hasText: 'U103'})));
  assert(await tab.isInView(page.locator('.value[aria-pressed=true]', {hasText: 'tint'})));

  await page.click('#stripes');
  assert.equal(await page.inputValue('#scene'), 'noon');
});

test('a finding on another screen gets its pixel, even while a frame of this one is on its way', async context => {
  const {tab, page} = await preview(context, new Pack().setWarmth('vpfx_ViewSize.x == 960.0 ? sqrt(0.6 - uv.x) : 0.9'));
  await tab.sees('.finding', 'Seen in scene tall');
  const seenColumn = Number((await page.textContent('.finding')).match(/at pixel (\d+),/)[1]);
  const release = await tab.hold(url => url.pathname.endsWith('pictures'));
  await Promise.all([page.waitForRequest('**/pictures?*'), page.click('#play')]);
  await page.getByText('Show its pixels').click();
  release();
  await tab.shows('960×1080');
  await tab.sees('#trace .fault', 'U103');
  assert.equal(Number(await page.inputValue('#pixel-x')), seenColumn);
  const [marker, picture] = await Promise.all(['#marker', '#picture'].map(id => page.locator(id).boundingBox()));
  assert(Math.abs((marker.x + marker.width / 2 - picture.x) / picture.width - seenColumn / 480) < 0.02); // its target has half the width
});

test('a finding is gone only once it is mended, and the view that the author had then comes back', async context => {
  const pack = new Pack().setWarmth('sqrt(uv.x - 0.5)');
  const {tab, page} = await preview(context, pack);
  await tab.panel('scene');
  await page.selectOption('#scene', 'sunset');
  await tab.panel('findings');
  await page.getByText('Show its pixels').click();
  await tab.sees('#stripes', 'U103');
  for (const [save, warmth] of [[2, 'sqrt(uv.x - 0.4)'], [3, 'sqrt(uv.x -'], [4, 'sqrt(uv.x - 0.3)']]) {
    pack.setWarmth(warmth);
    await tab.until(`save ${save}`, async () => (await tab.checked()).newest.save === save);
    assert.doesNotMatch(await page.textContent('#message'), /is gone/);
  }
  await tab.sees('#stripes', 'U103');
  pack.setWarmth('0.9');
  await tab.sees('#message', 'is gone');
  assert.equal(await page.inputValue('#scene'), 'sunset');
});

test('following goes on after questions that failed', async context => {
  const pack = new Pack();
  const {tab, page} = await preview(context, pack);
  await page.route('**/state?*', route => route.abort(), {times: 4});
  await page.route('**/pictures?*', route => route.abort(), {times: 1});
  pack.setWarmth('0.8');
  await tab.sees('#status', 'Stopped');
  pack.setWarmth('0.7');
  await tab.shows('save 3');
  await tab.sees('#status', 'No problems');
});
