// For the tests, which lie outside the folder where Node looks for these packages.
import {execFileSync} from 'node:child_process';
import {chromium} from 'playwright-core';

// Chromium without its toolbars, which the whole browser spends over a second on for each test.
export const launch = () => chromium.launch({executablePath: execFileSync('which', ['chromium-headless-shell']).toString().trim()});

/**
 * As from a file manager: the browser is given real paths.
 * @param {import('playwright-core').Page} page
 * @param {string[]} paths
 */
export async function dropFiles(page, ...paths) {
  const session = await page.context().newCDPSession(page);
  for (const type of /** @type {const} */ (['dragEnter', 'dragOver', 'drop'])) {
    await session.send('Input.dispatchDragEvent', {type, x: 300, y: 300, data: {items: [], files: paths, dragOperationsMask: 1}});
  }
  await session.detach();
}
