// Writes into a folder that the browser keeps open. Paths begin with the folder's own name.
import {PartlySaved, messageOf} from './api.js';

/** @import {Files} from './reading.js' */

/** @typedef {{written: Files, removed: string[]}} Change */

/** While files are renamed, this holds a copy of each, so that none is lost if the tab is closed. */
const spareFolder = '.vpfx-lint-renaming';

/**
 * @param {FileSystemDirectoryHandle} top
 * @param {string[]} names
 */
async function folderAt(top, names, create = false) {
  let folder = top;
  for (const name of names) folder = await folder.getDirectoryHandle(name, {create});
  return folder;
}

const namesIn = (/** @type {string} */ path) => path.split('/').slice(1);

/**
 * @param {FileSystemDirectoryHandle} top
 * @param {string} path
 */
async function fileAt(top, path, create = false) {
  const names = namesIn(path);
  return (await folderAt(top, names.slice(0, -1), create)).getFileHandle(names[names.length - 1], {create});
}

/**
 * Each file is whole afterwards, old or new: the browser writes it under another name first.
 * @param {FileSystemDirectoryHandle} top
 * @param {Files} files
 * @param {string[]} done Gains the path of each file that has been written.
 */
export async function writeFiles(top, files, done = []) {
  for (const [path, bytes] of files) {
    const stream = await (await fileAt(top, path, true)).createWritable();
    await stream.write(/** @type {Uint8Array<ArrayBuffer>} */ (bytes));
    await stream.close();
    done.push(path);
  }
}

/**
 * It begins to write the file, and then leaves it as it is.
 * @param {FileSystemDirectoryHandle} top
 * @param {string} path
 */
export async function isReadOnly(top, path) {
  try {
    await (await (await fileAt(top, path)).createWritable()).abort();
    return false;
  } catch (error) {
    return error instanceof DOMException && error.name === 'NoModificationAllowedError';
  }
}

/**
 * With the folders that this leaves empty.
 * @param {FileSystemDirectoryHandle} top
 * @param {string} path
 */
async function remove(top, path) {
  for (const names = namesIn(path); names.length;) {
    const name = names.pop() ?? '';
    const folder = await folderAt(top, names);
    await folder.removeEntry(name);
    if (!(await folder.keys().next()).done) return;
  }
}

/**
 * @param {Uint8Array | undefined} one
 * @param {Uint8Array | undefined} other
 */
export const isSameBytes = (one, other) => one === other || (one?.length === other?.length && Boolean(one?.every((byte, at) => byte === other?.[at])));

/**
 * @param {FileSystemDirectoryHandle} top
 * @param {string} path
 */
async function bytesAt(top, path) {
  try {
    return new Uint8Array(await (await (await fileAt(top, path)).getFile()).arrayBuffer());
  } catch (error) {
    if (error instanceof DOMException && error.name === 'NotFoundError') return undefined;
    throw error;
  }
}

/**
 * Writes nothing unless each file that it would touch is still what the change was made for. Throws PartlySaved if it fails midway.
 * @param {FileSystemDirectoryHandle} top
 * @param {Files} before
 * @param {Change} change
 */
export async function writeChange(top, before, {written, removed}) {
  // Where case does not matter, a name that only changes its case is the same file.
  const renamed = new Set(removed.map(path => path.toLowerCase()));
  for (const path of [...written.keys(), ...removed]) {
    const now = await bytesAt(top, path);
    const isNewName = !before.has(path) && renamed.has(path.toLowerCase());
    if (!isNewName && !isSameBytes(now, before.get(path))) throw new Error(`${path} was saved again in the meantime, so nothing was written. Try once more`);
  }
  /** @type {string[]} */
  const done = [];
  try {
    if (removed.length) await writeFiles(await top.getDirectoryHandle(spareFolder, {create: true}), written);
    for (const path of removed) {
      await remove(top, path);
      done.push(`${path} (moved into ${spareFolder})`);
    }
    await writeFiles(top, written, done);
    if (removed.length) await top.removeEntry(spareFolder, {recursive: true});
  } catch (error) {
    const why = `the browser could not write a file (${messageOf(error)})`;
    throw done.length ? new PartlySaved(`${why}. Already written: ${done.join(', ')}. Try again for the rest`) : new Error(`${why}. Try again`);
  }
}
