import assert from 'node:assert/strict';
import {execFileSync, spawn} from 'node:child_process';
import {once} from 'node:events';
import {readFileSync, renameSync, writeFileSync} from 'node:fs';
import {createInterface} from 'node:readline';
import {chromium} from 'playwright-core';

const server = spawn('vpfx-lint', ['preview', 'pack', '--no-open', '--device', 'lavapipe', '--timeout', '60']);
process.on('exit', () => server.kill());
const [address] = await once(createInterface(server.stdout), 'line');
const browser = await chromium.launch({executablePath: execFileSync('which', ['chromium']).toString().trim()});
const page = await browser.newPage({viewport: {width: 1280, height: 800}, colorScheme: 'dark'});
page.setDefaultTimeout(60000);
const troubles = [];
page.on('pageerror', error => troubles.push(error.message));
page.on('request', request => request.url().startsWith(address) || request.url().startsWith('blob:') || troubles.push(request.url()));

const original = readFileSync('pack/shaders/tint.fsh', 'utf8');
function save(value) {
  writeFileSync('new', original.replace('0.9', value));
  renameSync('new', 'pack/shaders/tint.fsh');
}
const colourAt = (x, y) => page.evaluate(at => [...document.querySelector('#picture').getContext('2d').getImageData(...at, 1, 1).data], [x, y]);
async function until(what, holds) {
  for (let tries = 0; !await holds(); tries++) {
    assert(tries < 600, `timed out waiting for ${what}`);
    await page.waitForTimeout(100);
  }
}
async function downloaded(button) {
  const [file] = await Promise.all([page.waitForEvent('download'), page.click(button)]);
  return readFileSync(await file.path());
}

await page.goto(address);
await page.getByText('No problems').waitFor();
await until('playing', async () => parseFloat(await page.textContent('#clock')) > 120.2);
await page.keyboard.press('Space');
await page.getByRole('button', {name: 'Play'}).waitFor();

// The strip, a channel, the wipe and the zoom.
await page.locator('.tile', {hasText: 'tint'}).click();
await page.locator('#picture[width="427"]').waitFor();
assert.match(await page.locator('.tile', {hasText: 'finish'}).textContent(), /ms, 854×480.*half, Grain/);
await page.locator('.tile', {hasText: 'finish'}).click();
await page.locator('#picture[width="854"]').waitFor();
const sky = await colourAt(400, 20);
await page.selectOption('#channel', 'Red');
assert.deepEqual(await colourAt(400, 20), [sky[0], sky[0], sky[0], 255]);
await page.selectOption('#channel', 'Colour');
await page.click('#compare');
await page.locator('#before').waitFor();
await page.click('#compare');
await page.keyboard.press('+');
assert.match(await page.textContent('#zoom'), /%/);
await page.keyboard.press('0');

// A save redraws. After an error the picture stays, and the pack's text is only text.
save('0.0');
await until('the new picture', async () => (await colourAt(400, 20))[2] < 20);
save('nope /* <img src=x onerror=alert(1)> */');
await page.getByText('Stale').waitFor();
assert.match(await page.textContent('.finding'), /S101.*nope.*<img src=x/);
assert.equal(await page.locator('img').count(), 0);
assert((await colourAt(400, 20))[0] > 50);

// A finding of --deep leads to its scene, its pixels and its trace.
save('sqrt(0.5 - vpfx_RainStrength * uv.x)');
await page.getByText('Show its pixels').click();
await page.locator('#trace .fault', {hasText: 'U103'}).waitFor();
assert.equal(await page.inputValue('#scene'), 'rain');
const isMarked = ([red, green, blue]) => red > green + 50 && blue > green;
assert.deepEqual([isMarked(await colourAt(100, 20)), isMarked(await colourAt(800, 20))], [false, true]);

// So does one on another screen, even while a frame of this one is on its way.
save('vpfx_ViewSize.x == 960.0 ? sqrt(0.6 - uv.x) : 0.9');
await page.getByText('Seen in scene tall').waitFor();
await page.route('**/pictures?*', async route => {
  await page.waitForTimeout(400);
  await route.continue();
});
await Promise.all([page.waitForRequest('**/pictures?*'), page.getByRole('button', {name: 'Play'}).click()]);
await page.getByText('Show its pixels').click();
await page.locator('#picture[width="960"]').waitFor();
await page.locator('#trace .fault', {hasText: 'U103'}).waitFor();
const seenColumn = Number((await page.textContent('.finding')).match(/at pixel (\d+),/)[1]);
const [marker, picture] = await Promise.all(['#marker', '#picture'].map(id => page.locator(id).boundingBox()));
assert(Math.abs((marker.x + marker.width / 2 - picture.x) / picture.width - seenColumn / 480) < 0.02); // its target has half the width
await page.unrouteAll({behavior: 'wait'});
await page.selectOption('#scene', 'rain');
await page.locator('#picture[width="854"]').waitFor();
save('0.9');
await page.getByText('No problems').waitFor();
await page.locator('#viewport').click({position: {x: 300, y: 300}});
await page.locator('#trace', {hasText: 'grain = '}).waitFor();
assert.equal(await page.locator('.value').count(), 2);

// The view can be changed, and kept.
await page.mouse.move(400, 300);
await page.mouse.down();
await page.mouse.move(500, 320, {steps: 5});
await page.mouse.up();
await page.keyboard.press('w');
await page.locator('#held').fill('0.8');
const scene = (await downloaded('#keep')).toString();
assert.match(scene, /position = \[[\d.]+, 65\.6, -[\d.]+\]\nyaw = 8\d[^]*HeldLightIntensity = 0\.8/);
await page.click('#copy');
await page.getByText('vpfx-lint render pack --scene view.toml').waitFor();
assert.equal((await downloaded('#save')).subarray(1, 4).toString(), 'PNG');
await page.setInputFiles('#file', 'screenshot.png');
await page.locator('#picture[width="160"]').waitFor();

await page.click('#theme');
assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), 'rgb(246, 246, 244)');
await page.setViewportSize({width: 640, height: 720});
assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 640);
server.kill('SIGINT');
await page.getByText('The server has stopped').waitFor();
assert.deepEqual(troubles, []);
await browser.close();
