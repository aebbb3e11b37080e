import { flag, isTable, keys, mistake, text } from '../check.js';
import { Clock } from './clock.js';
import { bindGamepad, bindKeyboard, bindMouse, bindTouch, type Wiring } from './devices.js';
import { Pilot, type Driven, type Input } from './pilot.js';

export interface ControlsOptions {
  /**
   * Actions by `KeyboardEvent.code`, `Mouse0` and so on, or `Pad0` and so on, over the defaults.
   * `null` unbinds one. An action that is not built in is a button of the game's own.
   */
  bindings?: Record<string, string | null>;
  /** Radians for a pixel of the mouse. The default is 0.002. */
  sensitivity?: number;
  /** How fast a stick or key turns the view, in radians a second. The default is 2.5. */
  turnSpeed?: number;
  /** The most that one update plays, in seconds. The rest is dropped. The default is 5. */
  longestFrame?: number;
}

const BINDINGS = {
  KeyW: 'forward',
  KeyS: 'back',
  KeyA: 'left',
  KeyD: 'right',
  ArrowUp: 'lookUp',
  ArrowDown: 'lookDown',
  ArrowLeft: 'lookLeft',
  ArrowRight: 'lookRight',
  Space: 'jump',
  ShiftLeft: 'dash',
  KeyC: 'crouch',
  Pad0: 'jump',
  Pad1: 'crouch',
  Pad2: 'dash',
};

/**
 * Drives a mover by keyboard, mouse, touch and gamepad, with each input at its own timestamp.
 *
 * While the tab is hidden, time stands still. Hiding it, or leaving the window, releases every input.
 */
export class Controls {
  readonly #mover: Driven;
  readonly #pilot: Pilot;
  readonly #clock: Clock;
  readonly #longestFrame: number;
  readonly #pollGamepad: () => void;
  readonly #abort = new AbortController();
  /** In order of time. */
  readonly #queue: { time: number; input: Input }[] = [];
  /** Where the last update left the mover's clock. */
  #reached: number;
  #isPaused = false;

  /** `element` takes the clicks and touches. It is usually the canvas. */
  constructor(mover: Driven, element: HTMLElement, options: ControlsOptions = {}) {
    if (typeof mover?.advanceTo !== 'function') throw mistake('mover', 'a Mover', mover);
    if (!element?.addEventListener) throw mistake('element', 'an HTML element', element);
    keys('the controls', options, ['bindings', 'sensitivity', 'turnSpeed', 'longestFrame']);
    const { bindings = {}, sensitivity = 0.002, turnSpeed = 2.5, longestFrame = 5 } = options;
    this.#mover = mover;
    this.#reached = mover.time;
    this.#clock = new Clock(performance.now(), mover.time);
    this.#pilot = new Pilot(mover, within('turnSpeed', turnSpeed, 100));
    this.#longestFrame = within('longestFrame', longestFrame, 3600);

    const { signal } = this.#abort;
    const wiring: Wiring = {
      element,
      signal,
      bindings: read(bindings),
      sensitivity: within('sensitivity', sensitivity, 1),
      send: (stamp, input) => this.#send(stamp, input),
    };
    for (const bind of [bindKeyboard, bindMouse, bindTouch]) bind(wiring);
    this.#pollGamepad = bindGamepad(wiring);
    const releaseAll = ({ timeStamp }: Event): boolean =>
      this.#send(timeStamp, { type: 'releaseAll' });
    window.addEventListener('blur', releaseAll, { signal });
    document.addEventListener('visibilitychange', (event) => this.#setClock(event.timeStamp), {
      signal,
    });
    this.#setClock(performance.now());
  }

  /** Moves the mover on to `now`, which is the time that `requestAnimationFrame` gives. */
  update(now: number = performance.now()): void {
    within('now', now, Number.MAX_SAFE_INTEGER);
    this.#pollGamepad();
    const { time } = this.#mover;
    // If the game has rolled the mover back or moved it on, play carries on from there.
    if (time !== this.#reached) this.#shift(time - this.#reached);
    const excess = this.#clock.timeAt(now) - time - this.#longestFrame;
    if (excess > 0) this.#shift(-excess);

    const end = this.#clock.timeAt(now);
    try {
      while (this.#queue.length > 0 && this.#queue[0].time <= end) {
        // It stays queued until then, so that a listener that throws loses no input.
        this.#pilot.advanceTo(this.#queue[0].time);
        const due = this.#queue.shift();
        if (due) this.#pilot.apply(due.input);
      }
      this.#pilot.advanceTo(end);
    } finally {
      this.#reached = this.#mover.time;
    }
  }

  /** The view's turn about y, in radians, with zero facing -z. */
  get yaw(): number {
    return this.#pilot.yaw;
  }

  set yaw(yaw: number) {
    this.#pilot.yaw = within('yaw', yaw, 1e9, -1e9);
  }

  /** How far the view looks up, in radians. */
  get pitch(): number {
    return this.#pilot.pitch;
  }

  set pitch(pitch: number) {
    this.#pilot.pitch = within('pitch', pitch, Math.PI / 2, -Math.PI / 2);
  }

  /** While this is set, it is as if the tab were hidden, and keys are left to the page. */
  get paused(): boolean {
    return this.#isPaused;
  }

  set paused(paused: boolean) {
    this.#isPaused = flag('paused', paused);
    this.#setClock(performance.now());
  }

  /** Makes an element on the screen hold an action while it is pressed. */
  bindButton(button: HTMLElement, action: string): void {
    if (!button?.addEventListener) throw mistake('button', 'an HTML element', button);
    text('action', action);
    const { signal } = this.#abort;
    const hold = ({ type, timeStamp }: PointerEvent): void => {
      const input = { source: button, action: type === 'pointerdown' ? action : null };
      this.#send(timeStamp, { type: 'hold', ...input });
    };
    button.style.touchAction = 'none';
    for (const type of ['pointerdown', 'pointerup', 'pointercancel', 'pointerleave'] as const) {
      button.addEventListener(type, hold, { signal });
    }
  }

  /** Stops listening, and releases every input. */
  dispose(): void {
    this.#abort.abort();
    this.#clock.stop(performance.now());
    this.#queue.length = 0;
    this.#pilot.apply({ type: 'releaseAll' });
  }

  #send(stamp: number, input: Input): boolean {
    if (this.#clock.isStopped) return false;
    const time = this.#clock.timeAt(stamp);
    const place = this.#queue.findLastIndex((queued) => queued.time <= time) + 1;
    this.#queue.splice(place, 0, { time, input });
    return true;
  }

  #setClock(stamp: number): void {
    if (this.#isPaused || document.hidden) {
      this.#send(stamp, { type: 'releaseAll' });
      this.#clock.stop(stamp);
    } else {
      this.#clock.start(stamp);
    }
  }

  #shift(seconds: number): void {
    this.#clock.shift(seconds);
    for (const queued of this.#queue) queued.time += seconds;
  }
}

function read(given: Record<string, string | null>): Map<string, string> {
  if (!isTable(given)) throw mistake('bindings', 'an object', given);
  const bindings = new Map<string, string>();
  for (const [source, action] of Object.entries<string | null>({ ...BINDINGS, ...given })) {
    if (action !== null) bindings.set(source, text(`bindings.${source}`, action));
  }
  return bindings;
}

function within(name: string, value: number, max: number, min = 0): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  throw mistake(name, `a number from ${min} to ${max}`, value);
}
