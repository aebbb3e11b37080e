import { expDecay, rateOf } from 'anyhz';
import { readNumber } from './number.js';
import { copyOnClick, find, literal, messageOf, offer } from './page.js';
import { COLOURS, plot, type Curve } from './plot.js';

const RATES = [30, 60, 144, 240];

/** The share that is kept over a frame, in each language's own library. */
const LANGUAGES: Record<string, (rate: string) => string> = {
  JavaScript: (rate) => `Math.exp(-${rate} * dt);`,
  GDScript: (rate) => `exp(-${rate} * delta)`,
  'C#': (rate) => `MathF.Exp(-${rate}f * (float)dt);`,
  Rust: (rate) => `(-${rate} * dt).exp();`,
  Lua: (rate) => `math.exp(-${rate} * dt)`,
  'C++': (rate) => `std::exp(-${rate}f * dt);`,
};

/** The most steps that are drawn for one rate. Beyond it, they are too small to see. */
const MOST_POINTS = 400;

export function startConvert(): void {
  const form = find<HTMLFormElement>('#convert form');
  const colours = [COLOURS.orange, COLOURS.yellow, COLOURS.blue, COLOURS.pink];
  const lines = RATES.map((hz, n) => ({ label: `${hz} Hz`, colour: colours[n], stepped: true }));
  const corrected = { label: 'Corrected, at any rate', colour: COLOURS.teal, dashed: true };
  const draw = plot('#curves', ['Seconds', 'Percent left'], [...lines, corrected], 440);

  const convert = (): void => {
    const { idiom, constant, hz, language } = Object.fromEntries(new FormData(form)) as Record<
      string,
      string
    >;
    const given = numberIn('The constant', constant, 0, 1);
    const kept = idiom === 'lerp' ? 1 - given : given;
    const tunedAt = numberIn('The frame rate', hz, 0, 100_000);
    const rate = rateOf(
      idiom === 'lerp' ? { lerp: given, hz: tunedAt } : { perFrame: given, hz: tunedAt },
    );

    const start =
      idiom === 'lerp'
        ? 'value = target + (value - target) *'
        : language === 'Lua'
          ? 'velocity = velocity *'
          : 'velocity *=';
    find('#line').textContent =
      `${start} ${LANGUAGES[language](literal(Number(rate.toPrecision(8))))}`;

    const [end, halfLife] = [Math.max(4 / rate, 2 / RATES[0]), Math.LN2 / rate];
    const figures = { rate, 'half-life': halfLife, kept: expDecay(1, 0, rate, 1) };
    for (const [name, figure] of Object.entries(figures)) {
      find(`#${name}`).textContent = String(Number(figure.toPrecision(8)));
    }
    const times = Array.from({ length: 201 }, (_, n) => (end * n) / 200);
    const halves = (at: number): string =>
      `${((halfLife * tunedAt) / at).toPrecision(3)} s at ${at} Hz`;
    draw(
      [
        ...RATES.map((at) => steps(kept, at, end)),
        [times, times.map((t) => expDecay(100, 0, rate, t))],
      ],
      `The old line halves it in ${halves(30)}, and in ${halves(240)}. The new one takes ${halfLife.toPrecision(3)} s at every rate.`,
    );
  };
  const update = (): void => {
    let problem = '';
    try {
      convert();
    } catch (error) {
      problem = messageOf(error);
    }
    find('#problem').textContent = problem;
    find('#answer').hidden = find('#curves').hidden = problem !== '';
  };

  offer(find('[name=language]'), Object.keys(LANGUAGES));
  copyOnClick('#copy-line', () => find('#line').textContent);
  form.addEventListener('input', update);
  form.addEventListener('submit', (event) => event.preventDefault());
  update();
}

function numberIn(name: string, text: string, above: number, below: number): number {
  const value = readNumber(text);
  if (value > above + 1e-9 && value < below - 1e-9) return value;
  throw new RangeError(
    `${name} must be a number between ${above} and ${below}, and “${text}” is not.`,
  );
}

function steps(kept: number, hz: number, end: number): Curve {
  const stride = Math.ceil((end * hz) / MOST_POINTS);
  const frames = Array.from({ length: Math.floor((end * hz) / stride) + 1 }, (_, n) => n * stride);
  return [frames.map((frame) => frame / hz), frames.map((frame) => 100 * kept ** frame)];
}
