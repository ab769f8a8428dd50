// What the page says of itself: which save the picture is of, and each way in which it is not the whole truth.
import {backend} from './api.js';
import {chosenFinding, inputNames, isCurrent, nameOf, shownImage, trusted} from './derived.js';
import {byId, capital, counted, write} from './dom.js';
import {change, changeView, model} from './model.js';
import {hideFinding} from './picking.js';

/** @import {Frame, Pack} from './api.js' */
/** @import {Answer} from './model.js' */

const severities = ['error', 'warning', 'note'];

/** @returns {[words: string, tone: string]} */
function verdictOn(/** @type {Pack} */ pack) {
  if (model.isStopped) return ['Stopped', 'error'];
  if (pack.reading || model.retune) return ['Checking…', 'quiet'];
  const found = severities.map(name => ({name, count: pack.findings.filter(one => one.severity === name).length})).filter(({count}) => count);
  const counts = found.map(({name, count}) => counted(count, name)).join(', ');
  if (pack.problem) return [counts ? `Not drawn, ${counts}` : 'Not drawn', 'error'];
  if (counts) return [pack.checking ? `${counts} so far…` : counts, found[0].name];
  if (pack.checking) return ['Checking…', 'quiet'];
  return pack.caveats.length ? ['Not fully checked', 'warning'] : ['No problems', 'good'];
}

const isBroken = (/** @type {Pack} */ pack) => pack.stale && !pack.awaitsCheck;

/** Why the newest save is not drawn. */
function obstacleIn(/** @type {Pack} */ pack) {
  const error = pack.findings.find(found => found.severity === 'error' && !found.isOfOtherValues);
  return error ? `${error.code}${error.place && ` at ${error.place}`}: ${error.message}` : `${capital(pack.problem)}.`;
}

/**
 * @param {Pack} pack
 * @param {Answer<Frame>} picture
 */
function staleWords(pack, {revision}) {
  const lead = revision.save === pack.newest.save
    ? 'Stale: the pack cannot be drawn with these values, so the picture has earlier ones.'
    : `Stale: save ${pack.newest.save} cannot be drawn, so the picture is of save ${revision.save}.`;
  return `${lead} ${obstacleIn(pack)}`;
}

/** What stands in the picture's place. */
function noticeOn(/** @type {Pack} */ pack) {
  if (model.isStopped) return 'The server has stopped. Run `vpfx-lint preview` again, and open the address that it prints.';
  if (shownImage(model)) return '';
  if (!pack.drawn) return pack.awaitsCheck ? 'Checking the pack before it goes to your GPU…' : `Nothing to draw until this is mended. ${obstacleIn(pack)}`;
  if (backend.isInBrowser && pack.checking) return 'Running every pass in every scene. The picture comes next…';
  return isCurrent(model, 'picture') && model.picture?.refusal ? `No picture: ${model.picture.refusal}.` : 'Drawing…';
}

/** What the picture is waiting for. */
function waitOf(/** @type {Pack} */ pack) {
  if (model.isStopped) return '';
  if (pack.reading) return 'Reading the new save…';
  if (pack.awaitsCheck) return 'Checking the change before it goes to your GPU…';
  return pack.drawn && !isCurrent(model, 'picture') ? 'Drawing…' : '';
}

function captionOf(/** @type {Answer<Frame>} */ {query, revision}, /** @type {ImageData} */ image) {
  const {screenshot} = model.view.world;
  const isScaled = screenshot && screenshot.number === query.screenshot && screenshot.width !== query.width;
  const what = revision.passes[Number(query.show)]?.name ?? inputNames.get(String(query.show)) ?? 'Final picture';
  const size = `${image.width}×${image.height}${isScaled ? `, scaled down from ${screenshot.width}×${screenshot.height}` : ''}`;
  const frame = 'frame' in query ? ` · frame ${Number(query.frame) + Number(query.played ?? 0)}` : '';
  return `${what} of ${nameOf(revision)} · ${size}${frame}`;
}

/** On the button that hides a finding's pixels. */
function stripesWords(/** @type {Answer<Frame> | null} */ picture) {
  const found = chosenFinding(model);
  if (!found) return '';
  const isStriped = picture?.value && 'mark' in picture.query && !picture.query.shrink;
  return isStriped ? `${found.code}: ${counted(picture.value?.marked ?? 0, 'pixel')} striped. Hide` : `${found.code} is seen here. Hide`;
}

export function drawStatus(/** @type {Pack} */ pack) {
  const [verdict, tone] = verdictOn(pack);
  write('status', verdict);
  byId('status').className = tone;
  byId('name').textContent = pack.name;
  byId('device').textContent = `${pack.effects ? `${pack.effects.game} · ` : ''}${pack.device === 'builtin' ? 'built-in device' : pack.device}`;
  document.title = `${isBroken(pack) ? '(stale) ' : ''}${pack.name}: vpfx-lint${backend.isInBrowser ? '' : ' preview'}`;

  const image = shownImage(model);
  const picture = image ? trusted(model, model.picture) : null;
  byId('viewport').classList.toggle('stale', isBroken(pack) || model.isStopped);
  byId('viewport').setAttribute('aria-busy', String(Boolean(waitOf(pack) || model.moving)));
  write('notice', noticeOn(pack));
  write('stale', picture && isBroken(pack) ? staleWords(pack, picture) : '');
  write('drawn-as', picture?.revision.remark ? capital(picture.revision.remark) : '');
  write('draft', picture?.query.draft || picture?.query.shrink ? 'Draft' : '');
  write('waiting', picture ? waitOf(pack) : '');
  write('stripes', stripesWords(picture));
  byId('caption').textContent = picture && image ? captionOf(picture, image) : '';

  write('message-text', model.message?.text ?? '');
  byId('message').hidden = !model.message;
  byId('message').classList.toggle('error', Boolean(model.message?.isError));
}

export function listenToStatus() {
  byId('verdict').onclick = byId('stale').onclick = () => changeView({tab: 'findings'});
  byId('stripes').onclick = hideFinding;
  byId('dismiss').onclick = () => change({message: null});
}
