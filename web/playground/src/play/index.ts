import { Controls, type Tuning } from 'anyhz';
import { Vector3 } from 'three';
import { find, notify } from '../page.js';
import { Cast } from './cast.js';
import { Effects } from './effects.js';
import { Pacer } from './pacer.js';
import { Race, SLOW, type Lane } from './race.js';
import { SCRIPT } from './demo.js';
import { Stage } from './stage.js';
import { View } from './view.js';

const BINDINGS = {
  Mouse0: 'fire',
  KeyF: 'fire',
  Pad7: 'fire',
  Mouse2: 'grenade',
  KeyG: 'grenade',
  Pad6: 'grenade',
  KeyE: 'grapple',
  Pad5: 'grapple',
  KeyR: 'regroup',
  Pad3: 'regroup',
};
const NO_WEBGL =
  'This browser gives no WebGL 2, so the level cannot be drawn. Tune and Convert still work.';
const NO_LOCK = 'This browser will not lock the pointer, so drag or use the arrow keys to look.';

/** The view starts a little downward, in radians, so that the trails show. */
const START_PITCH = -0.2;

const [scratch, up] = [new Vector3(), new Vector3()];

export class Play {
  readonly #race = new Race();
  readonly #pacer = new Pacer();
  readonly #stage = new Stage();
  readonly #cast = new Cast(this.#race);
  readonly #effects = new Effects(this.#race.player, this.#stage);
  readonly #canvas = find<HTMLCanvasElement>('#view');
  readonly #controls = new Controls(this.#race, this.#canvas, {
    bindings: BINDINGS,
    minPitch: -1.4,
    maxPitch: 1.3,
  });
  readonly #view = openView(this.#canvas);
  #request = 0;

  constructor() {
    this.#stage.scene.add(this.#cast, this.#effects);
    this.#race.onBeat = () => this.#cast.markTrails();
    this.#race.onRegroup = () => this.#cast.regroup();
    this.#controls.pitch = START_PITCH;
    for (const button of document.querySelectorAll<HTMLElement>('[data-action]')) {
      this.#controls.bindButton(button, button.dataset.action ?? '');
    }
    this.#on('#regroup', 'click', () => this.#race.regroup());
    this.#on('#stall', 'click', () => this.#pacer.stall(500));
    this.#on('#cap', 'change', (cap) => {
      this.#pacer.cap = Number(cap);
      this.#race.slow = Number(cap) || SLOW;
      show('#slow', String(this.#race.slow));
    });
    this.#on('#method', 'change', (method) => (this.#race.isConstant = method === 'constant'));
    this.#on('#demo', 'click', () => {
      Object.assign(this.#controls, { yaw: 0, pitch: START_PITCH });
      this.#race.perform(SCRIPT);
    });
    document.addEventListener('pointerlockerror', () => notify(NO_LOCK), { once: true });
    if (!this.#canvas.requestPointerLock && matchMedia('(pointer: fine)').matches) notify(NO_LOCK);
  }

  start(tuning: Tuning): void {
    this.stop();
    this.#race.setTuning(tuning);
    this.#canvas.focus();
    this.#controls.paused = false;
    this.#request = requestAnimationFrame(this.#frame);
  }

  stop(): void {
    cancelAnimationFrame(this.#request);
    this.#controls.paused = true;
  }

  readonly #frame = (now: number): void => {
    this.#request = requestAnimationFrame(this.#frame);
    if (!this.#pacer.takes(now)) return;
    const [race, controls, view] = [this.#race, this.#controls, this.#view];
    controls.update(now);
    this.#report();
    if (!view) return;
    const camera = view.follow(race.player.mover, controls.yaw, controls.pitch);
    if (view.aim(race.player.mover, scratch).lengthSq() > 0) race.aim(scratch);
    this.#stage.update(race.time);
    this.#effects.update(race.time);
    this.#cast.update(controls.yaw, camera);
    view.draw(this.#stage.scene);
  };

  #report(): void {
    const { player, usual, exact, doing } = this.#race;
    const { x, y, z } = player.mover.getPosition(scratch);
    show(
      '#position',
      `at ${[x, y, z].map((part) => (Math.round(10 * part) / 10).toFixed(1)).join(', ')}`,
    );
    show(
      '#speed',
      player.mover.getVelocity(scratch).projectOnPlane(player.mover.getUp(up)).length().toFixed(1),
    );
    show(
      '#doing',
      [...doing].join(', ').replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`),
    );
    find<HTMLMeterElement>('#dash-charge').value = player.mover.dashCharge;
    find<HTMLMeterElement>('#grenade-charge').value = player.arsenal.grenadeCharge;
    show('#usual-gap', usual[0].isResting ? '–' : gap(usual).toFixed(2));
    // In full, so that nothing is rounded away.
    show('#exact-gap', String(gap(exact)));
    if (this.#pacer.fps > 0) show('#fps', this.#pacer.fps.toFixed(0));
  }

  #on(selector: string, type: 'click' | 'change', act: (value: string) => void): void {
    const element = find<HTMLSelectElement>(selector);
    element.addEventListener(type, () => {
      act(element.value);
      // Space should go on to jump. Someone who is choosing by keyboard keeps their place in a list.
      if (type === 'click' || element.matches(':hover')) this.#canvas.focus();
    });
  }
}

function openView(canvas: HTMLCanvasElement): View | null {
  try {
    return new View(canvas, find('#labels'));
  } catch {
    notify(NO_WEBGL);
    return null;
  }
}

function gap([slow, fast]: [Lane, Lane]): number {
  return slow.after.distanceTo(fast.after);
}

function show(selector: string, text: string): void {
  const element = find(selector);
  if (element.textContent !== text) element.textContent = text;
}
