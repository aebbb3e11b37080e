import { defaultTuning, type Tuning } from 'anyhz';
import GUI from 'lil-gui';
import { changesOf, checked, isRead, locate, read, type Setting, type Value } from '../feel.js';
import { copyOnClick, find, offer } from '../page.js';
import { COLOURS, plot } from '../plot.js';
import { FORMATS, write } from './exports.js';
import { SETTINGS } from './generated.js';
import { PRESETS } from './presets.js';
import { Row } from './row.js';
import { dashes, jumps, stops } from './runs.js';

const { teal, orange, blue, pink } = COLOURS;
const [HEIGHT, CUSTOM] = [220, 'Your own'];

/** The folders that the plots show most of. */
const OPEN = ['Ground', 'Air', 'Jump'];

const PLOTS = [
  {
    selector: '#jump',
    run: jumps,
    axes: ['Distance, m', 'Height, m'],
    lines: { 'Held to the apex': teal, Tapped: orange, 'Held throughout': blue },
  },
  {
    selector: '#stop',
    run: stops,
    axes: ['Distance, m', 'Speed, m/s'],
    lines: { 'Let go': teal, 'Back held': orange },
  },
  {
    selector: '#dash',
    run: dashes,
    axes: ['Seconds', 'Distance, m'],
    lines: { 'Nothing held': teal, Forward: pink, Back: orange, Jump: blue },
  },
] as const;

type OnChange = (tuning: Tuning, isPreset: boolean) => void;

export class Tune {
  #tuning = defaultTuning();
  /** The latest feel that was no preset, to come back to. */
  #own: Tuning | undefined;
  readonly #onChange: OnChange;
  readonly #format = find<HTMLSelectElement>('#format');
  readonly #gui = new GUI({ container: find('#panel'), title: 'Feel' });
  readonly #preset = this.#gui.add({ name: CUSTOM }, 'name', [...PRESETS.keys(), CUSTOM]);
  readonly #rows = new Map<Setting, Row>();
  readonly #plots = PLOTS.map(({ selector, run, axes, lines }) => {
    // The later lines are dashed, so that all show where they coincide.
    const styles = Object.entries(lines).map(([label, colour], n) => ({
      label,
      colour,
      dashed: n > 1,
    }));
    return { run, draw: plot(selector, [...axes], styles, HEIGHT) };
  });

  /** It shows a change only when `show` is called with it. */
  constructor(onChange: OnChange, link: () => string) {
    this.#onChange = onChange;
    this.#preset
      .name('Preset')
      .onChange((name: string) => onChange(PRESETS.get(name) ?? this.#own ?? this.#tuning, true));
    for (const setting of SETTINGS) this.#rows.set(setting, this.#addRow(setting));
    for (const folder of this.#gui.folders) folder.open(OPEN.includes(folder._title));

    offer(this.#format, Object.keys(FORMATS));
    this.#format.addEventListener('change', () => this.#export());
    copyOnClick('#copy-export', () => find('#export').textContent);
    copyOnClick('#copy-link', link);

    // Where the plots stay above the panel, a setting that takes the focus must come out below them.
    const plots = find('#plots');
    new ResizeObserver(() => {
      find('main').style.setProperty('--plots-height', `${plots.offsetHeight}px`);
    }).observe(plots);
  }

  show(tuning: Tuning): void {
    this.#tuning = tuning;
    const isSame = (other: Tuning): boolean =>
      String(changesOf(other)) === String(changesOf(tuning));
    const name = [...PRESETS].find(([, preset]) => isSame(preset))?.[0] ?? CUSTOM;
    if (name === CUSTOM) this.#own = tuning;
    Object.assign(this.#preset.object, { name });
    this.#preset.updateDisplay();
    for (const [setting, row] of this.#rows) {
      const { path, follows = path } = setting;
      row.show(read(tuning, path) ?? read(tuning, follows), isRead(setting, tuning));
    }
    for (const { run, draw } of this.#plots) {
      const { curves, caption } = run(tuning);
      draw(curves, caption);
    }
    this.#export();
  }

  #addRow(setting: Setting): Row {
    const { path, folder } = setting;
    const parent =
      this.#gui.folders.find((known) => known._title === folder) ?? this.#gui.addFolder(folder);
    return new Row(parent, setting, (value) => this.#set(path, value));
  }

  #set(path: string, value: Value): void {
    const tuning = structuredClone(this.#tuning);
    const [table, key] = locate(tuning, path);
    table[key] = value;
    this.#onChange(checked(tuning), false);
  }

  #export(): void {
    find('#export').textContent = write(this.#format.value, this.#tuning);
  }
}
