// The back end in the browser: it answers the page as the local server would, by way of cli/web/browser_backend.hpp.
// It holds only what the worker cannot: the order of its one job at a time, and what a new worker starts from when one is lost.
import {Outdated, messageOf, queryOf} from './api.js';
import {Engine, Hung} from './engine.js';
import {Turns} from './turns.js';

/** @import {Answered, Pack, Query, Sending, Tried} from './api.js' */
/** @import {Files} from './reading.js' */
/** @import {Project} from './project.js' */
/** @import {Change} from './writing.js' */

/** Leaves the worker to the new picture, and to the next move of a slider. */
const restMs = 400;
const mostHangs = 8;

/** @returns {Change} */
export function changeIn(/** @type {Answered} */ {header, bytes}) {
  const written = new Map();
  let at = 0;
  for (const {path, size} of header.written ?? []) written.set(path, new Uint8Array(bytes.slice(at, at += size).buffer));
  return {written, removed: header.removed ?? []};
}

/**
 * Runs work with a signal that is aborted when one of these is. Safari has `AbortSignal.any` only from 17.4.
 * @template T
 * @param {(AbortSignal | undefined)[]} signals
 * @param {(signal: AbortSignal) => Promise<T>} work
 */
async function untilAny(signals, work) {
  const any = new AbortController();
  for (const signal of signals) {
    if (signal?.aborted) any.abort();
    signal?.addEventListener('abort', () => any.abort(), {signal: any.signal});
  }
  try {
    return await work(any.signal);
  } finally {
    any.abort();
  }
}

const rest = () => new Promise(resolve => setTimeout(resolve, restMs));

export class BrowserBackend {
  engine = new Engine();
  /** @type {Project | null} */
  project = null;
  /** @type {Pack | null} */
  pack = null;

  #turns = new Turns();
  #stateNumber = 0;
  #revisions = 0;
  /** @type {Tried} What a new worker starts from. */
  #tried = {variant: '', effect: '', values: {}};
  #published = new EventTarget();
  /** Aborted by each save. */
  #save = new AbortController();
  /** Aborted by each save, and each new value. */
  #steps = new AbortController();
  /** Aborted by each click that waits for an answer. */
  #rightOfWay = new AbortController();
  /** @type {{project: Project, generation: number} | null} What the worker has open. */
  #opened = null;
  /** @type {ArrayBuffer | undefined} Its number comes from its bytes, so a new worker gives it the same. */
  #screenshot;
  /** @type {unknown} The `#opened` that has it: the worker forgets screenshots with each pack. */
  #screenshotIsIn;

  /**
   * The worker does one thing at a time. What hung is done again, and then ends as the limit says.
   * @template T
   * @param {() => Promise<T>} work
   */
  #inTurn(work) {
    return this.#turns.take(async () => {
      for (let hangs = 0; hangs < mostHangs; hangs++) {
        try {
          return await work();
        } catch (error) {
          if (!(error instanceof Hung)) throw error;
        }
      }
      throw new Error('the compiler hung on one shader after another. Take out the last thing that you added to them');
    });
  }

  /**
   * A question that needs no open pack.
   * @param {Files} files
   * @param {string} what
   * @param {Query} [query]
   * @param {AbortSignal} [stop]
   */
  askAbout(files, what, query = {}, stop) {
    this.#overtakeFrames();
    return this.#inTurn(() => this.engine.ask(files, what, query, {stop}));
  }

  /** Gives up the work on the pack that is open, so that the worker is free. `reload` takes it up again. */
  interrupt() {
    this.#save.abort();
    this.#steps.abort();
    this.#save = new AbortController();
  }

  #publish(/** @type {Pack} */ pack) {
    this.pack = {...pack, stateNumber: ++this.#stateNumber};
    this.#tried = pack.tried;
    this.#revisions = Math.max(this.#revisions, pack.newest.number);
    this.#published.dispatchEvent(new Event('state'));
    return this.pack;
  }

  /**
   * Within a turn, opens the project if this worker has not.
   * @param {Project} project
   * @param {AbortSignal} signal
   * @param {AbortSignal} [stop]
   */
  async #catchUp(project, signal, stop) {
    if (signal.aborted) throw new Outdated('the pack has just changed. Try once more');
    if (this.#opened?.project === project && this.#opened.generation === this.engine.generation) return;
    const save = this.pack ? this.pack.newest.save - (this.pack.reading ? 0 : 1) : 0;
    const {header} = await this.engine.ask(project.files, 'open', {path: project.path, revision: this.#revisions, save, ...queryOf(this.#tried)}, {signal, stop});
    if (project !== this.project) throw new Outdated('another pack has been opened');
    this.#opened = {project, generation: this.engine.generation};
    this.#publish(header);
    this.#goOn(false);
  }

  /**
   * @param {'read' | 'check' | 'estimate'} what
   * @param {AbortSignal} signal
   */
  async #step(what, signal) {
    const {project} = this;
    try {
      await this.#inTurn(async () => {
        if (!project) return;
        await this.#catchUp(project, signal);
        const {header} = await this.engine.ask(project.files, what, {}, {signal});
        if (signal.aborted) return;
        this.#publish(header);
        if (what === 'read') this.#goOn(false);
      });
    } catch (error) {
      if (error instanceof Outdated || signal.aborted || !this.pack) return;
      const problem = messageOf(error);
      const findings = what === 'read' ? [] : this.pack.findings;
      this.#publish({...this.pack, problem, findings, drawn: null, stale: true, checking: false, reading: false});
    }
  }

  /** After a save, the findings come before the picture. After a new value, the picture does. */
  async #goOn(/** @type {boolean} */ drawsFirst) {
    this.#steps.abort();
    const {signal} = this.#steps = new AbortController();
    if (drawsFirst) await rest();
    await this.#step('check', signal);
    await rest();
    if (this.pack?.drawn) await this.#step('estimate', signal);
  }

  /**
   * Resolves with the first findings.
   * @param {Project} project
   * @param {{keepsValues: boolean, stop: AbortSignal}} how
   */
  async open(project, {keepsValues, stop}) {
    this.close();
    this.engine.forgetHangs();
    this.project = project;
    if (!keepsValues) this.#tried = {variant: '', effect: '', values: {}};
    const {signal} = this.#save;
    await this.#inTurn(() => this.#catchUp(project, signal, stop));
  }

  close() {
    this.interrupt();
    if (this.project) this.project.folder = null;
    Object.assign(this, {project: null, pack: null});
    this.#opened = null;
  }

  /** The project's files have changed. */
  reload() {
    this.interrupt();
    if (this.pack) this.#publish({...this.pack, tried: this.#tried, reading: true});
    return this.#step('read', this.#save.signal);
  }

  async #stateAfter(/** @type {number} */ stateNumber) {
    while (!this.pack || this.pack.stateNumber === stateNumber) await new Promise(resolve => this.#published.addEventListener('state', resolve, {once: true}));
    return this.pack;
  }

  /**
   * @param {Project} project
   * @param {string} what
   * @param {Query} query
   * @param {Sending} sending
   */
  #askAboutPack(project, what, query, {body, signal: unwanted}) {
    return untilAny([this.#save.signal, unwanted], signal => this.#inTurn(async () => {
      await this.#catchUp(project, signal);
      const files = what === 'zip' ? await project.allFiles() : project.files;
      if ('screenshot' in query && this.#screenshotIsIn !== this.#opened) {
        await this.engine.ask(files, 'screenshot', {}, {body: this.#screenshot});
        this.#screenshotIsIn = this.#opened;
      }
      try {
        return {files, ...await this.engine.ask(files, what, query, {body, signal})};
      } catch (error) {
        // If the device gave up on the pack, the state now says why.
        if (error instanceof Outdated && !signal.aborted) this.#publish((await this.engine.ask(files, 'state', {})).header);
        throw error;
      }
    }));
  }

  /**
   * A frame can take many seconds, so it lets a click go first, and is then begun again.
   * @param {Project} project
   * @param {string} what
   * @param {Query} query
   * @param {Sending} sending
   */
  async #draw(project, what, query, {signal: unwanted}) {
    for (;;) {
      const {signal: overtaken} = this.#rightOfWay;
      try {
        return await untilAny([overtaken, unwanted], signal => this.#askAboutPack(project, what, query, {signal}));
      } catch (error) {
        if (!(error instanceof Outdated && overtaken.aborted && project === this.project)) throw error;
      }
    }
  }

  #overtakeFrames() {
    this.#rightOfWay.abort();
    this.#rightOfWay = new AbortController();
  }

  /**
   * A browser does not say that a file is read-only until it is asked to write it. So fixes are made again without such files.
   * @param {Project} project
   * @param {string} what
   * @param {Query} query
   * @param {Sending} sending
   */
  async #writableChange(project, what, query, sending) {
    for (let readOnly = /** @type {string[]} */ ([]); ;) {
      const known = Object.fromEntries(readOnly.map((path, at) => [`readOnly.${at}`, path]));
      const answer = await this.#askAboutPack(project, what, {...query, ...known}, sending);
      const found = await project.readOnlyIn(changeIn(answer));
      if (!found.length) return answer;
      if (what !== 'fix' || found.every(path => readOnly.includes(path))) throw new Error(`${found[0]} is read-only. Make it writable, and try again`);
      readOnly = [...readOnly, ...found];
    }
  }

  /**
   * @param {Project} project
   * @param {string} what
   * @param {Query} query
   * @param {Sending} sending
   */
  async #change(project, what, query, sending) {
    await project.askToWrite();
    this.#overtakeFrames();
    const tried = this.#tried;
    try {
      const answer = await this.#writableChange(project, what, query, sending);
      await project.apply(answer.files, changeIn(answer));
      if (what === 'keep') this.#tried = {...tried, variant: '', values: {}};
      return answer;
    } catch (error) {
      if (project === this.project) {
        // The worker may think that the values were kept, so it opens the pack again with them.
        this.#tried = tried;
        this.#opened = null;
      }
      throw error;
    } finally {
      if (project === this.project) this.reload();
    }
  }

  /**
   * @param {Project} project
   * @param {Query} query
   * @param {Sending} sending
   * @returns {Promise<Answered>}
   */
  async #tune(project, query, sending) {
    this.#steps.abort();
    try {
      const answer = await this.#askAboutPack(project, 'tune', query, sending);
      if (project !== this.project) throw new Outdated('another pack has been opened');
      return {...answer, header: this.#publish(answer.header)};
    } finally {
      if (project === this.project) this.#goOn(true);
    }
  }

  /**
   * @param {string} what
   * @param {Query} query
   * @param {Sending} sending
   * @returns {Promise<Answered>}
   */
  async ask(what, query, sending) {
    if (what === 'state') return {header: await this.#stateAfter(Number(query.after)), bytes: new Uint8ClampedArray()};
    const {project} = this;
    if (!project) throw new Error('no pack is open. Drop one on the page');
    if (['keep', 'fix', 'append'].includes(what)) return this.#change(project, what, query, sending);
    if (what === 'tune') return this.#tune(project, query, sending);
    if (what === 'pictures' || what === 'values') return this.#draw(project, what, query, sending);
    this.#overtakeFrames();
    const answer = await this.#askAboutPack(project, what, query, sending);
    if (what === 'screenshot') [this.#screenshot, this.#screenshotIsIn] = [sending.body, this.#opened];
    return answer;
  }
}
