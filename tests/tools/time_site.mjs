// Prints, as JSON, how long the site takes from a drop to all findings, and the native program for the same pack. They take
// turns, and each drop is on a new tab that has loaded. Usage: node time_site.mjs PROGRAM PACK
import {spawnSync} from 'node:child_process';
import {readFileSync} from 'node:fs';
import {dropAndCheck, launch, serveSite, visit} from '../end_to_end/site/site.mjs';

const [program, pack] = process.argv.slice(2);
const turns = 7;
const nativeRunsInATurn = 3;

/** The peak resident size of the largest tab's process, which holds the page and its worker. */
async function tabMegabytes(browser) {
  const {processInfo} = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const peakOf = ({id}) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))[1]) / 1024;
  return Math.max(...processInfo.filter(({type}) => type === 'renderer').map(peakOf));
}

function nativeMs() {
  const start = performance.now();
  if (spawnSync(program, [pack]).status !== 0) throw new Error(`${program} does not pass ${pack}`);
  return performance.now() - start;
}

const site = await serveSite();
const samples = {site: [], native: [], megabytes: []};
for (let turn = 0; turn < turns; turn++) {
  const browser = await launch(); // a new one, which has compiled nothing yet
  const page = await browser.newPage();
  await visit(page, site.address);
  samples.site.push(await dropAndCheck(page, pack));
  await page.locator('#viewport[aria-busy=false] #picture').waitFor();
  await page.locator('#cost:not(:empty)').waitFor();
  samples.megabytes.push(await tabMegabytes(browser));
  await browser.close();
  for (let run = 0; run < nativeRunsInATurn; run++) samples.native.push(nativeMs());
}
site.stop();
console.log(JSON.stringify(samples));
