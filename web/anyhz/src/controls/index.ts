import { flag, isTable, keys, mistake, text } from '../check.js';
import { OrbitCamera } from '../followers.js';
import { bindKeyboard, bindMouse, bindTouch, hasPointer, type Wiring } from './devices.js';
import { bindGamepad, type Pads } from './gamepad.js';
import { MAX_PITCH, Pilot, type Driven, type Input } from './pilot.js';
import { Play } from './play.js';

export interface ControlsOptions {
  /**
   * Actions by `KeyboardEvent.code`, `Mouse0` and so on, or `Pad0` and so on, over the defaults.
   * `null` unbinds one. `ShiftRight` does as `ShiftLeft`, unless it is given. An action that is not
   * built in is a button of the game's own.
   */
  bindings?: Record<string, string | null>;
  /** Radians for a pixel of the mouse. The default is 0.002. */
  sensitivity?: number;
  /** How fast a stick or key turns the view, in radians a second. The default is 2.5. */
  turnSpeed?: number;
  /** The most that one update plays, in seconds. The rest is dropped. The default is 5. */
  longestFrame?: number;
  /** How far down the view can look, as a pitch in radians. The default is almost straight down. */
  minPitch?: number;
  /** How far up. The default is almost straight up. */
  maxPitch?: number;
  /** Where `timeScale` starts. */
  timeScale?: number;
  /** Whether a click locks the pointer. If not, dragging looks about. The default is `true`. */
  pointerLock?: boolean;
  /**
   * Whether it advances all the movers of the level together, and not its own alone. Several such
   * controls of one level are local players, who share its pause and `timeScale`.
   */
  together?: boolean;
  /** The mover's camera, which then is the view that is turned and steered by. */
  camera?: OrbitCamera | null;
}

const DEFAULTS = {
  bindings: {},
  sensitivity: 0.002,
  turnSpeed: 2.5,
  longestFrame: 5,
  minPitch: -MAX_PITCH,
  maxPitch: MAX_PITCH,
  timeScale: 1,
  pointerLock: true,
  together: false,
  camera: null,
} satisfies Required<ControlsOptions>;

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

/** By level, for controls that advance it together. */
const shared = new WeakMap<object, Play>();

/**
 * Drives a mover by keyboard, mouse, touch and gamepad, with each input at its own timestamp.
 *
 * While the tab is hidden, time stands still. Hiding it, or leaving the window, releases every input.
 */
export class Controls {
  readonly #mover: Driven;
  readonly #pilot: Pilot;
  readonly #play: Play;
  readonly #longestFrame: number;
  readonly #element: HTMLElement;
  readonly #pads: Pads;
  readonly #abort = new AbortController();

  /** `element` takes the clicks and touches. It is usually the canvas. */
  constructor(mover: Driven, element: HTMLElement, options: ControlsOptions = {}) {
    if (typeof mover?.advanceTo !== 'function') throw mistake('mover', 'a Mover', mover);
    if (!element?.addEventListener) throw mistake('element', 'an HTML element', element);
    keys('the controls', options, Object.keys(DEFAULTS));
    const option = <K extends keyof ControlsOptions>(name: K): Required<ControlsOptions>[K] =>
      (options[name] === undefined
        ? DEFAULTS[name]
        : options[name]) as Required<ControlsOptions>[K];
    this.#mover = mover;
    this.#element = element;
    this.#longestFrame = within('longestFrame', option('longestFrame'), 3600);
    const camera = option('camera');
    if (camera && !(camera instanceof OrbitCamera))
      throw mistake('camera', 'an OrbitCamera', camera);
    const together = flag('together', option('together'));
    const level = together && mover.level;
    const joined = level && shared.get(level);
    this.#play = joined && joined.pilots.length > 0 ? joined : new Play(mover, together);
    this.#pilot = new Pilot(mover, within('turnSpeed', option('turnSpeed'), 100), camera);
    const maxPitch = within('maxPitch', option('maxPitch'), Math.PI / 2, -MAX_PITCH);
    const minPitch = within(
      'minPitch',
      option('minPitch'),
      Math.min(maxPitch, MAX_PITCH),
      -Math.PI / 2,
    );
    this.#pilot.maxPitch = Math.min(maxPitch, MAX_PITCH);
    this.#pilot.minPitch = Math.max(minPitch, -MAX_PITCH);
    this.#pilot.setView(this.yaw, this.pitch);
    if (options.timeScale !== undefined) this.timeScale = options.timeScale;

    const { signal } = this.#abort;
    const pointerLock = flag('pointerLock', option('pointerLock'));
    const wiring: Wiring = {
      element,
      signal,
      bindings: read(option('bindings')),
      sensitivity: within('sensitivity', option('sensitivity'), 1),
      wantsPointer: () => pointerLock && !this.paused,
      send: (stamp, input) => this.#send(stamp, input),
    };
    for (const action of wiring.bindings.values()) this.#pilot.actions.add(action);
    this.#play.pilots.push(this.#pilot);
    if (level) shared.set(level, this.#play);
    for (const bind of [bindKeyboard, bindMouse, bindTouch]) bind(wiring);
    this.#pads = bindGamepad(wiring);
    this.#pilot.resume = this.#pads.resume;
    const releaseAll = ({ timeStamp }: Event): boolean =>
      this.#send(timeStamp, { type: 'releaseAll' });
    window.addEventListener('blur', releaseAll, { signal });
    document.addEventListener('visibilitychange', (event) => this.#play.setClock(event.timeStamp), {
      signal,
    });
    this.#play.setClock(performance.now());
  }

  /** Moves the mover on to `now`, which is the time that `requestAnimationFrame` gives. */
  update(now: number = performance.now()): void {
    within('now', now, Number.MAX_SAFE_INTEGER);
    this.#pads.poll(now);
    if (!this.#abort.signal.aborted) this.#play.update(now, this.#mover, this.#longestFrame);
  }

  /** The mover's seconds for each real one. Under 1 is slow motion, and at 0 only the view moves. */
  get timeScale(): number {
    return this.#play.clock.scale;
  }

  set timeScale(scale: number) {
    if (within('timeScale', scale, 100) !== this.timeScale) this.#play.rescale(scale, this.#mover);
  }

  /** The view's turn about the mover's up, in radians, with zero facing -z. */
  get yaw(): number {
    return this.#pilot.view.yaw;
  }

  set yaw(yaw: number) {
    this.#pilot.setView(within('yaw', yaw, 1e9, -1e9), this.pitch);
  }

  /** How far the view looks up, in radians. It is held to its limits. */
  get pitch(): number {
    return this.#pilot.view.pitch;
  }

  set pitch(pitch: number) {
    this.#pilot.setView(this.yaw, within('pitch', pitch, Math.PI / 2, -Math.PI / 2));
  }

  /** While this is set, it is as if the tab were hidden, and the keys and pointer are the page's. */
  get paused(): boolean {
    return this.#pilot.isPaused;
  }

  set paused(paused: boolean) {
    this.#pilot.isPaused = flag('paused', paused);
    this.#play.setClock(performance.now());
    if (paused) this.#freePointer();
  }

  /** Makes an element on the screen hold an action while it is pressed. */
  bindButton(button: HTMLElement, action: string): void {
    if (!button?.addEventListener) throw mistake('button', 'an HTML element', button);
    this.#pilot.actions.add(text('action', action));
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
    this.#play.leave(this.#pilot);
    this.#play.setClock(performance.now());
    this.#freePointer();
    this.#pilot.apply({ type: 'releaseAll' });
  }

  #send(stamp: number, input: Input): boolean {
    return this.#play.send(stamp, this.#pilot, input);
  }

  #freePointer(): void {
    if (hasPointer(this.#element)) document.exitPointerLock();
  }
}

function read(given: Record<string, string | null>): Map<string, string> {
  if (!isTable(given)) throw mistake('bindings', 'an object', given);
  const bindings = new Map<string, string>();
  const all = { ...BINDINGS, ...given };
  for (const [source, action] of Object.entries<string | null>({
    ShiftRight: all.ShiftLeft,
    ...all,
  })) {
    if (!/^[A-Z]\w+$/.test(source)) throw mistake('a binding', 'a code such as KeyE', source);
    if (action !== null) bindings.set(source, text(`bindings.${source}`, action));
  }
  return bindings;
}

function within(name: string, value: number, max: number, min = 0): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  throw mistake(name, `a number from ${min} to ${max}`, value);
}
