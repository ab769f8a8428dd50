// One process, so that all share one browser.
import './opening.mjs';
import './changing.mjs';
import './limits.mjs';
import './keeping.mjs';
import './resource_packs.mjs';
import './front_ends.mjs';
