// One process, so that all share one browser.
import './opening.mjs';
import './changing.mjs';
import './limits.mjs';
