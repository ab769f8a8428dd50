// The Web Worker in which all the work is done, one job at a time.
import {Process} from './processes.js';
import start from './vpfx-lint.js';

/**
 * @typedef {object} Job
 * @property {string} what
 * @property {Record<string, string | number>} query
 * @property {Uint8Array} body
 * @property {[string, Uint8Array | null][]} files Those that have changed since the last job. Null removes one.
 * @property {string[]} overdue
 * @property {string} wanted A `blob:` address, which the page revokes when it no longer wants the answer.
 */
/** @typedef {{answer: Uint8Array} | {crash: string} | {deadline: {work: string, seconds: number} | null}} News */

/** Stopping costs a worker, with its caches. So a job that nobody wants may end by itself first. */
const graceMs = 300;
const glanceMs = 100;
const top = '/dropped';

const encoder = new TextEncoder();
/** @type {Set<string>} */
const overdue = new Set();
let wanted = '';
let nextGlance = Infinity;
/** @type {boolean | undefined} */
let canGlance;

/**
 * @param {News} news
 * @param {Transferable[]} transfer
 */
const tell = (news, transfer = []) => postMessage(news, {transfer});

/** A busy worker gets no messages, but it can see whether an address in the browser's own memory is still there. */
function isWanted() {
  try {
    const request = new XMLHttpRequest();
    request.open('GET', wanted, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

function onCheckpoint() {
  if (performance.now() < nextGlance) return;
  nextGlance = Infinity;
  if (isWanted()) nextGlance = performance.now() + glanceMs;
  else backend?.instance._abandon();
}

/** @type {Process | undefined} */
let backend;

async function startBackend() {
  const response = await fetch(new URL('vpfx-lint.wasm', import.meta.url));
  if (!response.ok) throw new Error(`vpfx-lint.wasm could not be loaded (status ${response.status})`);
  const module = await WebAssembly.compile(await response.arrayBuffer());
  backend = new Process({start, module, overdue, onCheckpoint, onDeadline: deadline => tell({deadline})});
  backend.instance.FS.mkdirTree(top);
  backend.instance.FS.chdir(top);
  backend.inbox.push(encoder.encode('backend'));
  return backend;
}

const folderOf = (/** @type {string} */ path) => path.slice(0, path.lastIndexOf('/'));

/**
 * @param {Process} process
 * @param {Job['files']} files
 */
function putFiles({instance: {FS}}, files) {
  const removed = files.filter(([, bytes]) => !bytes).map(([path]) => path);
  for (const path of removed) FS.unlink(path);
  for (let folder of new Set(removed.map(path => folderOf(`${top}/${path}`)))) {
    for (; folder !== top && FS.analyzePath(folder).exists && FS.readdir(folder).length === 2; folder = folderOf(folder)) FS.rmdir(folder);
  }
  for (const [path, bytes] of files) {
    if (!bytes) continue;
    FS.mkdirTree(folderOf(`${top}/${path}`));
    FS.writeFile(path, bytes, {canOwn: true});
  }
}

function joined(/** @type {Uint8Array[]} */ parts) {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/**
 * @param {Process} process
 * @param {Job} job
 */
function work(process, job) {
  wanted = job.wanted;
  canGlance ??= isWanted(); // the first job is always wanted
  nextGlance = canGlance ? performance.now() + graceMs : Infinity;
  overdue.clear();
  for (const name of job.overdue) overdue.add(name);
  putFiles(process, job.files);
  const query = Object.entries(job.query).map(([key, value]) => `${key}\0${value}\0`).join('');
  process.inbox.push(encoder.encode(job.what), encoder.encode(query), job.body);
  process.run();
  if (process.status !== null) throw process.cause;
  const answer = joined(process.outbox.splice(0));
  tell({answer}, [answer.buffer]);
}

const started = startBackend();
onmessage = ({data}) => started.then(process => work(process, data)).catch(cause => tell({crash: cause?.message ?? String(cause)}));
