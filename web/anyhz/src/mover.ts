import { bits, bounded, flag, keys, mistake, number, pair, text, vector, whole } from './check.js';
import type { Push } from './generated.js';
import { freshEvent, Listeners, takeEvent, type ImpactEvent, type MoverEvents } from './events.js';
import {
  EVERY_LAYER,
  freshContact,
  Level,
  takeContact,
  takeHit,
  type Contact,
  type Hit,
} from './level.js';
import { Motion } from './motion.js';
import {
  mergeMoves,
  RUST_NAMES,
  takeMoves,
  type MoveName,
  type Moves,
  type MovesChanges,
} from './moves.js';
import { takePose, type Placed } from './place.js';
import { fromRust, merge, toRust } from './settings.js';
import { defaultTuning, type Tuning, type TuningChanges } from './tuning.js';
import { fresh, type Horizontal, type Quaternion, type Stick, type Vector3 } from './vector.js';
import { output, raise, take, takeRotation, wasm } from './wasm.js';

export interface MoverOptions {
  /** What it collides with. The default is open air. */
  level?: Level;
  /** Where its lowest point starts. Inside a solid, it is moved to the nearest room. */
  position?: Readonly<Vector3>;
  /** Which way is up, outside zones with a gravity of their own. The default is y. */
  up?: Readonly<Vector3>;
  /** The settings that differ from the default. */
  tuning?: TuningChanges;
  /** The ready-made moves that it has. The default is none. */
  moves?: MovesChanges;
  /**
   * Where its clock starts. For one that joins a game late, give `level.time`. That is the default
   * once the level itself has been advanced, and until then it is 0.
   */
  time?: number;
  /** It meets the solids, zones and movers whose `layers` have one of these bits. The default is all. */
  mask?: number;
  /** A bit for each layer that it is on, for the masks of other movers. The default is 1. */
  layers?: number;
  /** How it pushes. The default is not at all. */
  push?: Partial<Push> | boolean;
}

export interface SaveOptions {
  /** Whether the changes to its level go with it. The default is `true`. */
  level?: boolean;
}

/** A rope that keeps the body's position within `length` of `anchor`. */
export interface Tether {
  anchor: Vector3;
  length: number;
  /** How hard a full walk pushes a body that swings on it, in m/s². The default is zero. */
  steering?: number;
  /** The anchor's, in m/s. One that is on or in a solid goes with that instead. The default is zero. */
  velocity?: Vector3;
}

const ZERO = Object.freeze(fresh());

/** Marks the options of a clone, which is none of its level's movers. */
const CLONE = Symbol('clone');

/**
 * A character whose path is the same, bit for bit, at any frame rate.
 *
 * Units are metres and seconds, and its position is its lowest point along its up. An input takes
 * effect at `time`. A method that reads a vector fills in and returns its `target`, if it has one.
 */
export class Mover {
  #raw: wasm.Mover | null;
  readonly #listeners = new Listeners();
  #level: Level;
  #isAdvancing = false;
  #restores = 0;
  #layers: number;
  #solid = NaN;

  constructor(options: MoverOptions = {}) {
    keys('the mover', options, [
      'level',
      'position',
      'up',
      'tuning',
      'moves',
      'time',
      'mask',
      'layers',
      'push',
    ]);
    const { level = new Level(), position = ZERO, tuning } = options;
    const { time = checked(level).crowd.isGathered ? level.time : 0, mask = EVERY_LAYER } = options;
    const { x, y, z } = vector('position', position);
    // Converting a whole tuning would be most of the cost of a clone.
    const settings = tuning === undefined ? {} : toRust(merge('tuning', defaultTuning(), tuning));
    this.#level = checked(level);
    this.#layers = bits('layers', options.layers ?? 1);
    number('time', time);
    this.#raw = new wasm.Mover(level.raw, settings, x, y, z, time, bits('mask', mask));
    if (options.up !== undefined) {
      this.setUp(options.up);
      this.teleport(position);
    }
    if (options.moves !== undefined) this.setMoves(options.moves);
    if (options.push !== undefined) this.setPush(options.push);
    if (CLONE in options) this.#raw.mark_as_clone();
    else this.#solid = level.crowd.join(this);
  }

  /**
   * Moves on by one frame of `dt` seconds, from zero to a day, and calls the listeners on the way. It
   * goes alone, and passes through other movers. For those to meet, advance their level instead.
   */
  advance(dt: number): void {
    this.#refuseWithinFrame('advance');
    checked(this.#level);
    raise(this.raw.begin(number('dt', dt)));
    this.#play(true);
  }

  /** Moves on to `time`. Call it before an input that has a timestamp. */
  advanceTo(time: number): void {
    this.#refuseWithinFrame('advanceTo');
    checked(this.#level);
    raise(this.raw.begin_until(number('time', time)));
    this.#play(true);
  }

  /** @internal Plays its part in the current leg of its level's frame. */
  takeTurn(): void {
    this.#refuseWithinFrame("its level's advance");
    raise(this.raw.begin_turn(this.#solid));
    this.#play(false);
  }

  /** @internal Takes on its state from what its level has restored. */
  takeBack(): void {
    this.raw.take_back();
    this.#restores++;
  }

  /**
   * Calls `listener` at each such event, with the mover standing at the event's instant. What it does
   * to the mover takes effect then. Returns a function that removes it.
   */
  on<T extends keyof MoverEvents>(type: T, listener: (event: MoverEvents[T]) => void): () => void {
    return this.#listeners.add(type, listener);
  }

  /** Holds a walk direction. A length over 1 is cut to 1. */
  setWalk(walk: Readonly<Horizontal>): void {
    pair('walk', walk, 'z');
    raise(this.raw.set_walk(walk.x, walk.z));
  }

  /**
   * Walks by a stick, as seen from a view with this `yaw`, in radians about y with zero facing -z.
   * For a yaw that is read once a frame, give the `dt` of the coming advance.
   */
  steer(stick: Readonly<Stick>, yaw: number, dt = 0): void {
    pair('stick', stick, 'y');
    raise(this.raw.steer(stick.x, stick.y, number('yaw', yaw), number('dt', dt)));
  }

  /** Walks straight to a point, stops on it and reports `arrived`. Any other walk calls that off. */
  walkTo(point: Readonly<Vector3>): void {
    const { x, y, z } = vector('point', point);
    raise(this.raw.walk_to(x, y, z));
  }

  /** Says which way is up, by a vector of any length. The walk, the dash and yaws turn with it. */
  setUp(up: Readonly<Vector3>): void {
    const { x, y, z } = vector('up', up);
    raise(this.raw.set_up(x, y, z));
  }

  /** Turns to keep facing a point, or with `null` as the tuning's `face` says. */
  faceToward(target: Readonly<Vector3> | null): void {
    const { x, y, z } = vector('target', target === null ? ZERO : target);
    raise(this.raw.face_toward(x, y, z, target !== null));
  }

  /** Plays root motion from now, in place of the walk. It is heard as a move of its name. */
  playMotion(motion: Motion, speed = 1): void {
    if (!(motion instanceof Motion)) throw mistake('motion', 'a Motion', motion);
    raise(this.raw.play_motion(motion.raw, number('speed', speed)));
  }

  /** Cuts the motion short, if one is playing. */
  stopMotion(): void {
    this.raw.stop_motion();
  }

  /** Changes the seconds of the motion in each of the clock, from now on. Zero pauses it. */
  setMotionSpeed(speed: number): void {
    raise(this.raw.set_motion_speed(number('speed', speed)));
  }

  /** Bends the rest of the motion so that it ends at `target`, as for a vault or a lunge. */
  warpMotion(target: Readonly<Vector3>): void {
    const { x, y, z } = vector('target', target);
    raise(this.raw.warp_motion(x, y, z));
  }

  /** Moves it with the world's origin. Unlike a teleport, this keeps its ground and its velocity. */
  shift(by: Readonly<Vector3>): void {
    const { x, y, z } = vector('by', by);
    raise(this.raw.shift(x, y, z));
  }

  /** Holds the upward part of the walk, from -1 to 1, for a body that is flying. */
  setClimb(climb: number): void {
    raise(this.raw.set_climb(number('climb', climb)));
  }

  /** Says where the player points, by a vector of any length. Moves and weapons read it. */
  setAim(aim: Readonly<Vector3>): void {
    const { x, y, z } = vector('aim', aim);
    raise(this.raw.set_aim(x, y, z));
  }

  /** Holds or releases jump. A press jumps, holding glides, and a release cuts the rise. */
  setJump(held: boolean): void {
    this.raw.set_jump(flag('held', held));
  }

  /** Holds or releases crouch. After a release, the body stands as soon as there is room. */
  setCrouch(held: boolean): void {
    this.raw.set_crouch(flag('held', held));
  }

  /** Drops through the one-way solid that it stands on. Anywhere else it does nothing. */
  dropThrough(): void {
    this.raw.drop_through();
  }

  /** Dashes along a direction of any length. During the cooldown it does nothing. */
  dash(direction: Readonly<Horizontal>): void {
    pair('direction', direction, 'z');
    raise(this.raw.dash(direction.x, direction.z));
  }

  /** Adds to the velocity. On the ground, up lifts the body off and down is dropped. */
  addImpulse(impulse: Readonly<Vector3>): void {
    const { x, y, z } = vector('impulse', impulse);
    raise(this.raw.add_impulse(x, y, z));
  }

  /** Sets the velocity, as an impulse of the difference would. */
  setVelocity(velocity: Readonly<Vector3>): void {
    const { x, y, z } = vector('velocity', velocity);
    raise(this.raw.set_velocity(x, y, z));
  }

  /** Jumps at this velocity, with or without ground. It can be cut, and is heard as `jumped`. */
  jumpWith(velocity: Readonly<Vector3>): void {
    const { x, y, z } = vector('velocity', velocity);
    raise(this.raw.jump_with(x, y, z));
  }

  /** Ties the body to a point, or unties it. A rope that does not reach is let out until it does. */
  setTether(tether: Readonly<Tether> | null): void {
    if (tether === null) return raise(this.raw.untie());
    keys('the tether', tether, ['anchor', 'length', 'steering', 'velocity']);
    const { anchor, length, steering = 0, velocity = ZERO } = tether;
    const { x, y, z } = vector('anchor', anchor);
    vector('velocity', velocity);
    const motion = Float64Array.of(x, y, z, velocity.x, velocity.y, velocity.z);
    raise(this.raw.tie(motion, number('length', length), number('steering', steering)));
  }

  /** Causes a `moveStarted` or `moveEnded`, for animation and sound, and does nothing else. */
  announce(name: string, hasStarted: boolean): void {
    raise(this.raw.announce(text('name', name), flag('hasStarted', hasStarted)));
  }

  /** Puts the body somewhere else, keeping its clock, held input and timers. */
  teleport(position: Readonly<Vector3>, velocity: Readonly<Vector3> = ZERO): void {
    const { x, y, z } = vector('position', position);
    vector('velocity', velocity);
    raise(this.raw.teleport(x, y, z, velocity.x, velocity.y, velocity.z));
  }

  /** Starts a timer, or starts it again. It ends with `timerEnded`. Up to 16 can run at once. */
  startTimer(name: string, seconds: number): void {
    raise(this.raw.start_timer(text('name', name), number('seconds', seconds)));
  }

  /** Stops a timer, if it is running, with no event. */
  stopTimer(name: string): void {
    raise(this.raw.stop_timer(text('name', name)));
  }

  /** Holds or releases a button of the game's own. A change is a `pressed` or `released`. */
  setButton(name: string, held: boolean): void {
    raise(this.raw.set_button(text('name', name), flag('held', held)));
  }

  /** A new copy of the game's own tuning. */
  getTuning(): Tuning {
    return fromRust(this.raw.tuning());
  }

  /** A new copy of that tuning, as the active moves have adjusted it. */
  getTuningInForce(): Tuning {
    return fromRust(this.raw.tuning_in_force());
  }

  /** Changes these settings from now on, and leaves the rest. */
  setTuning(changes: TuningChanges): void {
    raise(this.raw.set_tuning(toRust(merge('tuning', this.getTuning(), changes))));
  }

  /** A new copy of the settings of its ready-made moves. */
  getMoves(): Moves {
    return takeMoves(this.raw.moves());
  }

  /** Gives, changes or takes away these moves from now on, and leaves the rest. */
  setMoves(changes: MovesChanges): void {
    raise(this.raw.set_moves(mergeMoves(this.getMoves(), changes)));
  }

  /** A new copy of how it pushes, if it does. */
  getPush(): Push | null {
    return fromRust(this.raw.push());
  }

  /** Makes it push, with these settings changed, or with `false` stops that. */
  setPush(changes: Partial<Push> | boolean): void {
    const push = this.getPush() ?? fromRust(wasm.default_push());
    const merged = changes === false ? null : merge('push', push, changes === true ? {} : changes);
    raise(this.raw.set_push(toRust(merged)));
  }

  /** Whether this ready-made move is going on. */
  isDoing(move: MoveName): boolean {
    const name = RUST_NAMES.get(move);
    if (!name) throw mistake('move', [...RUST_NAMES.keys()].join(' or '), move);
    return this.raw.is_doing(name);
  }

  /** Gives back air jumps, air dashes and wall runs, as a floor does. */
  refillMoves(): void {
    this.raw.refill_moves();
  }

  /** Where the grapple is hooked, for drawing its rope. */
  getGrappleAnchor<T extends Vector3 = Vector3>(target?: T): T | null {
    return this.raw.grapple_anchor() ? take(target ?? fresh<T>()) : null;
  }

  /** What it collides with. A level that it is given takes its `time`. */
  get level(): Level {
    return this.#level;
  }

  set level(level: Level) {
    if (checked(level) !== this.#level && !this.raw.is_clone()) {
      if (level.crowd.isGathered && level.movers.length > 0 && level.time !== this.time) {
        const times = `${level.time} s, and this one is at ${this.time} s`;
        throw new Error(`that level's movers are at ${times}. Make a new Mover there.`);
      }
      this.#level.crowd.leave(this.#solid);
      this.#solid = level.crowd.join(this);
    }
    this.#level = level;
    this.levelChanged();
  }

  /** Its number in the contacts and events of its level's other movers. */
  get solid(): number {
    return this.#solid;
  }

  /** A bit for each layer that it is on. With none, other movers pass through it. */
  get layers(): number {
    return this.#layers;
  }

  set layers(layers: number) {
    this.#layers = bits('layers', layers);
  }

  /** It meets the solids, zones and movers whose `layers` have one of these bits. */
  get mask(): number {
    return this.raw.mask();
  }

  set mask(mask: number) {
    this.raw.set_mask(bits('mask', mask));
  }

  /** Makes it look at its level again. Only one whose `time` is not the level's has any need to. */
  levelChanged(): void {
    this.raw.set_level(this.#level.raw);
  }

  /** The seconds on its clock. */
  get time(): number {
    return this.raw.time();
  }

  get isGrounded(): boolean {
    return this.raw.is_grounded();
  }

  /** Whether it is crouching, by choice or for lack of room. */
  get isCrouching(): boolean {
    return this.raw.is_crouching();
  }

  get isJumpHeld(): boolean {
    return this.raw.is_jump_held();
  }

  get isCrouchHeld(): boolean {
    return this.raw.is_crouch_held();
  }

  /** Whether a press would jump now: from the ground, a wedge or within the coyote time. */
  get canJump(): boolean {
    return this.raw.can_jump();
  }

  /** How far the dash has cooled down, from 0 to 1. */
  get dashCharge(): number {
    return this.raw.dash_charge();
  }

  /** How many dashes are saved up, if the ready-made dash has `charges`. */
  get dashCharges(): number | null {
    return this.raw.dash_charges() ?? null;
  }

  /** The way that it faces, in radians about its up, with zero along -z. */
  get yaw(): number {
    return this.raw.yaw();
  }

  set yaw(yaw: number) {
    raise(this.raw.set_yaw(number('yaw', yaw)));
  }

  /** The name of the motion that is playing. */
  get motionName(): string | null {
    return this.raw.motion_name() ?? null;
  }

  /** How many seconds of that motion's keys have passed. Seek its animation to this. */
  get motionTime(): number | null {
    const time = this.raw.motion_time();
    return Number.isNaN(time) ? null : time;
  }

  /** How far spinning ground has turned it about y in all, in radians. */
  get groundTurn(): number {
    return this.raw.ground_turn();
  }

  isButtonHeld(name: string): boolean {
    return this.raw.is_button_held(text('name', name));
  }

  /** Whether it is in a zone that is on any of these layers. */
  isInZone(layers: number): boolean {
    return this.raw.is_in_zone(whole('layers', layers));
  }

  /** The seconds that a timer has left, if it is running. */
  getTimer(name: string): number | null {
    const left = this.raw.timer(text('name', name));
    return Number.isNaN(left) ? null : left;
  }

  /** The lowest point of the body. */
  getPosition<T extends Vector3 = Vector3>(target: T = fresh()): T {
    this.raw.position();
    return take(target);
  }

  /** The unit vector from its foot to its head. */
  getUp<T extends Vector3 = Vector3>(target: T = fresh()): T {
    this.raw.frame();
    return take(target);
  }

  /** The rotation from its own frame, whose y is its up, to the world. It never flips at a pole. */
  getOrientation<Q extends Quaternion = Quaternion>(target = {} as Q): Q {
    this.raw.frame();
    return takeRotation(target);
  }

  /** That, gliding through each turn. A view is this rotation times its own yaw and pitch. */
  getDrawnOrientation<Q extends Quaternion = Quaternion>(target = {} as Q): Q {
    this.raw.drawn_pose(false);
    return takeRotation(target);
  }

  /**
   * Puts a model, such as a three.js object, where the body is drawn, with its -z the way it faces.
   * That is a place in the world, whatever the model's parent.
   */
  place(model: Placed): void {
    this.raw.drawn_pose(true);
    takePose('model', model);
  }

  /** The unit vector that it faces along. */
  getForward<T extends Vector3 = Vector3>(target: T = fresh()): T {
    this.raw.forward();
    return take(target);
  }

  /** The point that it was told to walk to, until it arrives. */
  getDestination<T extends Vector3 = Vector3>(target?: T): T | null {
    return this.raw.destination() ? take(target ?? fresh<T>()) : null;
  }

  /** The middle of the body. */
  getCenter<T extends Vector3 = Vector3>(target: T = fresh()): T {
    this.raw.centre();
    return take(target);
  }

  /** Where to put a camera. It glides over steps and through crouches. */
  getEye<T extends Vector3 = Vector3>(target: T = fresh()): T {
    this.raw.eye();
    return take(target);
  }

  /** The velocity, with a platform's motion and without the rise and fall of slopes and steps. */
  getVelocity<T extends Vector3 = Vector3>(target: T = fresh()): T {
    this.raw.velocity();
    return take(target);
  }

  /** How fast the position is changing: the velocity, with the rise and fall of the ground. */
  getRealVelocity<T extends Vector3 = Vector3>(target: T = fresh()): T {
    this.raw.real_velocity();
    return take(target);
  }

  /** The velocity of what it is standing on, or zero. */
  getGroundVelocity<T extends Vector3 = Vector3>(target: T = fresh()): T {
    this.raw.ground_velocity();
    return take(target);
  }

  /** The walk that is held. Its y is the climb. */
  getWalk<T extends Vector3 = Vector3>(target: T = fresh()): T {
    this.raw.walk();
    return take(target);
  }

  /** Where the player points, as a unit vector. Until it is set, it follows `steer`. */
  getAim<T extends Vector3 = Vector3>(target: T = fresh()): T {
    this.raw.aim();
    return take(target);
  }

  /** The rope that it is tied by. */
  getTether(target?: Tether): Tether | null {
    if (!this.raw.tether()) return null;
    target ??= { anchor: fresh(), length: 0 };
    take(target.anchor);
    target.length = output()[3];
    target.steering = output()[4];
    const isMoving = output()[6] !== 0 || output()[7] !== 0 || output()[8] !== 0;
    if (isMoving || target.velocity) take((target.velocity ??= fresh()), 2);
    return target;
  }

  /** What it is standing on. */
  getGround(target?: Contact): Contact | null {
    return this.raw.ground() ? takeContact(target ?? freshContact()) : null;
  }

  /** The wall or steep slope that it touches, and of several the latest. */
  getWall(target?: Contact): Contact | null {
    return this.raw.wall() ? takeContact(target ?? freshContact()) : null;
  }

  /** The ceiling that it touches. */
  getCeiling(target?: Contact): Contact | null {
    return this.raw.ceiling() ? takeContact(target ?? freshContact()) : null;
  }

  /** The first solid that the body would meet on going straight from `from` by `motion`, now. */
  cast(from: Readonly<Vector3>, motion: Readonly<Vector3>, target?: Hit): Hit | null {
    const { x, y, z } = bounded('from', from);
    bounded('motion', motion);
    this.raw.cast(x, y, z, motion.x, motion.y, motion.z);
    return takeHit(target);
  }

  /** The next landing within `seconds`, if the input stays as it is. No listener is called. */
  predictLanding(seconds: number, target?: ImpactEvent): ImpactEvent | null {
    raise(this.raw.predict_landing(number('seconds', seconds)));
    return Number.isNaN(output()[0]) ? null : takeEvent(target ?? freshEvent('landed'), this.raw);
  }

  /**
   * A new mover in the same state and level, with no listeners. It is a snapshot to roll back to,
   * and advancing it is a prediction.
   */
  clone(): Mover {
    const options = { level: this.#level, mask: this.mask, time: 0, [CLONE]: true };
    return new Mover(options).copy(this);
  }

  /**
   * Takes on the state of another, keeping its own level, mask and listeners. This is a rollback, so
   * what has been done to the level since the other took that state is undone.
   */
  copy(source: Mover, options?: SaveOptions): this {
    if (!(source instanceof Mover)) throw mistake('source', 'a Mover', source);
    this.#refuseRollback('copy');
    if (source !== this) this.raw.copy(source.raw, hasLevel(options));
    this.#restores++;
    return this;
  }

  /** Its state, its moves' and its level's changes, without any arsenal. Later releases open it. */
  save(options?: SaveOptions): Uint8Array {
    return this.raw.save(hasLevel(options));
  }

  /** Takes on a state that `save` gave, in a level that was built alike. It refuses a damaged one. */
  restore(saved: Uint8Array, options?: SaveOptions): void {
    if (!(saved instanceof Uint8Array)) throw mistake('the saved state', 'a Uint8Array', saved);
    this.#refuseRollback('restore');
    raise(this.raw.restore(saved, hasLevel(options)));
    this.#restores++;
  }

  /** How often it has taken on another state, by `copy` or `restore`. */
  get restores(): number {
    return this.#restores;
  }

  /** Frees it now, and not when it is collected. It is of no more use, and is heard no more. */
  dispose(): void {
    if (!this.#isAdvancing) this.#raw?.free();
    this.#raw = null;
    this.#level.crowd.leave(this.#solid);
    this.#listeners.clear();
  }

  /** @internal */
  get raw(): wasm.Mover {
    if (!this.#raw) throw new Error('this mover has been disposed of');
    return this.#raw;
  }

  /** A number that two peers compare, at the same `time`, to learn whether they agree. */
  get checksum(): number {
    return this.raw.checksum();
  }

  #play(isAlone: boolean): void {
    const { raw } = this;
    this.#isAdvancing = true;
    try {
      if (isAlone && this.#level.isDriven && !raw.is_clone()) this.#level.update(raw.frame_end());
      this.#listeners.hear(raw);
    } finally {
      this.#isAdvancing = false;
      if (!this.#raw) raw.free();
    }
  }

  #refuseRollback(method: string): void {
    this.#refuseWithinFrame(method);
    if (!this.raw.is_clone()) this.#level.crowd.refuseWithinFrame(method);
  }

  #refuseWithinFrame(method: string): void {
    if (this.#isAdvancing) {
      throw new Error(`${method} cannot be called from one of the same mover's listeners`);
    }
  }
}

function checked(level: Level): Level {
  if (level instanceof Level && level.raw) return level;
  throw mistake('level', 'a Level', level);
}

function hasLevel(options?: SaveOptions): boolean {
  if (options === undefined) return true;
  keys('the options', options, ['level']);
  return flag('level', options.level ?? true);
}
