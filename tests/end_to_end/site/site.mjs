// The site on a plain file server, under a sub-path, and a tab that has it open.
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {mkdirSync, mkdtempSync, rmSync, symlinkSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {fileURLToPath} from 'node:url';
import {dropFiles} from '../../../scripts/javascript/browser.mjs';
export {launch} from '../../../scripts/javascript/browser.mjs';

export const root = fileURLToPath(new URL('../../..', import.meta.url));

/** Python's server sends no special headers. */
export async function serveSite() {
  const top = mkdtempSync(`${tmpdir()}/site-`);
  mkdirSync(`${top}/some one`);
  symlinkSync(`${root}dist/web`, `${top}/some one/vpfx-lint`);
  const server = spawn('python3', ['-u', '-m', 'http.server', '0', '--bind', '127.0.0.1', '--directory', top], {stdio: ['ignore', 'pipe', 'ignore']});
  let said = '';
  while (!/port \d+ /.test(said)) said += await once(server.stdout, 'data');
  return {
    address: `http://127.0.0.1:${/port (\d+)/.exec(said)[1]}/some%20one/vpfx-lint/`,
    stop() {
      server.kill();
      rmSync(top, {recursive: true});
    },
  };
}

/** Resolves once the checker has loaded. */
export async function visit(page, address) {
  await page.goto(address);
  await page.locator('#version', {hasText: 'glslang'}).waitFor();
}

/** If the page asks whether to add it to the open pack, it is opened instead. */
export async function drop(page, ...paths) {
  await page.evaluate(() => {
    const dialog = document.querySelector('#appending');
    window.answerer?.disconnect();
    window.answerer = new MutationObserver(() => dialog.open && dialog.querySelector('[value=open]:not([hidden])')?.click());
    window.answerer.observe(dialog, {attributeFilter: ['open']});
  });
  await dropFiles(page, ...paths);
}

/** Drops it, and resolves with the milliseconds from the drop until the page has all its findings. */
export async function dropAndCheck(page, ...paths) {
  await page.evaluate(async () => {
    const page = await import('./model.js');
    const {welcome} = await import('./opening.js');
    const earlier = page.model.pack?.newest.number;
    window.checked = new Promise(resolve => addEventListener('drop', resolve, {once: true, capture: true})).then(async () => {
      const start = performance.now();
      do await page.nextChange();
      while (!welcome.refusal && (!page.model.pack || page.model.pack.newest.number === earlier || page.model.pack.checking));
      return performance.now() - start;
    });
  });
  await drop(page, ...paths);
  return page.evaluate(() => window.checked);
}
