// Reads what the author drops or chooses, in whichever way the browser hands it over.

/** @typedef {Map<string, Uint8Array>} Files By path. A map is never changed, nor are its bytes. */

/**
 * @typedef {object} Dropped
 * @property {string} name Of the file or the folder. Every path begins with it.
 * @property {Listing} listing
 * @property {FileSystemDirectoryHandle | null} folder If it can be kept open.
 */

const mostFiles = 20000;
const mostOtherFiles = 200000;
const mostMegabytes = 256;

const isLeftOut = (/** @type {string} */ folder) => folder.startsWith('.') || folder === 'node_modules';

const isResourcePack = (/** @type {string[]} */ names) => names.includes('pack.mcmeta') && !names.includes('pack.json');

/** Whether a path in a resource pack is of a folder, or in one, that no effect can need. A folder's ends in a slash. */
const isOther = (/** @type {string} */ path) => /\/assets\/[^/]+\/(textures\/(?!effect\/)|(?!shaders\/|post_effect\/|textures\/))[^/]+\//i.test(path);

/** Files that have not been read yet, by path. It refuses too many before any is. */
export class Listing {
  /** @type {Map<string, File>} */
  files = new Map();
  #bytes = 0;
  /** @type {((others: Listing) => unknown)[]} Each lists a part of a resource pack that no effect can need. */
  #others = [];
  #mostFiles;

  constructor(most = mostFiles) {
    this.#mostFiles = most;
  }

  /** Until `readOthers`. */
  putOff(/** @type {(others: Listing) => unknown} */ list) {
    this.#others.push(list);
  }

  async readOthers() {
    const others = new Listing(mostOtherFiles);
    for (const list of this.#others) await list(others);
    return others.read();
  }

  /**
   * @param {string} path
   * @param {File} file
   */
  add(path, file) {
    this.files.set(path, file);
    this.#bytes += file.size;
    if (this.files.size > this.#mostFiles) throw new Error(`it has over ${this.#mostFiles.toLocaleString('en')} files. Choose the pack's own folder`);
    if (this.#bytes > mostMegabytes << 20) throw new Error(`it is over ${mostMegabytes} MB. Choose the pack alone, or use the vpfx-lint that you download`);
  }

  /**
   * @param {string} path
   * @param {FileSystemHandle} handle
   * @returns {Promise<void>}
   */
  async addHandle(path, handle, inResourcePack = false) {
    if (handle instanceof FileSystemFileHandle) return this.add(path, await handle.getFile());
    if (inResourcePack && isOther(`${path}/`)) return this.putOff(others => others.addHandle(path, handle));
    const children = [];
    for await (const child of /** @type {FileSystemDirectoryHandle} */ (handle).values()) {
      if (child.kind === 'file' || !isLeftOut(child.name)) children.push(child);
      if (children.length > this.#mostFiles) break;
    }
    const isInside = inResourcePack || isResourcePack(children.map(({name}) => name));
    for (const child of children) await this.addHandle(`${path}/${child.name}`, child, isInside);
  }

  /**
   * @param {string} path
   * @param {FileSystemEntry} entry
   * @returns {Promise<void>}
   */
  async addEntry(path, entry, inResourcePack = false) {
    if (entry.isFile) return this.add(path, await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject)));
    if (inResourcePack && isOther(`${path}/`)) return this.putOff(others => others.addEntry(path, entry));
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @returns {Promise<FileSystemEntry[]>} */
    const more = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    const children = [];
    for (let some = await more(); some.length && children.length <= this.#mostFiles; some = await more()) {
      children.push(...some.filter(child => child.isFile || !isLeftOut(child.name)));
    }
    const isInside = inResourcePack || isResourcePack(children.map(({name}) => name));
    for (const child of children) await this.addEntry(`${path}/${child.name}`, child, isInside);
  }

  /**
   * Whether it has a file of that path, size and time.
   * @param {string} path
   * @param {File} file
   */
  #has(path, file) {
    const own = this.files.get(path);
    return own?.size === file.size && own.lastModified === file.lastModified;
  }

  sharesFileWith(/** @type {Listing} */ other) {
    return [...other.files].some(([path, file]) => this.#has(path, file));
  }

  /**
   * @param {{listing: Listing, files: Files}} [earlier] A file that has its size and its time is not read again.
   * @returns {Promise<Files>}
   */
  async read(earlier) {
    const files = new Map();
    for (const [path, file] of this.files) {
      const known = earlier && earlier.listing.#has(path, file) ? earlier.files.get(path) : undefined;
      files.set(path, known ?? new Uint8Array(await file.arrayBuffer()));
    }
    return files;
  }
}

/** @returns {Promise<Dropped>} */
export async function fromFolder(/** @type {FileSystemDirectoryHandle} */ folder) {
  const listing = new Listing();
  const name = folder.name.replace(/[/\\]/g, '') || 'folder'; // a whole drive is called `\`
  await listing.addHandle(name, folder);
  return {name, listing, folder};
}

/** Several files or folders at once count as the contents of one folder. */
const nameForAll = 'dropped files';

/** @returns {Dropped} */
export function fromInput(/** @type {File[]} */ files) {
  const listing = new Listing();
  const folderName = files[0].webkitRelativePath.split('/')[0];
  const name = folderName || (files.length === 1 ? files[0].name : nameForAll);
  const foldersWith = (/** @type {string} */ wanted) => files.filter(file => file.name === wanted).map(file => file.webkitRelativePath.slice(0, -wanted.length));
  const resourcePacks = foldersWith('pack.mcmeta').filter(folder => !foldersWith('pack.json').includes(folder));
  for (const file of files) {
    const path = file.webkitRelativePath || (files.length === 1 ? name : `${name}/${file.name}`);
    if (path.split('/').slice(1, -1).some(isLeftOut)) continue;
    if (isOther(path) && resourcePacks.some(folder => path.startsWith(folder))) listing.putOff(others => others.add(path, file));
    else listing.add(path, file);
  }
  return {name, listing, folder: null};
}

/**
 * It must be called during the event, after which a drop is empty.
 * @returns {Promise<Dropped>}
 */
export async function fromDrop(/** @type {DataTransfer} */ drop) {
  const items = [...drop.items].filter(item => item.kind === 'file');
  const entries = items.map(item => item.webkitGetAsEntry());
  const files = [...drop.files];
  const isOneFolder = items.length === 1 && entries[0]?.isDirectory;
  const handle = isOneFolder && isSecureContext ? await items[0].getAsFileSystemHandle?.().catch(() => null) : null;
  if (handle instanceof Object && handle.kind === 'directory') {
    try {
      return await fromFolder(/** @type {FileSystemDirectoryHandle} */ (handle));
    } catch (error) {
      if (!(error instanceof DOMException)) throw error; // Chrome keeps some folders back, but still gives a copy
    }
  }
  if (!entries.some(entry => entry?.isDirectory)) return fromInput(files);

  const listing = new Listing();
  const name = isOneFolder ? files[0].name : nameForAll;
  for (const entry of entries) if (entry) await listing.addEntry(isOneFolder ? name : `${name}/${entry.name}`, entry);
  return {name, listing, folder: null};
}
