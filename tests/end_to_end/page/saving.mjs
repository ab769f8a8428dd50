// What leaves the page is what it showed, and a screenshot stays as it came.
import assert from 'node:assert/strict';
import {execFileSync, execSync} from 'node:child_process';
import {readFileSync, writeFileSync} from 'node:fs';
import {test} from 'node:test';
import {Pack, fixtures, preview} from './preview.mjs';

const moving = () => new Pack().setWarmth('fract(vpfx_Time * 0.3)');

/** A PNG's size, and a hash of its pixels. */
const contentOf = (page, png) => page.evaluate(async base64 => {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), letter => letter.charCodeAt(0))]));
  const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
  canvas.drawImage(image, 0, 0);
  const hash = await crypto.subtle.digest('SHA-1', canvas.getImageData(0, 0, image.width, image.height).data);
  return {width: image.width, height: image.height, hash: new Uint8Array(hash).join()};
}, png.toString('base64'));

/** A file of one colour with a white corner, in the folder where the preview was started. */
async function screenshot(page, pack, name, [width, height], colour) {
  const url = await page.evaluate(([size, fillStyle, type]) => {
    const canvas = Object.assign(document.createElement('canvas'), size);
    Object.assign(canvas.getContext('2d'), {fillStyle}).fillRect(0, 0, size.width, size.height);
    Object.assign(canvas.getContext('2d'), {fillStyle: 'white'}).fillRect(0, 0, 30, 30);
    return canvas.toDataURL(type);
  }, [{width, height}, colour, name.endsWith('.png') ? 'image/png' : 'image/jpeg']);
  writeFileSync(`${pack.folder}/${name}`, Buffer.from(url.split(',')[1], 'base64'));
  return `${pack.folder}/${name}`;
}

async function checkCommandDrawsSavedPicture({tab, page}, pack) {
  await tab.panel('save');
  await page.click('#copy');
  await tab.sees('#command', 'vpfx-lint render');
  const command = await page.textContent('#command');
  const saved = await tab.download(() => page.click('#save'));
  execSync(`${command} --output drawn.png`, {cwd: pack.folder, stdio: 'pipe'});
  assert.deepEqual(await contentOf(page, readFileSync(`${pack.folder}/drawn.png`)), await contentOf(page, saved), command);
  return command;
}

test('a draft is marked, and Save PNG waits for the full picture', async context => {
  const {tab, page} = await preview(context, new Pack());
  await tab.panel('save');
  const release = await tab.hold(url => url.pathname.endsWith('pictures') && !url.searchParams.has('coarse'));
  await page.keyboard.press('w');
  await tab.sees('#draft', 'Draft');
  const early = await tab.download(() => page.click('#save').then(release));
  await tab.rests();
  assert(await page.isHidden('#draft'));
  assert.deepEqual(await contentOf(page, early), await contentOf(page, await tab.download(() => page.click('#save'))));
});

test('the copied command draws the saved picture: while playing, and of a pass, a channel and a screenshot', async context => {
  const pack = moving();
  const shown = await preview(context, pack, {plays: true});
  const {tab, page} = shown;
  await page.mouse.move(400, 300);
  await page.mouse.down();
  await page.mouse.move(500, 320, {steps: 3});
  await page.mouse.up();
  await page.keyboard.press('w');
  await tab.panel('scene');
  await page.fill('#held', '0.8');
  await tab.until('playing', async () => Number(await page.inputValue('#clock')) > 120.2);
  await checkCommandDrawsSavedPicture(shown, pack);
  assert.match((await tab.download(() => page.click('#save-scene'))).toString(), /position = \[[\d.]+, 65\.6, -[\d.]+\]\nyaw = 8\d[^]*HeldLightIntensity = 0\.8/);

  await page.setInputFiles('#file', await screenshot(page, pack, 'мой shot.jpg', [300, 200], 'teal'));
  await page.click('.tile:has-text("tint")');
  await page.selectOption('#channel', 'Blue');
  await tab.shows('150×100');
  assert.match(await checkCommandDrawsSavedPicture(shown, pack), /--input .мой shot.jpg. --pass tint --channel blue/);
});

test('a screenshot is never stretched or enlarged, says when it is scaled down, and belongs to one tab', async context => {
  const pack = new Pack();
  const {tab, page, openTab} = await preview(context, pack);
  await page.setInputFiles('#file', await screenshot(page, pack, 'wide.png', [2400, 600], 'red'));
  await tab.shows('1920×480, scaled down from 2400×600');
  await tab.panel('scene');
  await page.selectOption('#size', '480x270');
  await tab.shows('480×120, scaled down');

  const other = await openTab();
  await other.page.setInputFiles('#file', await screenshot(page, pack, 'tall.jpg', [100, 200], 'lime'));
  await other.panel('scene');
  await other.page.selectOption('#size', '1280x720');
  await other.shows(/100×200$/);
  assert((await other.colourAt(50, 100))[1] > 240);

  await page.bringToFront();
  await page.selectOption('#size', '1280x720');
  await tab.shows('1280×320');
  assert((await tab.colourAt(600, 200))[0] > 240);

  await page.setInputFiles('#file', `${fixtures}/valid/two_pass/pack.json`);
  await tab.sees('#message.error', 'pack.json cannot be used');
  await tab.shows('1280×320');
});

test('a clip is three seconds of video, in which the pack moves', async context => {
  const {tab, page} = await preview(context, moving());
  await tab.panel('scene');
  await page.selectOption('#size', '480x270');
  await tab.shows('480×270');
  const first = await tab.colourAt(240, 10);
  await tab.type('#clock', 122);
  await tab.rests();
  const later = await tab.colourAt(240, 10);
  assert(later[2] > first[2] + 100);
  await tab.type('#clock', 120);
  await tab.panel('save');
  const clip = await tab.download(() => page.click('#save-clip'));

  const player = await page.context().newPage();
  const {colours, ...about} = await player.evaluate(async base64 => {
    const video = Object.assign(document.createElement('video'), {src: `data:video/webm;base64,${base64}`});
    await new Promise((onloadeddata, onerror) => Object.assign(video, {onloadeddata, onerror}));
    const canvas = new OffscreenCanvas(video.videoWidth, video.videoHeight).getContext('2d');
    const colours = [];
    for (const currentTime of [0.01, 2.01]) {
      await new Promise(onseeked => Object.assign(video, {onseeked, currentTime}));
      // On a busy machine, the player can be at its time before it has a frame to draw.
      canvas.reset();
      for (let tries = 0; tries < 100 && !canvas.getImageData(240, 10, 1, 1).data[3]; tries++) {
        if (tries) await new Promise(resolve => setTimeout(resolve, 50));
        canvas.drawImage(video, 0, 0);
      }
      colours.push(...canvas.getImageData(240, 10, 1, 1).data);
    }
    return {seconds: video.duration, size: [video.videoWidth, video.videoHeight], colours};
  }, clip.toString('base64'));
  assert.deepEqual(about, {seconds: 3, size: [480, 270]});
  assert([...first, ...later].every((level, at) => Math.abs(level - colours[at]) < 12), `${colours} against ${first},${later}`);
});

test('a finding is explained and fixed in the folder, and the pack is then zipped for the game', async context => {
  const pack = new Pack().setWarmth('1.0 - pow(uv.x - 0.5, 2.0)');
  const {tab, page} = await preview(context, pack);
  await page.click('.why');
  await tab.sees('.explanation', 'Maths outside its domain');
  await page.click('.safe-fixes');
  await tab.sees('#message', 'Fixed U103');
  assert(pack.read('shaders/tint.fsh').includes('pow(abs(uv.x - 0.5), 2.0)'));
  await tab.sees('#status', 'No problems');
  const zip = await tab.download(() => page.click('#zip'));
  assert(zip.equals(execFileSync('vpfx-lint', ['pack', 'my pack', '--output', '-'], {cwd: pack.folder, stdio: 'pipe'})));
});

test('a double click does a thing once', async context => {
  const pack = new Pack().setWarmth('sqrt(uv.x - 0.5);\nwarmth += sqrt(uv.y - 0.5)');
  const {tab, page} = await preview(context, pack);
  const downloads = [];
  page.on('download', file => downloads.push(file.suggestedFilename()));
  const box = await page.locator('.fix').first().boundingBox();
  await page.mouse.click(box.x + 9, box.y + 9);
  await tab.shows('save 2');
  await page.locator('.fix').click({clickCount: 1, trial: true});
  await page.mouse.down({clickCount: 2}); // on the next finding's button, which has taken the first one's place
  await page.mouse.up({clickCount: 2});
  await tab.download(() => page.dblclick('#zip'));
  await tab.panel('save');
  await tab.download(() => page.click('#save-scene'));
  assert.deepEqual(downloads, ['demo-1.0.0.zip', 'view.toml']);
  assert.equal(pack.read('shaders/tint.fsh').match(/max\(/g).length, 1);
});

test("the page's fixes stop at `fix-rounds`, and say so", async context => {
  const pack = new Pack().setWarmth('sqrt(uv.x - 0.5);\nwarmth += pow(uv.y - 0.5, 2.0)').write('vpfx-lint.toml', '[limits]\nfix-rounds = 1');
  const {tab, page} = await preview(context, pack);
  await page.click('.all-fixes');
  await tab.sees('#message', /Fixed U103.*stopped at fix-rounds; apply the fixes again/);
});
