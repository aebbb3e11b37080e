// Each device, as inputs with the browser's own timestamps.

import type { Input } from './pilot.js';

export interface Wiring {
  element: HTMLElement;
  bindings: ReadonlyMap<string, string>;
  /** Radians for a pixel of the mouse. */
  sensitivity: number;
  signal: AbortSignal;
  /** Says whether the input was taken, which it is not during a pause. */
  send: (stamp: number, input: Input) => boolean;
}

/** How far a thumb goes for a full walk, in pixels. */
const THUMB_REACH = 48;

/** A finger has a few centimetres to turn in, where a mouse has a desk. */
const FINGER_GAIN = 2.5;

/** The share of a stick's reach that a worn one can rest at. */
const DEAD_ZONE = 0.15;

export function bindKeyboard({ bindings, signal, send }: Wiring): void {
  const press = (event: KeyboardEvent): void => {
    const action = bindings.get(event.code);
    if (action === undefined || belongsToPage(event)) return;
    if (send(event.timeStamp, { type: 'hold', source: event.code, action })) event.preventDefault();
  };
  const release = ({ timeStamp, code }: KeyboardEvent): void => {
    send(timeStamp, { type: 'hold', source: code, action: null });
  };
  window.addEventListener('keydown', press, { signal });
  window.addEventListener('keyup', release, { signal });
}

/** Whether the key is typing, pressing a button or calling a shortcut. */
function belongsToPage({ target, code, metaKey, ctrlKey }: KeyboardEvent): boolean {
  const fields = 'input, select, textarea, [contenteditable]';
  const owners = code === 'Space' || code === 'Enter' ? `${fields}, button, a, summary` : fields;
  const isShortcut = metaKey || (ctrlKey && !document.pointerLockElement);
  return isShortcut || Boolean((target as Element | null)?.closest?.(owners));
}

/** A click takes the pointer. Where the browser will not give it, dragging looks about. */
export function bindMouse({ element, bindings, sensitivity, signal, send }: Wiring): void {
  let isRefused = !element.requestPointerLock;
  const isLocked = (): boolean => document.pointerLockElement === element;
  const press = ({ timeStamp, button }: MouseEvent): void => {
    const action = bindings.get(`Mouse${button}`);
    if (action !== undefined && (isLocked() || isRefused)) {
      send(timeStamp, { type: 'hold', source: `Mouse${button}`, action });
    }
    // A refusal also comes as an event, in every browser.
    if (!isLocked()) element.requestPointerLock?.()?.catch(() => {});
  };
  const release = ({ timeStamp, button }: MouseEvent): void => {
    send(timeStamp, { type: 'hold', source: `Mouse${button}`, action: null });
  };
  const move = (event: PointerEvent): void => {
    if (event.pointerType !== 'mouse' || !(isLocked() || event.buttons)) return;
    for (const { timeStamp, movementX, movementY } of samples(event)) {
      send(timeStamp, { type: 'look', x: movementX * sensitivity, y: movementY * sensitivity });
    }
  };
  element.addEventListener('mousedown', press, { signal });
  window.addEventListener('mouseup', release, { signal });
  element.addEventListener('pointermove', move, { signal });
  element.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  document.addEventListener('pointerlockerror', () => (isRefused = true), { signal });
  document.addEventListener('pointerlockchange', () => (isRefused = false), { signal });
}

/** A finger on the left half is a stick, centred where it came down. One on the right looks about. */
export function bindTouch({ element, sensitivity, signal, send }: Wiring): void {
  const fingers = new Map<number, { x: number; y: number; walks: boolean }>();
  const press = (event: PointerEvent): void => {
    if (event.pointerType === 'mouse') return;
    event.preventDefault(); // Or the browser would follow it with a mouse's events.
    const { left, width } = element.getBoundingClientRect();
    const { clientX: x, clientY: y } = event;
    fingers.set(event.pointerId, { x, y, walks: x < left + width / 2 });
  };
  const move = (event: PointerEvent): void => {
    const finger = fingers.get(event.pointerId);
    if (!finger) return;
    for (const { timeStamp, clientX, clientY } of samples(event)) {
      const scale = finger.walks ? 1 / THUMB_REACH : sensitivity * FINGER_GAIN;
      const [x, y] = [(clientX - finger.x) * scale, (clientY - finger.y) * scale];
      send(timeStamp, { type: finger.walks ? 'touchStick' : 'look', x, y });
      if (!finger.walks) [finger.x, finger.y] = [clientX, clientY];
    }
  };
  const release = ({ timeStamp, pointerId }: PointerEvent): void => {
    if (fingers.get(pointerId)?.walks) send(timeStamp, { type: 'touchStick', x: 0, y: 0 });
    fingers.delete(pointerId);
  };
  element.style.touchAction = 'none';
  element.addEventListener('pointerdown', press, { signal });
  element.addEventListener('pointermove', move, { signal });
  element.addEventListener('pointerup', release, { signal });
  element.addEventListener('pointercancel', release, { signal });
}

/** A browser merges a frame's movements into one event. These are the movements, each with its time. */
function samples(event: PointerEvent): PointerEvent[] {
  const merged = event.getCoalescedEvents?.() ?? [];
  return merged.length > 0 ? merged : [event];
}

/** A gamepad has no events for its buttons, so this returns a function to call in each frame. */
export function bindGamepad({ bindings, signal, send }: Wiring): () => void {
  const find = (): Gamepad | null | undefined => navigator.getGamepads?.().find(Boolean);
  let isConnected = Boolean(find());
  let lastStamp = NaN;
  const report = (stamp: number, axes: readonly number[], pad?: Gamepad): void => {
    send(stamp, { type: 'padStick', ...live(axes[0], axes[1]) });
    send(stamp, { type: 'padLook', ...live(axes[2], axes[3]) });
    for (const [source, action] of bindings) {
      if (!source.startsWith('Pad')) continue;
      const isPressed = pad?.buttons[Number(source.slice('Pad'.length))]?.pressed;
      send(stamp, { type: 'hold', source, action: isPressed ? action : null });
    }
  };
  const unplug = ({ timeStamp }: GamepadEvent): void => {
    isConnected = Boolean(find());
    report(timeStamp, []);
  };
  window.addEventListener('gamepadconnected', () => (isConnected = true), { signal });
  window.addEventListener('gamepaddisconnected', unplug, { signal });
  return () => {
    const pad = isConnected ? find() : null;
    if (pad && pad.timestamp !== lastStamp) report((lastStamp = pad.timestamp), pad.axes, pad);
  };
}

function live(x = 0, y = 0): { x: number; y: number } {
  const length = Math.hypot(x, y);
  const scale = length > DEAD_ZONE ? (length - DEAD_ZONE) / (1 - DEAD_ZONE) / length : 0;
  return { x: x * scale, y: y * scale };
}
