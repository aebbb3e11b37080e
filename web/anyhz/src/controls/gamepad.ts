// A gamepad has no events for its buttons, so it is read in each frame.

import type { Wiring } from './devices.js';

/** The share of a stick's reach that a worn one can rest at. */
const DEAD_ZONE = 0.15;

/** A stick that is pushed this far takes over from another pad. One that drifts does not. */
const TAKE_OVER = 0.5;

export interface Pads {
  /** Reports any change in the pad that is being played. */
  poll(now: number): void;
  /** Has it report what is still held, which a pause released. */
  resume: () => void;
}

export function bindGamepad({ bindings, signal, send }: Wiring): Pads {
  let lastPoll = performance.now();
  let played: number | undefined;
  /** Of the pad that is played, as it was last reported. */
  let reported = '';
  let wereInUse: boolean[] = [];

  const report = (stamp: number, pad?: Gamepad | null): void => {
    const { axes = [], buttons = [] } = pad ?? {};
    const state = pad ? `${played} ${axes.join()} ${buttons.map((it) => it.pressed).join()}` : '';
    if (state === reported) return;
    reported = state;
    send(stamp, { type: 'padStick', ...live(axes[0], axes[1]) });
    send(stamp, { type: 'padLook', ...live(axes[2], axes[3]) });
    for (const [source, action] of bindings) {
      if (!source.startsWith('Pad')) continue;
      const isPressed = buttons[Number(source.slice('Pad'.length))]?.pressed;
      send(stamp, { type: 'hold', source, action: isPressed ? action : null });
    }
  };
  const unplug = ({ timeStamp }: GamepadEvent): void => {
    if (played !== undefined && !standardPads()[played]) report(timeStamp);
  };
  window.addEventListener('gamepaddisconnected', unplug, { signal });

  const poll = (now: number): void => {
    const [pads, since] = [standardPads(), lastPoll];
    lastPoll = now;
    const areInUse = pads.map((pad) => pad !== null && isInUse(pad));
    const takenUp = areInUse.findIndex((isUsed, place) => isUsed && !wereInUse[place]);
    wereInUse = areInUse;
    if (takenUp >= 0) played = takenUp;
    else if (!pads[played ?? -1]) played = pads.findIndex(Boolean);
    const pad = pads[played ?? -1];
    // WebKit's timestamp is in seconds, on another clock.
    report(Math.min(now, Math.max(since, pad?.timestamp || now)), pad);
  };
  return { poll, resume: () => (reported = '') };
}

/** Any other mapping has its axes in unknown places, and may rest at full tilt. */
function standardPads(): (Gamepad | null)[] {
  try {
    const isStandard = ({ mapping = 'standard' }: Gamepad): boolean => mapping === 'standard';
    return Array.from(navigator.getGamepads(), (pad) => (pad && isStandard(pad) ? pad : null));
  } catch {
    return []; // The page's permissions policy forbids them, or it is not a secure one.
  }
}

function isInUse({ axes, buttons }: Gamepad): boolean {
  const isPushed = axes.slice(0, 4).some((axis) => Math.abs(axis) > TAKE_OVER);
  return isPushed || buttons.some((button) => button.pressed);
}

function live(x = 0, y = 0): { x: number; y: number } {
  const length = Math.hypot(x, y);
  const scale = length > DEAD_ZONE ? (length - DEAD_ZONE) / (1 - DEAD_ZONE) / length : 0;
  return { x: x * scale || 0, y: y * scale || 0 };
}
