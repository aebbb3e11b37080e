import { defaultTuning, type Tuning } from 'anyhz';
import GUI, { type Controller } from 'lil-gui';
import { changesOf, isRead, locate, read, type Setting, type Value } from '../feel.js';
import { copyOnClick, find, offer } from '../page.js';
import { COLOURS, plot } from '../plot.js';
import { FORMATS, write } from './exports.js';
import { SETTINGS } from './generated.js';
import { PRESETS } from './presets.js';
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

export class Tune {
  #tuning = defaultTuning();
  readonly #onChange: (tuning: Tuning) => void;
  readonly #format = find<HTMLSelectElement>('#format');
  /** What the panel shows, by path. */
  readonly #shown: Record<string, Value> = { preset: CUSTOM };
  readonly #gui = new GUI({ container: find('#panel'), title: 'Feel' });
  readonly #rows = new Map<Setting, Controller>();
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
  constructor(onChange: (tuning: Tuning) => void, link: () => string) {
    this.#onChange = onChange;
    this.#gui
      .add(this.#shown, 'preset', [...PRESETS.keys(), CUSTOM])
      .name('Preset')
      .onChange((name: string) => onChange(PRESETS.get(name) ?? this.#tuning));
    for (const setting of SETTINGS) this.#rows.set(setting, this.#addRow(setting));
    for (const folder of this.#gui.folders) folder.open(OPEN.includes(folder._title));

    offer(this.#format, Object.keys(FORMATS));
    this.#format.addEventListener('change', () => this.#export());
    copyOnClick('#copy-export', () => find('#export').textContent);
    copyOnClick('#copy-link', link);
  }

  show(tuning: Tuning): void {
    this.#tuning = tuning;
    const isSame = (other: Tuning): boolean =>
      String(changesOf(other)) === String(changesOf(tuning));
    this.#shown.preset = [...PRESETS].find(([, preset]) => isSame(preset))?.[0] ?? CUSTOM;
    for (const [setting, row] of this.#rows) {
      const { path, follows = path } = setting;
      this.#shown[path] = read(tuning, path) ?? read(tuning, follows);
      row.show(isRead(setting, tuning));
    }
    for (const row of this.#gui.controllersRecursive()) row.updateDisplay();
    for (const { run, draw } of this.#plots) {
      const { curves, caption } = run(tuning);
      draw(curves, caption);
    }
    this.#export();
  }

  #addRow({ path, label, help, folder, range = [0, 1, 1], choices }: Setting): Controller {
    const parent =
      this.#gui.folders.find((known) => known._title === folder) ?? this.#gui.addFolder(folder);
    this.#shown[path] = read(this.#tuning, path) ?? 0;
    const row = choices
      ? parent.add(this.#shown, path, typeof choices[0] === 'string' ? choices : undefined)
      : parent.add(this.#shown, path, ...range);
    row.domElement.title = help;
    return row.name(label).onChange((value: Value) => this.#set(path, value));
  }

  #set(path: string, value: Value): void {
    const tuning = structuredClone(this.#tuning);
    const [table, key] = locate(tuning, path);
    table[key] = value;
    this.#onChange(tuning);
  }

  #export(): void {
    find('#export').textContent = write(this.#format.value, this.#tuning);
  }
}
