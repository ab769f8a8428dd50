// A few seconds of video. Each frame is drawn exactly and handed to the browser's encoder, however long that takes.
import {draw} from './api.js';
import {control, fitted, screenSize} from './derived.js';
import {newRun} from './playback.js';
import {webmOf} from './webm.js';

/** @import {Query, Size} from './api.js' */
/** @import {Model} from './model.js' */

const seconds = 3;
const framerate = 30;
const largest = {width: 1920, height: 1080};
const bitsForAPixel = 0.3;

/**
 * As Y, U and V planes in BT.601's narrow range. Players take VP8 to be that, but from a canvas Chrome makes another kind.
 * @param {ImageData} image
 * @param {Size} size Even.
 * @param {number} index
 */
function frameOf(image, {width, height}, index) {
  const planes = new Float32Array(width * height * 1.5).fill(128);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const at = 4 * (y * image.width + x);
      const [red, green, blue] = [image.data[at], image.data[at + 1], image.data[at + 2]];
      const u = width * height + (y >> 1) * width / 2 + (x >> 1); // which four pixels share
      planes[y * width + x] = 16 + 0.2568 * red + 0.5041 * green + 0.0979 * blue;
      planes[u] += (-0.1482 * red - 0.291 * green + 0.4392 * blue) / 4;
      planes[u + width * height / 4] += (0.4392 * red - 0.3678 * green - 0.0714 * blue) / 4;
    }
  }
  return new VideoFrame(new Uint8ClampedArray(planes), {
    format: 'I420', codedWidth: width, codedHeight: height, timestamp: Math.round(index * 1e6 / framerate), duration: Math.round(1e6 / framerate),
    colorSpace: {matrix: 'smpte170m', fullRange: false, primaries: 'bt709', transfer: 'iec61966-2-1'},
  });
}

/**
 * @param {Model} model
 * @param {Query} moment
 * @param {AbortSignal} signal
 * @param {(share: number) => void} progress
 */
export async function recordClip(model, moment, signal, progress) {
  const drawnSize = fitted(screenSize(model), largest);
  const even = (/** @type {number} */ side) => Math.max(side - side % 2, 2);
  const size = {width: even(drawnSize.width), height: even(drawnSize.height)};
  const config = {codec: 'vp8', ...size, framerate, bitrate: Math.ceil(size.width * size.height * framerate * bitsForAPixel)};
  if (!('VideoEncoder' in window) || !(await VideoEncoder.isConfigSupported(config)).supported) {
    throw new Error('this browser has no video encoder. Open the page in a recent Chrome, Edge or Firefox');
  }
  /** @type {EncodedVideoChunk[]} */
  const chunks = [];
  const encoder = new VideoEncoder({output: chunk => chunks.push(chunk), error() {}}); // after an error, the next call throws
  encoder.configure(config);
  const frames = seconds * framerate;
  // Its first frame begins as the moment's own row of frames did.
  const row = model.pack?.drawn?.readsEarlierFrames && {run: newRun(), delta: 1 / framerate, yawRate: 0, pitchRate: 0};
  try {
    for (let at = 0; at < frames; at++) {
      const time = control(model, 'time') + at / framerate;
      const {pictures} = await draw({...moment, ...drawnSize, ...row && {...row, played: at}, show: 'final', time}, signal);
      const [image] = pictures.values();
      const frame = frameOf(image, size, at);
      encoder.encode(frame, {keyFrame: at === 0});
      frame.close();
      progress((at + 1) / frames);
    }
    await encoder.flush();
  } finally {
    if (encoder.state !== 'closed') encoder.close();
  }
  return {video: webmOf(chunks, {...size, seconds}), ...size};
}
