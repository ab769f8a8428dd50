// Draws the whole page from the model, whenever that changes.
import {backend, useBackend} from './api.js';
import {keepAsking} from './asking.js';
import {byId, press} from './dom.js';
import {drawExporting, listenToExporting} from './exporting.js';
import {drawFindings} from './findings.js';
import {follow} from './following.js';
import {listenToKeys} from './keys.js';
import {change, changeView, forgetPack, model, onChange, remember} from './model.js';
import {drawPasses} from './passes.js';
import {drawPixel, listenToPixel} from './pixel.js';
import {drawSaving, listenToSaving} from './saving.js';
import {drawScene, listenToScene} from './scene.js';
import {drawSettings, listenToSettings} from './settings.js';
import {drawSpeed} from './speed.js';
import {drawStage, listenToStage} from './stage.js';
import {drawStatus, listenToStatus} from './status.js';

const tabs = [...byId('tabs').querySelectorAll('button')];
const wideWindow = matchMedia('(min-width: 1000px)');

function drawTabs() {
  const {isWide, view} = model;
  const chosen = isWide && view.tab === 'passes' ? 'findings' : view.tab;
  document.body.classList.toggle('wide', isWide);
  for (const tab of tabs) {
    press(tab, tab.value === chosen);
    byId(`${tab.value}-panel`).hidden = tab.value !== chosen && !(isWide && tab.value === 'passes');
  }
}

function drawPage() {
  const focused = document.activeElement;
  document.documentElement.dataset.theme = model.theme;
  drawTabs();
  backend.draw();
  const panels = [drawStatus, drawStage, drawFindings, drawSettings, drawScene, drawPasses, drawPixel, drawSpeed, drawSaving, drawExporting];
  if (model.pack) for (const draw of panels) draw(model.pack);
  else if (model.isStopped) byId('notice').textContent = 'The server has stopped. Run vpfx-lint preview again, and open the address that it prints.';
  const now = document.activeElement;
  const isLost = now === document.body ? focused !== document.body : !now?.getClientRects().length || now.matches(':disabled');
  if (isLost && model.pack) byId('viewport').focus();
}

let isDrawingDue = false;
function drawSoon() {
  if (isDrawingDue) return;
  isDrawingDue = true;
  queueMicrotask(() => {
    isDrawingDue = false;
    drawPage();
  });
}

/** By its second click, a button may have done its work and made way for another. One that steps or toggles `repeats`. */
function ignoreSecondClick(/** @type {MouseEvent} */ event) {
  if (event.detail > 1 && event.target instanceof Element && event.target.closest('button:not(.repeats)')) event.stopPropagation();
}

export function start(/** @type {import('./api.js').Backend} */ chosen) {
  useBackend(chosen);
  document.body.className = chosen.isInBrowser ? 'site' : 'local';
  onChange(drawSoon);
  addEventListener('click', ignoreSecondClick, true);
  for (const tab of tabs) tab.onclick = () => changeView({tab: tab.value});
  byId('cost').onclick = () => changeView({tab: 'speed'});
  byId('theme').onclick = () => change({theme: model.theme === 'light' ? 'dark' : 'light'});
  wideWindow.onchange = () => change({isWide: wideWindow.matches});
  for (const listen of [listenToStatus, listenToStage, listenToSettings, listenToScene, listenToPixel, listenToSaving, listenToExporting, listenToKeys]) listen();

  remember();
  change({isWide: wideWindow.matches});
  if (chosen.isInBrowser) forgetPack();
  follow();
  keepAsking();
}
