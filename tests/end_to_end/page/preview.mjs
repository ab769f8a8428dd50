// A preview of a copy of a fixture, open in Chromium, for the length of one test.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {cpSync, mkdtempSync, readFileSync, renameSync, writeFileSync} from 'node:fs';
import {resolve} from 'node:path';
import {createInterface} from 'node:readline';
import {after} from 'node:test';
import {launch} from '../../../scripts/javascript/browser.mjs';

export const fixtures = resolve(process.env.root, 'fixtures');
export const halfScreen = {width: 683, height: 650};
export const patienceMs = 60000;

export const browser = await launch();
after(() => browser.close());

export class Pack {
  folder = resolve(mkdtempSync('case '));

  constructor(fixture = 'two_pass') {
    cpSync(`${fixtures}/valid/${fixture}`, `${this.folder}/my pack`, {recursive: true});
  }

  read(name) {
    return readFileSync(`${this.folder}/my pack/${name}`, 'utf8');
  }

  /** In one step, so that it counts as one save. */
  write(name, text) {
    writeFileSync(`${this.folder}/new`, text);
    renameSync(`${this.folder}/new`, `${this.folder}/my pack/${name}`);
    return this;
  }

  /** The first pass multiplies blue by this. */
  setWarmth(expression, declarations = '') {
    const original = readFileSync(`${fixtures}/valid/two_pass/shaders/tint.fsh`, 'utf8');
    return this.write('shaders/tint.fsh', original.replace('0.9', expression).replace('void main', `${declarations}\nvoid main`));
  }

  editJson(name, edit) {
    const value = JSON.parse(this.read(name));
    edit(value);
    return this.write(name, JSON.stringify(value));
  }

  editGraph(edit) {
    return this.editJson('post_effect/main.json', edit);
  }
}

export class Tab {
  constructor(page) {
    this.page = page;
  }

  /** Waits for an element to hold that text. */
  sees(selector, text) {
    return this.page.locator(selector, {hasText: text}).first().waitFor();
  }

  /** Waits until the picture is the one that the controls ask for. */
  rests() {
    return this.page.locator('#viewport[aria-busy=false] #picture').waitFor();
  }

  async shows(caption) {
    await this.sees('#caption', caption);
    await this.rests();
  }

  /** Waits until the newest save has been checked to the end, and gives the page's state of the pack. */
  checked() {
    return this.page.evaluate(async () => {
      const state = await import('./model.js');
      while (!state.model.pack || state.model.pack.checking || state.model.pack.reading) await state.nextChange();
      return state.model.pack;
    });
  }

  panel(name) {
    return this.page.click(`#tabs [value=${name}]`);
  }

  async type(selector, value) {
    await this.page.fill(selector, String(value));
    await this.page.press(selector, 'Enter');
  }

  colourAt(x, y) {
    return this.page.evaluate(at => [...document.querySelector('#picture').getContext('2d').getImageData(...at, 1, 1).data], [x, y]);
  }

  /** The place in the window of a spot of the picture, from 0 to 1. */
  async pointAt(x, y) {
    const box = await this.page.locator('#picture').boundingBox();
    return [box.x + x * box.width, box.y + y * box.height];
  }

  async until(what, holds) {
    const deadline = Date.now() + patienceMs;
    while (!await holds()) {
      assert(Date.now() < deadline, `timed out waiting for ${what}`);
      await this.page.waitForTimeout(50);
    }
  }

  /** Whether it is wholly in the window, and nothing lies over its middle or clips that away. */
  isInView(locator) {
    return locator.evaluate(element => {
      const {left, top, right, bottom} = element.getBoundingClientRect();
      const isInWindow = left >= -1 && top >= -1 && right <= innerWidth + 1 && bottom <= innerHeight + 1;
      return isInWindow && element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    });
  }

  /** Requests of that kind wait until the function that this gives is called. */
  async hold(isHeld) {
    let release;
    const released = new Promise(resolve => release = resolve);
    await this.page.route(isHeld, route => released.then(() => route.continue()));
    return release;
  }

  async download(act) {
    const [file] = await Promise.all([this.page.waitForEvent('download'), act()]);
    return readFileSync(await file.path());
  }
}

/** It starts paused, at the scene's own time, unless it `plays`. Its timeout is too long for a test to wait out. */
export async function preview(test, pack, {window = {width: 1280, height: 800}, plays = false, env = {}, path = 'my pack', timeout = 600, device = 'lavapipe', isDrawn = true} = {}) {
  const server = spawn('vpfx-lint', ['preview', path, '--no-open', '--device', device, '--timeout', timeout], {cwd: pack.folder, env: {...process.env, ...env}});
  const context = await browser.newContext({viewport: window, colorScheme: 'dark', reducedMotion: plays ? 'no-preference' : 'reduce'});
  const troubles = [];
  test.after(async () => {
    server.kill('SIGINT');
    await context.close();
    assert.deepEqual(troubles, []);
  });
  const [address] = await once(createInterface(server.stdout), 'line');
  context.setDefaultTimeout(patienceMs);
  context.on('weberror', thrown => troubles.push(thrown.error().stack));
  context.on('request', request => request.url().startsWith(address) || request.url().startsWith('blob:') || troubles.push(request.url()));
  async function openTab() {
    const tab = new Tab(await context.newPage());
    await tab.page.goto(address);
    if (isDrawn) await tab.rests();
    return tab;
  }
  const tab = await openTab();
  return {tab, page: tab.page, server, openTab};
}
