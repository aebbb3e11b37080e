export { Arsenal, type ArsenalSettings } from './arsenal.js';
export { Controls, type ControlsOptions } from './controls/index.js';
export type { Driven } from './controls/pilot.js';
export { accelerate, decayToward, expDecay, moveToward, rateOf } from './decay.js';
export type { Rate, Step } from './decay.js';
export type { ImpactEvent, MoverEvent, MoverEvents, NamedEvent, ZoneEvent } from './events.js';
export { Animator, OrbitCamera } from './followers.js';
export type { AnimatorSettings, OrbitSettings, Push } from './generated.js';
export {
  Level,
  type Contact,
  type Hit,
  type LevelOptions,
  type Pose,
  type SceneOptions,
} from './level.js';
export { Motion, type ClipOptions, type MotionKey, type MotionOptions } from './motion.js';
export { Mover, type MoverOptions, type SaveOptions, type Tether } from './mover.js';
export { feels } from './moves.js';
export type { Feel, MoveName, Moves, MovesChanges, MoveSettings } from './moves.js';
export type { Placed } from './place.js';
export { RapierBridge } from './rapier/index.js';
export type { SceneBehaviour, SceneObject } from './scene.js';
export type { Behaviour, Gravity, Shape, Solid } from './solid.js';
export { defaultTuning, type Handling, type Tuning, type TuningChanges } from './tuning.js';
export type { Horizontal, Quaternion, Stick, Vector3 } from './vector.js';
