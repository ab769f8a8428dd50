// Instances of the WebAssembly module, as processes that exchange messages. This is the other side of core/system/host_web.hpp.

/** @import {Instance, Start} from './vpfx-lint.js' */

/**
 * @typedef {object} Surroundings
 * @property {Start} start
 * @property {WebAssembly.Module} module
 * @property {Set<string>} overdue Work that did not end in time, before the page last started this thread.
 * @property {(deadline: {work: string, seconds: number} | null) => void} onDeadline
 * @property {() => void} onCheckpoint
 */

// As in WorkerEnd.
const crashed = 0;
const outOfTime = 71;
const outOfMemory = 72;
const parent = 0;

/** Thrown through an instance to end it. Emscripten's `exit` throws the like. */
class Exit {
  constructor(/** @type {number} */ status) {
    this.status = status;
  }
}

/** Their length and their FNV-1a hash. */
function nameOf(/** @type {Uint8Array[]} */ messages) {
  let hash = 0x811c9dc5;
  for (const message of messages) for (let at = 0; at < message.length; at++) hash = Math.imul(hash ^ message[at], 0x01000193);
  return `${messages.map(message => message.length)} ${hash}`;
}

export class Process {
  /** @type {Uint8Array[]} */
  inbox = [];
  /** @type {Uint8Array[]} */
  outbox = [];
  /** @type {number | null} Null while it lives. */
  status = null;
  /** @type {unknown} What ended it. */
  cause = null;

  #surroundings;
  /** @type {Map<number, Process>} */
  #workers = new Map();
  #workersStarted = 0;
  /** @type {Uint8Array[]} What it is answering. */
  #batch = [];
  #nameOfBatch = '';
  #deadline = Infinity;
  #mostBytes = Infinity;
  /** @type {WebAssembly.Memory} */
  #memory = new WebAssembly.Memory({initial: 0});

  constructor(/** @type {Surroundings} */ surroundings) {
    this.#surroundings = surroundings;
    /** @type {Pick<Instance, 'instantiate' | 'print' | 'printErr'>} */
    const options = {instantiate: imports => this.#instantiate(imports), print() {}, printErr() {}};
    surroundings.start(options); // fills it in at once, though it also gives a promise
    this.instance = /** @type {Instance} */ (options);
  }

  #instantiate(/** @type {Record<string, Record<string, Function>>} */ imports) {
    const grow = imports.env.emscripten_resize_heap;
    imports.env.emscripten_resize_heap = (/** @type {number} */ bytes) => {
      if (bytes >>> 0 > this.#mostBytes) throw new Exit(outOfMemory);
      return grow(bytes);
    };
    const instance = new WebAssembly.Instance(this.#surroundings.module, {...imports, host: this.#host()});
    this.#memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    return instance;
  }

  /** Lets it answer all that it has been sent. Whatever goes wrong ends this process alone. */
  run() {
    if (this.status !== null) return;
    this.#batch = [...this.inbox];
    this.#nameOfBatch = '';
    try {
      this.instance._serve();
    } catch (thrown) {
      this.status = thrown instanceof Object && 'status' in thrown ? Number(thrown.status) : crashed;
      this.cause = thrown;
    }
    this.#batch = [];
    if (this.#deadline < Infinity) this.#surroundings.onDeadline(null);
  }

  #checkpoint() {
    this.#surroundings.onCheckpoint();
    if (this.status !== null) throw new Exit(this.status);
    if (performance.now() > this.#deadline) throw new Exit(outOfTime);
  }

  /** Work that passes no checkpoint can only be stopped with the whole thread, so the page is told of each deadline. */
  #allowSeconds(/** @type {number} */ seconds) {
    this.#checkpoint();
    if (seconds === Infinity && this.#deadline === Infinity) return;
    this.#deadline = performance.now() + seconds * 1000;
    this.#nameOfBatch ||= nameOf(this.#batch);
    if (this.#surroundings.overdue.has(this.#nameOfBatch)) throw new Exit(outOfTime);
    this.#surroundings.onDeadline(seconds === Infinity ? null : {work: this.#nameOfBatch, seconds});
  }

  #worker(/** @type {number} */ number) {
    const worker = this.#workers.get(number);
    if (!worker) throw new Error(`there is no worker ${number}`);
    return worker;
  }

  #host() {
    const from = (/** @type {number} */ peer) => peer === parent ? this.inbox : this.#worker(peer).outbox;
    const to = (/** @type {number} */ peer) => peer === parent ? this.outbox : this.#worker(peer).inbox;
    const memory = () => new Uint8Array(this.#memory.buffer);
    /** @type {Record<string, (...numbers: number[]) => unknown>} */
    const host = {
      start: () => {
        this.#workers.set(++this.#workersStarted, new Process(this.#surroundings));
        return this.#workersStarted;
      },
      kill: number => this.#worker(number).status ??= crashed,
      collect: number => {
        const {status} = this.#worker(number);
        this.#workers.delete(number);
        return status ?? crashed;
      },
      send: (peer, address, size) => to(peer).push(memory().slice(address, address + size)),
      await: peer => {
        if (peer !== parent && !from(peer).length) this.#worker(peer).run();
        return from(peer)[0]?.length ?? -1;
      },
      take: (peer, address) => memory().set(from(peer).shift() ?? [], address),
      allowSeconds: seconds => this.#allowSeconds(seconds),
      allowMoreBytes: bytes => this.#mostBytes = memory().length + bytes,
      checkpoint: () => this.#checkpoint(),
    };
    return host;
  }
}
