// The files that are open: in a folder that is followed from save to save, or else only in this tab.
import {fromFolder} from './reading.js';
import {Turns} from './turns.js';
import {isReadOnly, isSameBytes, writeChange, writeFiles} from './writing.js';

/** @import {Dropped, Files, Listing} from './reading.js' */
/** @import {Change} from './writing.js' */

const leastRestMs = 300;
const mostFailedLooks = 10;

export class Project {
  /** Of the pack among the files. */
  path = '';
  /** As its manifest had it when it was opened; empty if that could not be read. */
  id = '';
  /** It has changes that are nowhere else. */
  isUnsaved = false;
  /** It came from a template or an import, and not from the author's disk. */
  isMade = false;
  /** It is what the template or the import gave, and so can be made again. */
  isAsMade = false;
  /** @type {{files: Files, path: string, pixelSize: number} | null} The effect that it was made from, if that takes a pixel size. */
  origin = null;
  /** @type {string[]} */
  notes = [];
  /** @type {FileSystemDirectoryHandle | null} */
  folder = null;

  /** @type {Listing | null} */
  #listing = null;
  /** Looking at the folder and writing to it take turns. */
  #turns = new Turns();

  /**
   * @param {string} name With which every path begins.
   * @param {Files} files
   */
  constructor(name, files) {
    this.name = name;
    this.files = files;
  }

  static async of(/** @type {Dropped} */ {name, listing, folder}) {
    const project = new Project(name, await listing.read());
    project.folder = folder;
    project.#listing = listing;
    return project;
  }

  /** With those of a resource pack that no effect can need. */
  async allFiles() {
    const others = await this.#listing?.readOthers();
    return others?.size ? new Map([...others, ...this.files]) : this.files;
  }

  get isZip() {
    return this.files.has(this.path);
  }

  /** Whether this is the earlier one again, after an edit, and not another pack of that name. A folder has a file that is untouched. */
  isLaterCopyOf(/** @type {Project} */ earlier) {
    const areCopies = [this, earlier].every(({isMade, folder}) => !isMade && !folder);
    if (!areCopies || this.path !== earlier.path || (this.id && earlier.id && this.id !== earlier.id)) return false;
    return this.isZip || Boolean(earlier.#listing && this.#listing?.sharesFileWith(earlier.#listing));
  }

  takeFilesOf(/** @type {Project} */ later) {
    Object.assign(this, {files: later.files, id: later.id || this.id, isUnsaved: false});
    this.#listing = later.#listing;
  }

  /** A zip on the disk is never changed. */
  get writesToFolder() {
    return this.folder !== null && !this.isZip;
  }

  /** Gives whether any file is other than it was. */
  async #look(/** @type {FileSystemDirectoryHandle} */ folder) {
    const {listing} = await fromFolder(folder);
    const files = await listing.read(this.#listing ? {listing: this.#listing, files: this.files} : undefined);
    this.#listing = listing;
    if (folder !== this.folder || (files.size === this.files.size && [...files].every(([path, bytes]) => isSameBytes(bytes, this.files.get(path))))) return false;
    this.files = files;
    return true;
  }

  /**
   * Until the folder is let go. A look can fail in the middle of a save, so only many failures in a row count.
   * @param {() => void} onSave
   * @param {(error: unknown) => void} onLoss
   */
  async follow(onSave, onLoss) {
    const {folder} = this;
    for (let failures = 0, restMs = leastRestMs; folder;) {
      await new Promise(resolve => setTimeout(resolve, restMs));
      if (folder !== this.folder) return;
      const start = performance.now();
      try {
        if (await this.#turns.take(() => this.#look(folder))) onSave();
        failures = 0;
      } catch (error) {
        if (++failures < mostFailedLooks) continue;
        this.folder = null;
        return onLoss(error);
      }
      restMs = Math.max(leastRestMs, 4 * (performance.now() - start));
    }
  }

  /** It must follow a click, since the browser may ask the author. */
  async askToWrite() {
    if (this.writesToFolder && await this.folder?.requestPermission({mode: 'readwrite'}) !== 'granted') {
      throw new Error('the browser was not allowed to change the folder. Try again, and allow it');
    }
  }

  /** The paths of those files that a change would touch, but cannot. */
  readOnlyIn(/** @type {Change} */ {written, removed}) {
    return this.#turns.take(async () => {
      const found = [];
      for (const path of [...written.keys(), ...removed]) if (this.folder && this.writesToFolder && await isReadOnly(this.folder, path)) found.push(path);
      return found;
    });
  }

  /**
   * @param {Files} before What the change was made for.
   * @param {Change} change
   */
  apply(before, change) {
    return this.#turns.take(async () => {
      if (!change.written.size && !change.removed.length) return;
      if (this.folder && this.writesToFolder) await writeChange(this.folder, before, change);
      else Object.assign(this, {folder: null, isUnsaved: true});
      this.isAsMade = false;
      this.files = new Map([...this.files, ...change.written].filter(([path]) => !change.removed.includes(path)));
    });
  }

  /** Makes a folder of its own name in that one, and keeps it open. */
  async moveInto(/** @type {FileSystemDirectoryHandle} */ parent) {
    for await (const name of parent.keys()) {
      if (name.toLowerCase() === this.name.toLowerCase()) throw new Error(`\`${parent.name}\` already has a \`${name}\`. Choose another folder`);
    }
    const folder = await parent.getDirectoryHandle(this.name, {create: true});
    try {
      await writeFiles(folder, await this.allFiles());
    } catch (error) {
      await parent.removeEntry(this.name, {recursive: true}); // half a pack would stand in the way of the next try
      throw error;
    }
    this.#listing = null;
    Object.assign(this, {folder, isUnsaved: false});
  }
}
