// A small knight with a skeleton, who faces -z. A glTF character can take its place.

import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Point } from './props.js';

/** Each with its parent, and its place in that. */
const BONES: [name: string, parent: string, ...Point][] = [
  ['Hips', '', 0, 0.8, 0],
  ['Chest', 'Hips', 0, 0.1, 0],
  ['Head', 'Chest', 0, 0.5, 0],
  ['ArmL', 'Chest', -0.33, 0.42, 0],
  ['ArmR', 'Chest', 0.33, 0.42, 0],
  ['LegL', 'Hips', -0.13, 0, 0],
  ['LegR', 'Hips', 0.13, 0, 0],
  ['ShinL', 'LegL', 0, -0.38, 0],
  ['ShinR', 'LegR', 0, -0.38, 0],
];

const [STEEL, LEATHER, DARK, GOLD] = ['#dfe5ee', '#6b4a35', '#1d1a2b', '#ffc53d'];

export function buildFigure(colour: string): THREE.Object3D {
  const model = new THREE.Group();
  const bones = BONES.map(([name, parent, ...place]) => {
    const bone = Object.assign(new THREE.Bone(), { name });
    bone.position.set(...place);
    (parent ? model.getObjectByName(parent) : model)?.add(bone);
    return bone;
  });
  model.updateMatrixWorld();

  /** A part that goes with one bone, and is placed in it. */
  const part = (
    name: string,
    shape: THREE.BufferGeometry,
    paint: string,
    ...place: Point
  ): THREE.BufferGeometry => {
    const index = bones.findIndex((bone) => bone.name === name);
    const each = (values: number[]): number[] =>
      Array.from({ length: shape.attributes.position.count }, () => values).flat();
    shape.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(each([index, 0, 0, 0]), 4));
    shape.setAttribute('skinWeight', new THREE.Float32BufferAttribute(each([1, 0, 0, 0]), 4));
    shape.setAttribute(
      'color',
      new THREE.Float32BufferAttribute(each(new THREE.Color(paint).toArray()), 3),
    );
    return shape.translate(...place).applyMatrix4(bones[index].matrixWorld);
  };
  const pill = (radius: number, length: number): THREE.BufferGeometry =>
    new THREE.CapsuleGeometry(radius, length, 4, 12);
  const box = (...size: Point): THREE.BufferGeometry => new THREE.BoxGeometry(...size);
  const parts = [
    part('Hips', pill(0.24, 0.02), LEATHER, 0, 0.04, 0),
    part('Chest', pill(0.26, 0.16), colour, 0, 0.22, 0),
    part('Head', pill(0.22, 0.04), STEEL, 0, 0.18, 0),
    part('Head', box(0.28, 0.06, 0.1), DARK, 0, 0.2, -0.18),
    part('Head', pill(0.06, 0.28).rotateX(1.9), colour, 0, 0.42, 0.1),
    part('ArmR', box(0.04, 0.09, 0.85), STEEL, 0, -0.5, -0.52),
    part('ArmR', box(0.06, 0.26, 0.05), GOLD, 0, -0.5, -0.11),
    part(
      'ArmL',
      new THREE.CylinderGeometry(0.24, 0.24, 0.05).rotateZ(Math.PI / 2),
      GOLD,
      -0.11,
      -0.33,
      0,
    ),
    ...['L', 'R'].flatMap((side) => [
      part(`Arm${side}`, pill(0.085, 0.42), STEEL, 0, -0.24, 0),
      part(`Leg${side}`, pill(0.1, 0.28), DARK, 0, -0.2, 0),
      part(`Shin${side}`, pill(0.095, 0.22), LEATHER, 0, -0.18, 0),
      part(`Shin${side}`, box(0.18, 0.1, 0.3), LEATHER, 0, -0.37, -0.05),
    ]),
  ];
  const skin = new THREE.SkinnedMesh(
    mergeGeometries(parts),
    new THREE.MeshStandardMaterial({ vertexColors: true, roughness: 0.6 }),
  );
  skin.bind(new THREE.Skeleton(bones));
  skin.castShadow = true;
  skin.frustumCulled = false;
  return model.add(skin);
}
