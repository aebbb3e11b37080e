import { mistake } from './check.js';
import { BODY_EVENTS } from './generated.js';
import type { Contact } from './level.js';
import { moveName } from './moves.js';
import { fresh, type Vector3 } from './vector.js';
import { output, take, type wasm } from './wasm.js';

/** Something that happened. The object is used again for the next event, so copy what you keep. */
export interface MoverEvent {
  type: keyof MoverEvents;
  /** When, in seconds on the mover's clock: the true time, and not the frame's. */
  time: number;
  /** Where the body was. For a weapon, the end of the shot, the grenade or the target. */
  position: Vector3;
}

export interface ImpactEvent extends MoverEvent, Contact {
  /** How fast the two were closing, in m/s. */
  impactSpeed: number;
}

export interface NamedEvent extends MoverEvent {
  name: string;
}

export interface ZoneEvent extends MoverEvent {
  /** The zone's number in the level. */
  solid: number;
  layers: number;
}

interface Carried {
  plain: MoverEvent;
  impact: ImpactEvent;
  named: NamedEvent;
  zone: ZoneEvent;
}

type BodyEvents = { [T in keyof typeof BODY_EVENTS]: Carried[(typeof BODY_EVENTS)[T]] };

/** Each kind of event, and what it carries. */
export interface MoverEvents extends BodyEvents {
  /** The arsenal's gun fired. The solid is `null` if it hit nothing. */
  shot: MoverEvent & { from: Vector3; solid: number | null };
  /** A grenade bounced off a wall. */
  bounced: MoverEvent;
  exploded: MoverEvent;
  /** A target was hurt, or got up again. Its health is from 0 to 1. */
  health: MoverEvent & { solid: number; health: number };
}

type Type = keyof MoverEvents;
type Listener = (event: never) => void;

const DETAILS = {
  plain: () => ({}),
  impact: () => ({ point: fresh(), normal: fresh(), solid: 0, impactSpeed: 0 }),
  named: () => ({ name: '' }),
  zone: () => ({ solid: 0, layers: 0 }),
  shot: () => ({ from: fresh(), solid: null }),
  health: () => ({ solid: 0, health: 0 }),
};

const CARRIED: Record<Type, keyof typeof DETAILS> = {
  ...BODY_EVENTS,
  shot: 'shot',
  bounced: 'plain',
  exploded: 'plain',
  health: 'health',
};

/** In the order that Rust numbers them. */
const TYPES = Object.keys(CARRIED) as Type[];

/** @internal */
export function freshEvent<T extends Type>(type: T): MoverEvents[T] {
  return { type, time: 0, position: fresh(), ...DETAILS[CARRIED[type]]() } as MoverEvents[T];
}

/** @internal Fills in whichever details the event has. */
export function takeEvent<E extends MoverEvent>(target: E, raw: wasm.Mover): E {
  const event = target as MoverEvent & Record<string, unknown>;
  const numbers = output();
  event.time = numbers[8];
  take(event.position, 3);
  if ('point' in event) take(event.point as Vector3, 0);
  if ('from' in event) take(event.from as Vector3, 0);
  if ('normal' in event) take(event.normal as Vector3, 1);
  if ('solid' in event) event.solid = Number.isNaN(numbers[6]) ? null : numbers[6];
  if ('impactSpeed' in event) event.impactSpeed = numbers[7];
  if ('health' in event) event.health = numbers[7];
  if ('layers' in event) event.layers = numbers[7];
  if ('name' in event) {
    const isMove = ['moveStarted', 'moveEnded', 'animationChanged'].includes(event.type);
    event.name = isMove ? moveName(raw.event_name()) : raw.event_name();
  }
  return target;
}

/** @internal One mover's listeners. */
export class Listeners {
  readonly #kinds = new Map<Type, { event: MoverEvent; listeners: readonly Listener[] }>();

  add(type: Type, listener: Listener): () => void {
    if (!TYPES.includes(type)) throw mistake('type', TYPES.join(' or '), type);
    if (typeof listener !== 'function') throw mistake('listener', 'a function', listener);
    const kind = this.#kinds.get(type) ?? { event: freshEvent(type), listeners: [] };
    this.#kinds.set(type, kind);
    // A list is replaced and never changed, so a listener can remove itself as it runs.
    kind.listeners = [...kind.listeners, listener];
    return () => {
      kind.listeners = kind.listeners.filter((other) => other !== listener);
    };
  }

  clear(): void {
    this.#kinds.clear();
  }

  /** Tells of each event to the end of the frame, whatever is thrown, and then throws the first. */
  hear(raw: wasm.Mover): void {
    let thrown: { error: unknown } | undefined;
    for (let place = raw.next_event(); place !== undefined; place = raw.next_event()) {
      const kind = this.#kinds.get(TYPES[place]);
      if (!kind) continue;
      const { listeners } = kind;
      takeEvent(kind.event, raw);
      for (let index = 0; index < listeners.length; index++) {
        try {
          listeners[index](kind.event as never);
        } catch (error) {
          thrown ??= { error };
        }
      }
    }
    const error = raw.finish();
    if (thrown) throw thrown.error;
    if (error) throw error;
  }
}
