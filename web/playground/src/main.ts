import { defaultTuning } from 'anyhz';
import { startConvert } from './convert.js';
import { fromLink, toLink } from './feel.js';
import { find, messageOf, notify } from './page.js';
import { Play } from './play/index.js';
import { Tune } from './tune/index.js';

const PAGES = ['play', 'tune', 'convert'];
const DAMAGED = 'This link is damaged, so the default feel is used';

let page = PAGES[0];
let tuning = defaultTuning();
/** It is made when it is first shown, so that the other pages need no WebGL. */
let play: Play | undefined;
let linkTimer = 0;

const tune = new Tune((changed, isPreset) => {
  // The browser's Back then undoes a preset.
  if (isPreset) {
    writeLink();
    history.pushState(null, '', toLink(page, changed));
  }
  tuning = changed;
  tune.show(tuning);
  // Browsers limit how often the address may change, and a slider would pass that.
  clearTimeout(linkTimer);
  linkTimer = window.setTimeout(writeLink, 300);
}, writeLink);

function writeLink(): string {
  history.replaceState(null, '', toLink(page, tuning));
  return location.href;
}

function followLink(): void {
  const link = new URLSearchParams(location.hash.slice(1));
  try {
    tuning = fromLink(link);
    if (find('#notice p').textContent.startsWith(DAMAGED)) find('#notice').hidden = true;
  } catch (error) {
    tuning = defaultTuning();
    notify(`${DAMAGED}: ${messageOf(error)}.`);
  }
  open(PAGES.find((known) => known === link.get('page')) ?? PAGES[0]);
}

function open(chosen: string): void {
  page = chosen;
  for (const each of PAGES) {
    find(`#${each}`).hidden = each !== page;
    find(`[data-page=${each}]`).ariaCurrent = each === page ? 'page' : null;
  }
  if (page === 'play') (play ??= new Play()).start(tuning);
  else play?.stop();
  if (page === 'tune') tune.show(tuning);
  writeLink();
}

for (const each of PAGES) find(`[data-page=${each}]`).addEventListener('click', () => open(each));
find('#notice button').addEventListener('click', () => (find('#notice').hidden = true));
window.addEventListener('hashchange', followLink);
startConvert();
followLink();
