// The site on a plain file server, under a sub-path, and a tab that has it open.
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {mkdirSync, mkdtempSync, rmSync, symlinkSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {fileURLToPath} from 'node:url';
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

/** As from a file manager: the browser is given real paths. */
export async function drop(page, ...paths) {
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', {type, x: 300, y: 300, data: {items: [], files: paths, dragOperationsMask: 1}});
  }
  await session.detach();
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
