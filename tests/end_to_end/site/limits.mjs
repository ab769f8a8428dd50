// Packs that hang, crash or swamp a part of the checker.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {test} from 'node:test';
import {Pack, fixtures} from '../page/preview.mjs';
import {lint, openSite} from './tab.mjs';

const times = (count, text) => Array.from({length: count}, (unused, at) => text(at)).join('');

const killers = {
  'did not finish this shader in time': `struct S0 { float a; };\n${times(40, at => `struct S${at + 1} { S${at} a; S${at} b; };\n`)}uniform Block { S40 s; };`,
  'ran out of memory on this shader': 'bool same() { float a[20000000], b[20000000]; return a == b; } bool it = same();',
  'crashed on this shader': `const float c0 = 1.0; layout(constant_id = 0) const int k0 = 1;\n${times(30000, at => `const int k${at + 1} = k${at} + 1;\n`)}int last = k30000;`,
};

test('a shader that takes the compiler down costs one message, and the next save works', async context => {
  const pack = new Pack();
  const {tab, page} = await openSite(context);
  await tab.open(`${pack.folder}/my pack`);
  for (const [message, declarations] of Object.entries(killers)) {
    pack.setWarmth('0.9', declarations);
    await tab.sees('.finding', message);
    assert.equal(await tab.codes(), 'Z106');
    pack.setWarmth('0.8');
    await tab.sees('#status', 'No problems');
    await tab.rests();
  }
  assert.equal(await page.locator('#stale').isVisible(), false);
});

test('the page answers while the compiler hangs, and another pack can be dropped', async context => {
  const {tab, page} = await openSite(context);
  const hanging = new Pack().setWarmth('0.9', Object.values(killers)[0]);
  hanging.write('vpfx-lint.toml', '[limits]\ncompile-seconds = 86400'); // so that only the next drop ends it
  await page.setInputFiles('#folder-input', `${hanging.folder}/my pack`);
  await tab.sees('#opening', 'my pack');
  await tab.open(`${fixtures}/valid/one_pass`);
  await tab.sees('#source-is', 'one_pass');
  await tab.sees('#status', 'No problems');
  await tab.rests();
});

test('a slow picture lets a click go first, and is given up when a save comes', async context => {
  const pack = new Pack().setWarmth('slow()', 'float slow() { float x = uv.x; for (int i = 0; i < 9000; i++) x = sin(x + uv.y); return x; }');
  pack.write('vpfx-lint.toml', 'deep = false');
  const {tab, page} = await openSite(context);
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    window.jobs = [];
    Worker.prototype.postMessage = function (job) {
      window.jobs.push(job.what === 'pictures' && !job.query.shrink ? 'whole picture' : job.what);
      post.call(this, job);
    };
  });
  await tab.open(`${pack.folder}/my pack`);
  await page.waitForFunction(() => window.jobs.at(-1) === 'whole picture');
  await tab.download(() => page.click('#zip'));
  await page.waitForFunction(() => window.jobs.lastIndexOf('whole picture') > window.jobs.indexOf('zip')); // it was broken off, and is begun again
  pack.setWarmth('0.5');
  await tab.shows('save 2');
});

test('deep nesting is never an error of the pack, and sizes past 32 bits are refused', async context => {
  const {tab, page} = await openSite(context);
  for (const expression of [`${'('.repeat(1450)}uv.x${')'.repeat(1450)}`, `0.9; ${'if (uv.x > 0.1) warmth = 0.2; else '.repeat(1300)}warmth = uv.y`]) {
    await tab.open(`${new Pack().setWarmth(expression).folder}/my pack`);
    // How much room there is depends on how far the browser has optimised the code.
    await page.locator('#picture:visible').or(page.getByText('for a browser. Try it').filter({visible: true})).first().waitFor();
    assert.equal(await tab.codes(), '');
  }
  await tab.open(`${new Pack().setWarmth(`${'abs('.repeat(400)}uv.x${')'.repeat(400)}`).folder}/my pack`);
  await tab.sees('#status', 'No problems');
  await tab.rests();

  const png = readFileSync(`${fixtures}/valid/two_pass/textures/grain.png`);
  png.writeUInt32BE(65536, 16);
  png.writeUInt32BE(65536, 20);
  await tab.open(`${new Pack().write('textures/grain.png', png).write('vpfx-lint.toml', '[limits]\nunpacked-megabytes = 4096').folder}/my pack`);
  await tab.sees('.finding', 'image-megapixels');
});

test('the tiniest numbers count as zero, as on GPUs and in the native program', async context => {
  const {tab} = await openSite(context);
  for (const tiny of ['(uv.x + 1.0) * 1e-20 * 1e-20', '(uv.x + 1.0) * 1e-20 / 1e20', 'exp(-90.0 - uv.x)']) {
    const pack = new Pack().setWarmth('share()', `float share() { float weight = ${tiny}; return weight / (weight + weight); }`);
    assert.match(lint(`${pack.folder}/my pack`).stdout, /U103/);
    await tab.open(`${pack.folder}/my pack`);
    assert.equal(await tab.codes(), 'U103');
  }
});
