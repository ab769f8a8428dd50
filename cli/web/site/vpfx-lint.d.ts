// What Emscripten's vpfx-lint.js gives, as far as it is used.

export interface Instance {
  /** See ../CMakeLists.txt. */
  instantiate(imports: Record<string, Record<string, Function>>): WebAssembly.Instance;
  print(line: string): void;
  printErr(line: string): void;
  _serve(): void;
  _abandon(): void;
  FS: {
    analyzePath(path: string): {exists: boolean};
    chdir(folder: string): void;
    mkdirTree(folder: string): void;
    readdir(folder: string): string[];
    rmdir(folder: string): void;
    unlink(file: string): void;
    writeFile(file: string, bytes: Uint8Array, options: {canOwn: boolean}): void;
  };
}

export type Start = (options: Partial<Instance>) => Promise<Instance>;

declare const start: Start;
export default start;
