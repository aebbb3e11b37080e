import { feels, type Tuning } from 'anyhz';

const all = feels();

/** The platformer's feel is left out, since it is for a side view. */
export const PRESETS = new Map<string, Tuning>([
  ['Default', all.default.tuning],
  ["Godot's template", all.template.tuning],
  ['Strafing shooter', all.strafe.tuning],
]);
