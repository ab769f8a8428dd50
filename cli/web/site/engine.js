// The page's side of the Web Worker, which it ends and starts afresh when work in it hangs or crashes.
import {Outdated, answerFrom} from './api.js';

/** @import {Query} from './api.js' */
/** @import {Job, News} from './worker.js' */

/** @import {Files} from './reading.js' */

/** Past a deadline, the worker gets this long to notice by itself. */
const marginMs = 500;

/** Some work hung. The next worker knows that, and will report it, but it knows nothing else. */
export class Hung extends Error {}

class Thread {
  worker = new Worker(new URL('worker.js', import.meta.url), {type: 'module'});
  /** @type {Files} */
  files = new Map();
}

export class Engine {
  /** Rises each time the worker is lost. */
  generation = 0;

  /** @type {Thread | null} */
  #thread = null;
  /** @type {string[]} */
  #overdue = [];

  /** A machine that was busy or asleep can make honest work late, so each new pack starts with a clean slate. */
  forgetHangs() {
    this.#overdue = [];
  }

  /**
   * One at a time. Throws Hung, Outdated, or an Error whose message is for the user.
   * @param {Files} files What the worker is to see.
   * @param {string} what
   * @param {Query} query
   * @param {{body?: ArrayBuffer, signal?: AbortSignal, stop?: AbortSignal}} [options] After `signal` the work ends when it can. `stop` ends the worker at once.
   */
  async ask(files, what, query, {body = new ArrayBuffer(0), signal, stop} = {}) {
    if (signal?.aborted || stop?.aborted) throw new Outdated();
    const isFirst = !this.#thread; // by which the worker learns whether it can see the address at all
    const thread = this.#thread ??= new Thread();
    /** @type {Job['files']} */
    const changed = [...files].filter(([path, bytes]) => thread.files.get(path) !== bytes);
    for (const path of thread.files.keys()) if (!files.has(path)) changed.push([path, null]);
    thread.files = files;

    const wanted = URL.createObjectURL(new Blob(['wanted'], {type: 'text/plain'}));
    const abandon = () => URL.revokeObjectURL(wanted);
    if (!isFirst) signal?.addEventListener('abort', abandon);
    try {
      return answerFrom(await this.#run(thread, {what, query, body: new Uint8Array(body), files: changed, overdue: this.#overdue, wanted}, stop));
    } finally {
      signal?.removeEventListener('abort', abandon);
      abandon();
    }
  }

  /**
   * @param {Thread} thread
   * @param {Job} job
   * @param {AbortSignal} [stop]
   * @returns {Promise<Uint8ClampedArray<ArrayBuffer>>}
   */
  #run({worker}, job, stop) {
    return new Promise((resolve, reject) => {
      let timer = 0;
      const onStop = () => lose(new Outdated());
      const lose = (/** @type {Error} */ error) => {
        window.clearTimeout(timer);
        stop?.removeEventListener('abort', onStop);
        worker.terminate();
        worker.onmessage = null;
        this.#thread = null;
        this.generation++;
        reject(error);
      };
      const giveUpOn = (/** @type {string} */ work) => {
        this.#overdue.push(work);
        lose(new Hung());
      };
      worker.onerror = () => lose(new Error('the checker could not be loaded. Reload the page, in a browser of 2024 or later'));
      worker.onmessage = (/** @type {MessageEvent<News>} */ {data}) => {
        window.clearTimeout(timer);
        if ('answer' in data) {
          stop?.removeEventListener('abort', onStop);
          resolve(new Uint8ClampedArray(/** @type {ArrayBuffer} */ (data.answer.buffer)));
        } else if ('crash' in data) {
          const why = /call stack|recursion/.test(data.crash) ? 'it is nested too deeply for a browser' : `the checker stopped (${data.crash})`;
          lose(new Error(`${why}. Try it in the vpfx-lint that you download`));
        } else if (data.deadline) {
          // In two steps, so that news which came while this thread was held up is read first.
          const {work, seconds} = data.deadline;
          timer = window.setTimeout(() => timer = window.setTimeout(giveUpOn, marginMs, work), Math.min(seconds, 86400) * 1000);
        }
      };
      stop?.addEventListener('abort', onStop);
      worker.postMessage(job);
    });
  }
}
