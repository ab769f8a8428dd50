// One process, so that all share one browser.
import './truth.mjs';
import './saving.mjs';
import './steadiness.mjs';
import './tuning.mjs';
import './looks.mjs';
