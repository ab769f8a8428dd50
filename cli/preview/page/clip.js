// A few seconds of video. Each frame is drawn exactly and handed to the browser's encoder, however long that takes.
import {draw} from './api.js';
import {control, fitted, screenSize} from './derived.js';
import {make, paint} from './dom.js';
import {webmOf} from './webm.js';

/** @import {Query} from './api.js' */
/** @import {Model} from './model.js' */

const seconds = 3;
const framerate = 30;
const largest = {width: 1920, height: 1080};
const bitsForAPixel = 0.3;

/**
 * @param {Model} model
 * @param {Query} moment
 * @param {AbortSignal} signal
 * @param {(share: number) => void} progress
 */
export async function recordClip(model, moment, signal, progress) {
  const size = fitted(screenSize(model), largest);
  const config = {codec: 'vp8', ...size, framerate, bitrate: Math.ceil(size.width * size.height * framerate * bitsForAPixel)};
  if (!('VideoEncoder' in window) || !(await VideoEncoder.isConfigSupported(config)).supported) {
    throw new Error('this browser has no video encoder. Open the page in a recent Chrome, Edge or Firefox');
  }
  /** @type {EncodedVideoChunk[]} */
  const chunks = [];
  /** @type {VideoColorSpaceInit | undefined} */
  let colours;
  const encoder = new VideoEncoder({
    output(chunk, about) {
      chunks.push(chunk);
      colours ??= about?.decoderConfig?.colorSpace;
    },
    error() {}, // the next call throws
  });
  encoder.configure(config);
  const canvas = make('canvas', '');
  const frames = seconds * framerate;
  try {
    for (let at = 0; at < frames; at++) {
      const {pictures} = await draw({...moment, ...size, show: 'final', time: control(model, 'time') + at / framerate}, signal);
      for (const image of pictures.values()) paint(canvas, image);
      const frame = new VideoFrame(canvas, {timestamp: Math.round(at * 1e6 / framerate), duration: Math.round(1e6 / framerate), alpha: 'discard'});
      encoder.encode(frame, {keyFrame: at === 0});
      frame.close();
      progress((at + 1) / frames);
    }
    await encoder.flush();
  } finally {
    if (encoder.state !== 'closed') encoder.close();
  }
  return {video: webmOf(chunks, {...size, seconds, colours}), ...size};
}
