// The site, open in Chromium for the length of one test.
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import {after} from 'node:test';
import {Tab, browser, patienceMs} from '../page/preview.mjs';
import {dropAndCheck, serveSite, visit} from './site.mjs';

const site = await serveSite();
after(() => site.stop());

/** The native program. */
export const lint = (...words) => spawnSync('vpfx-lint', words, {encoding: 'utf8'});

class SiteTab extends Tab {
  open(...paths) {
    return dropAndCheck(this.page, ...paths);
  }

  codes() {
    return this.page.locator('#findings .finding > strong').allInnerTexts().then(codes => codes.join('').trim());
  }

  fileInTab(path) {
    return this.page.evaluate(async name => new TextDecoder().decode((await import('./opening.js')).backend.project.files.get(name)), path);
  }

  /** Answers the page's next question, and resolves with its words. */
  answer(isYes) {
    return new Promise(resolve => this.page.once('dialog', dialog => resolve((isYes ? dialog.accept() : dialog.dismiss()).then(() => dialog.message()))));
  }

  /** Whether the browser asks before it leaves the page. The page stays either way. */
  warnsOnLeaving() {
    return this.page.evaluate(() => !dispatchEvent(new Event('beforeunload', {cancelable: true})));
  }

  /** The browser's dialogs cannot be driven, so its private file system stands in for the folder that is picked. */
  async pickPrivateFolder() {
    await this.page.evaluate(() => window.showDirectoryPicker = () => navigator.storage.getDirectory());
  }

  /** With a text, it is written first. Null if there is no such file. */
  privateFile(path, text) {
    return this.page.evaluate(async ([names, written]) => {
      let folder = await navigator.storage.getDirectory();
      for (const name of names.slice(0, -1)) folder = await folder.getDirectoryHandle(name, {create: true});
      const file = await folder.getFileHandle(names.at(-1), {create: written !== undefined}).catch(() => null);
      if (written !== undefined) await new Blob([written]).stream().pipeTo(await file.createWritable());
      return file && (await file.getFile()).text();
    }, [path.split('/'), text]);
  }
}

/** Without `keepsFolders` it is like Firefox and Safari. Any request but for one of the site's own files fails the test. */
export async function openSite(test, {keepsFolders = true, userAgent} = {}) {
  const context = await browser.newContext({viewport: {width: 1280, height: 800}, userAgent});
  const troubles = [];
  test.after(async () => {
    await context.close();
    assert.deepEqual(troubles, []);
  });
  context.setDefaultTimeout(patienceMs);
  context.on('weberror', thrown => troubles.push(thrown.error().stack));
  context.on('request', request => {
    const isOwnFile = request.url().startsWith(site.address) && /^[\w.-]*$/.test(request.url().slice(site.address.length)) && request.method() === 'GET';
    if (!isOwnFile && !request.url().startsWith('blob:')) troubles.push(request.url());
  });
  if (!keepsFolders) await context.addInitScript(() => delete window.showDirectoryPicker && delete DataTransferItem.prototype.getAsFileSystemHandle);
  const tab = new SiteTab(await context.newPage());
  await visit(tab.page, site.address);
  return {tab, page: tab.page};
}

/** A libretro shader of one pass, in which `at` is the pixel's place in `Texture`. */
export const libretroShader = (colour, declarations = '') => `varying vec2 at;
#if defined(VERTEX)
attribute vec4 VertexCoord;
attribute vec4 TexCoord;
uniform mat4 MVPMatrix;
void main() { gl_Position = MVPMatrix * VertexCoord; at = TexCoord.xy; }
#elif defined(FRAGMENT)
uniform sampler2D Texture;
${declarations}
void main() { gl_FragColor = ${colour}; }
#endif
`;
