// The least WebM file that holds one short VP8 track. The browser encodes the frames, but has no call that makes a file of them.

/** @import {Size} from './api.js' */

/** Matroska's numbers for these elements. */
const ids = {
  header: 0x1A45DFA3, docType: 0x4282, docTypeVersion: 0x4287, docTypeReadVersion: 0x4285,
  segment: 0x18538067, info: 0x1549A966, timestampScale: 0x2AD7B1, muxingApp: 0x4D80, writingApp: 0x5741, duration: 0x4489,
  tracks: 0x1654AE6B, track: 0xAE, trackNumber: 0xD7, trackUid: 0x73C5, trackType: 0x83, codec: 0x86,
  video: 0xE0, width: 0xB0, height: 0xBA, colour: 0x55B0, matrix: 0x55B1, range: 0x55B9, transfer: 0x55BA, primaries: 0x55BB,
  cluster: 0x1F43B675, timestamp: 0xE7, block: 0xA3,
};

/** Its bytes, from the highest. */
function whole(/** @type {number} */ number, length = Math.max(1, Math.ceil(Math.log2(number + 1) / 8))) {
  return Uint8Array.from({length}, (_, at) => Math.floor(number / 256 ** (length - 1 - at)) % 256);
}

function float(/** @type {number} */ number) {
  const view = new DataView(new ArrayBuffer(8));
  view.setFloat64(0, number);
  return view;
}

/**
 * @param {keyof typeof ids} name
 * @param {...BlobPart} contents
 */
function element(name, ...contents) {
  const body = new Blob(contents);
  const sevenBytesOfSize = 1;
  return new Blob([whole(ids[name]), whole(sevenBytesOfSize), whole(body.size, 7), body]);
}

function blockOf(/** @type {EncodedVideoChunk} */ chunk) {
  const [firstTrack, keyFrame] = [0x81, 0x80];
  const bytes = new Uint8Array(chunk.byteLength);
  chunk.copyTo(bytes);
  return element('block', whole(firstTrack), whole(Math.round(chunk.timestamp / 1000), 2), whole(chunk.type === 'key' ? keyFrame : 0), bytes);
}

/**
 * @param {EncodedVideoChunk[]} chunks Of under 32 seconds.
 * @param {Size & {seconds: number}} about
 */
export function webmOf(chunks, {width, height, seconds}) {
  const [bt601, narrow, srgb, bt709, videoTrack] = [6, 1, 13, 1, 1];
  const colour = element('colour',
    element('matrix', whole(bt601)), element('range', whole(narrow)), element('transfer', whole(srgb)), element('primaries', whole(bt709)));
  const track = element('track',
    element('trackNumber', whole(1)), element('trackUid', whole(1)), element('trackType', whole(videoTrack)), element('codec', 'V_VP8'),
    element('video', element('width', whole(width)), element('height', whole(height)), colour));
  const info = element('info',
    element('timestampScale', whole(1e6)), element('muxingApp', 'vpfx-lint'), element('writingApp', 'vpfx-lint'), element('duration', float(seconds * 1000)));
  return new Blob([
    element('header', element('docType', 'webm'), element('docTypeVersion', whole(4)), element('docTypeReadVersion', whole(2))),
    element('segment', info, element('tracks', track), element('cluster', element('timestamp', whole(0)), ...chunks.map(blockOf))),
  ], {type: 'video/webm'});
}
