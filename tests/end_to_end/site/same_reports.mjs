// Drops each pack on the site in Chromium, and compares the report with the native program's.
// Usage: node same_reports.mjs PROGRAM PACK...
import {execFile} from 'node:child_process';
import {basename, dirname, resolve} from 'node:path';
import {isDeepStrictEqual} from 'node:util';
import {dropAndCheck, launch, serveSite, visit} from './site.mjs';

const [program, ...packs] = process.argv.slice(2).map(path => resolve(path));

function nativeReport(pack) {
  const options = {cwd: dirname(pack), maxBuffer: 1 << 28};
  return new Promise(done => execFile(program, ['--format', 'json', '--', basename(pack)], options, (status, stdout) => done(JSON.parse(stdout).packs[0])));
}

async function siteReport(page, pack) {
  await dropAndCheck(page, pack);
  return page.evaluate(async () => {
    const {backend, welcome} = await import('./opening.js');
    if (welcome.refusal) return {refusal: welcome.refusal, diagnostics: []};
    if (backend.project.isMade) return {isImported: true, diagnostics: []};
    return JSON.parse(new TextDecoder().decode((await backend.ask('report', {}, {})).bytes)).packs[0];
  });
}

/** The site's glslang is older than the game's, and S117 says so where that matters. */
const unchecked = report => report.diagnostics.filter(({code}) => code === 'S117').length;

/** Where the native program says to import it, the site does. */
const asksForImport = report => report.diagnostics.some(({code, help}) => code === 'F001' && help.includes('vpfx-lint import'));

function firstDifference(native, site, where = '') {
  if (isDeepStrictEqual(native, site)) return '';
  if (!(native instanceof Object && site instanceof Object)) return `${where}: ${JSON.stringify(native)}, but on the site ${JSON.stringify(site)}`;
  return Object.keys({...native, ...site}).map(key => firstDifference(native[key], site[key], `${where}/${key}`)).find(Boolean);
}

const site = await serveSite();
const browser = await launch();
const counts = {same: 0, explained: 0, different: 0};
try {
  const page = await browser.newPage();
  page.on('dialog', dialog => dialog.accept()); // an import is given up for the next pack
  await visit(page, site.address);
  await page.evaluate(async () => {
    const {backend} = await import('./opening.js');
    const ask = backend.ask.bind(backend);
    backend.ask = (what, ...rest) => what === 'pictures' ? Promise.reject(new Error('only reports are wanted')) : ask(what, ...rest);
  });
  for (const pack of packs) {
    const [ours, native] = await Promise.all([siteReport(page, pack), nativeReport(pack)]);
    const difference = ours.refusal ?? firstDifference(native, ours);
    const isExplained = unchecked(ours) > unchecked(native) || (ours.isImported && asksForImport(native));
    const ifNotSame = isExplained ? 'explained' : 'different';
  const verdict = difference ? ifNotSame : 'same';
    counts[verdict]++;
    if (difference) console.log(`${verdict}: ${pack} ${isExplained ? '' : difference.slice(0, 600)}`);
  }
} finally {
  await browser.close();
  site.stop();
}
console.log(`The site's reports: ${counts.same} the same, ${counts.explained} explained, ${counts.different} different.`);
process.exitCode = counts.different > 0 || counts.same === 0 ? 1 : 0;
