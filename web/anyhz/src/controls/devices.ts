// Each device, as inputs with the browser's own timestamps.

import type { Input } from './pilot.js';

export interface Wiring {
  element: HTMLElement;
  bindings: ReadonlyMap<string, string>;
  /** Radians for a pixel of the mouse. */
  sensitivity: number;
  /** Whether a click should lock the pointer, which is never so during a pause. */
  wantsPointer: () => boolean;
  signal: AbortSignal;
  /** Says whether the input was taken, which it is not during a pause. */
  send: (stamp: number, input: Input) => boolean;
}

/** How far a thumb goes for a full walk, in pixels. */
const THUMB_REACH = 48;

/** A finger has a few centimetres to turn in, where a mouse has a desk. */
const FINGER_GAIN = 2.5;

/** How far the parts of a mouse's movement may be from its whole by rounding, in pixels. */
const ROUNDING = 1;

type Movement = Pick<PointerEvent, 'timeStamp' | 'movementX' | 'movementY'>;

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
function belongsToPage(event: KeyboardEvent): boolean {
  const { code, metaKey, ctrlKey } = event;
  const fields = 'input, select, textarea, [contenteditable]:not([contenteditable=false])';
  const owners = code === 'Space' || code === 'Enter' ? `${fields}, button, a, summary` : fields;
  const isShortcut = metaKey || (ctrlKey && !document.pointerLockElement);
  // The event's own target is only the host of a field that is in a shadow root.
  return isShortcut || event.composedPath().some((it) => (it as Element).matches?.(owners));
}

/** A click takes the pointer. Where that is refused or not wanted, dragging looks about. */
export function bindMouse(wiring: Wiring): void {
  const { element, bindings, sensitivity, wantsPointer, signal, send } = wiring;
  let isRefused = !element.requestPointerLock;
  const isLocked = (): boolean => hasPointer(element);
  const press = ({ timeStamp, button }: MouseEvent): void => {
    const action = bindings.get(`Mouse${button}`);
    if (action !== undefined && (isLocked() || isRefused || !wantsPointer())) {
      send(timeStamp, { type: 'hold', source: `Mouse${button}`, action });
    }
    // A refusal also comes as an event, in every browser.
    if (wantsPointer() && !isLocked()) element.requestPointerLock?.()?.catch(() => {});
  };
  const release = ({ timeStamp, button }: MouseEvent): void => {
    send(timeStamp, { type: 'hold', source: `Mouse${button}`, action: null });
  };
  const move = (event: PointerEvent): void => {
    if (event.pointerType !== 'mouse' || !(isLocked() || event.buttons)) return;
    for (const { timeStamp, movementX, movementY } of movements(event)) {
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

/** The same for a mouse. Firefox's parts do not add up to their whole, and then only that is used. */
function movements(event: PointerEvent): Movement[] {
  const parts = samples(event).map(({ timeStamp, movementX, movementY }) => ({
    timeStamp,
    movementX,
    movementY,
  }));
  const last = parts[parts.length - 1];
  for (const axis of ['movementX', 'movementY'] as const) {
    const missing = parts.reduce((left, part) => left - part[axis], event[axis]);
    if (!(Math.abs(missing) <= ROUNDING)) return [event];
    last[axis] += missing;
  }
  return parts;
}

/** A document names only the host of a shadow root that holds the element. */
export function hasPointer(element: HTMLElement): boolean {
  const root = (element.getRootNode?.() ?? document) as Document | ShadowRoot;
  return root.pointerLockElement === element;
}
