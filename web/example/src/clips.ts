// The knight's animations. The roll and the strike move the hips, as root motion does.

import * as THREE from 'three';

/** A value for each key, and the keys are evenly spaced. Turns are in radians about x. */
interface Keys {
  height?: number[];
  ahead?: number[];
  turns: Record<string, number[]>;
  /** Of the chest, about y. */
  twist?: number[];
}

function clip(
  name: string,
  duration: number,
  { height = [0.8], ahead = [], turns, twist = [] }: Keys,
): THREE.AnimationClip {
  const times = ({ length }: number[]): number[] =>
    Array.from({ length }, (_, n) => (duration * n) / Math.max(1, length - 1));
  const places = height.flatMap((y, n) => [0, y, -(ahead[n] ?? 0)]);
  const rotations = Object.entries(turns).map(([bone, angles]) => {
    const eulers = angles.map(
      (x, n) => new THREE.Euler(x, bone === 'Chest' ? (twist[n] ?? 0) : 0, 0),
    );
    const values = eulers.flatMap((euler) => new THREE.Quaternion().setFromEuler(euler).toArray());
    return new THREE.QuaternionKeyframeTrack(`${bone}.quaternion`, times(angles), values);
  });
  return new THREE.AnimationClip(name, duration, [
    new THREE.VectorKeyframeTrack('Hips.position', times(height), places),
    ...rotations,
  ]);
}

const tucked = (angle: number): number[] => [0, angle, angle, angle, angle, 0];

export const CLIPS = {
  idle: clip('idle', 2, {
    height: [0.8, 0.785, 0.8],
    turns: { Chest: [0, -0.05, 0], ArmR: [0.3, 0.36, 0.3] },
  }),
  run: clip('run', 1, {
    height: [0.75, 0.84, 0.75, 0.84, 0.75],
    twist: [0.2, 0, -0.2, 0, 0.2],
    turns: {
      Chest: [-0.2, -0.2, -0.2, -0.2, -0.2],
      LegL: [0.9, 0, -0.8, 0.3, 0.9],
      LegR: [-0.8, 0.3, 0.9, 0, -0.8],
      ShinL: [-0.3, -0.2, -0.7, -1.6, -0.3],
      ShinR: [-0.7, -1.6, -0.3, -0.2, -0.7],
      ArmL: [-0.8, 0.8, -0.8],
      ArmR: [0.9, -0.3, 0.9],
    },
  }),
  jump: clip('jump', 1, {
    turns: { LegL: [0.9], ShinL: [-1.3], LegR: [-0.3], ShinR: [-0.6], ArmL: [-0.9], ArmR: [1.2] },
  }),
  land: clip('land', 1, {
    height: [0.6],
    turns: { Chest: [-0.4], LegL: [0.8], ShinL: [-1.4], LegR: [0.8], ShinR: [-1.4] },
  }),
  down: clip('down', 1, {
    height: [0.25],
    turns: { Hips: [1.45], ArmL: [2.6], LegL: [0.4], ShinL: [-0.7] },
  }),
  roll: clip('roll', 0.6, {
    height: [0.8, 0.6, 0.7, 0.5, 0.5, 0.8],
    ahead: [0, 1, 2.1, 3.1, 3.7, 4],
    turns: {
      Hips: [0, -1.1, -2.7, -4.3, -5.7, -2 * Math.PI],
      Chest: tucked(-0.8),
      Head: tucked(-0.6),
      LegL: tucked(1.7),
      LegR: tucked(1.7),
      ShinL: tucked(-2),
      ShinR: tucked(-2),
    },
  }),
  strike: clip('strike', 0.56, {
    height: [0.8, 0.85, 0.7, 0.72, 0.8],
    ahead: [0, 0.1, 0.9, 1, 1],
    twist: [0, -0.7, 0.6, 0.7, 0],
    turns: {
      Chest: [0, 0.2, -0.4, -0.4, 0],
      ArmR: [0.3, 2.9, 0.4, -0.1, 0.3],
      LegR: [0, 0.3, 0.8, 0.8, 0],
      ShinR: [0, -0.5, -0.8, -0.8, 0],
      LegL: [0, 0, -0.6, -0.6, 0],
    },
  }),
};
