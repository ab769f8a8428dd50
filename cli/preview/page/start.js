// Starts the page with the local server as its back end. The site has a file of its own in this one's place.
import {Unreachable, answerFrom} from './api.js';
import {start} from './main.js';

/** @import {Backend} from './api.js' */

/** @type {Backend['ask']} Every address is relative, and so keeps the token. */
async function ask(what, query, sending) {
  const search = new URLSearchParams(Object.entries(query).map(([key, value]) => [key, String(value)]));
  const response = await fetch(`${what}?${search}`, sending).catch(() => null);
  const body = await response?.arrayBuffer().catch(() => null);
  if (!response || !body) throw new Unreachable('the server does not answer. See whether `vpfx-lint preview` is still running');
  if (!response.ok && response.status !== 409) throw new Error(`the server refused with status ${response.status}. Open the address that it printed`);
  return answerFrom(new Uint8ClampedArray(body));
}

start({isInBrowser: false, ask, takeDrop: () => false, placeOfChanges: () => '', draw() {}});
