// What the server answers. Every address is relative, and so keeps the token.

/** @typedef {Record<string, string | number>} Query */
/** @typedef {{scene: string, pass: number, x: number, y: number, text: string}} Witness */
/** @typedef {{code: string, severity: string, message: string, help: string, place: string, snippet: string[], witness: Witness | null}} Finding */
/** @typedef {{name: string, output: string, reads: string[]}} Pass */
/** @typedef {Record<'time' | 'sun' | 'rain' | 'held' | 'yaw' | 'pitch' | 'eyeX' | 'eyeY' | 'eyeZ', number>} Controls */
/**
 * @typedef {{revision: number, generation: number, name: string, device: string, drawable: boolean, stale: boolean, checking: boolean,
 *   problem: string, findings: Finding[], passes: Pass[], scenes: (Controls & {name: string})[]}} State
 */
/** @typedef {{pictures: Map<string, ImageData>, passes: {ms: number, width: number, height: number}[], marked: number}} Drawn */
/**
 * @typedef {{file: string, line: number, source: string, folded_turns: number, values: {name: string, text: string, undefined: boolean}[],
 *   faults: {code: string, message: string, pass: string}[]}} TraceLine
 */
/** @typedef {{pass: string, lines: TraceLine[], ending: string, steps: number, reads: number}} Trace */

/**
 * Throws an Error whose message is for the user.
 * @param {string} what
 * @param {Query} query
 * @param {RequestInit} [options]
 */
export async function ask(what, query, options) {
  const search = new URLSearchParams(Object.entries(query).map(([key, value]) => [key, String(value)]));
  const response = await fetch(`${what}?${search}`, options);
  if (!response.ok) throw new Error(await response.text() || `the server answered ${response.status}`);
  return response;
}

/**
 * @param {Query} query
 * @returns {Promise<Drawn>}
 */
export async function draw(query) {
  const bytes = await (await ask('pictures', query)).arrayBuffer();
  let at = 4 + new DataView(bytes).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(bytes.slice(4, at)));
  const pictures = new Map();
  for (const {name, width, height} of header.pictures) {
    pictures.set(name, new ImageData(new Uint8ClampedArray(bytes, at, width * height * 4), width, height));
    at += width * height * 4;
  }
  return {...header, pictures};
}
