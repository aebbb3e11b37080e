// The scene. What is below `solids` is the level, and each one's `userData` says how it behaves.

import * as THREE from 'three';
import { block, PAINTS, prop, type Point } from './props.js';
import { buildScenery } from './scenery.js';

/** The gems' kind of zone. */
export const GEM = 1;

export interface Courtyard {
  scene: THREE.Scene;
  solids: THREE.Group;
  door: THREE.Mesh;
  lift: THREE.Mesh;
  /** The last is behind the door. */
  gems: THREE.Mesh[];
}

export function buildCourtyard(): Courtyard {
  const door = block(PAINTS.wood, [-1.5, 1.5], [0, 3.5], [-14.6, -14.4]);
  door.userData = { pivot: new THREE.Vector3(-1.5, 0, -14.5) };
  // It is a pillar that rises out of the ground, so no one can get under it.
  const lift = block(PAINTS.lift, [-9, -6], [-4.2, 0.1], [-14, -10.5]);
  const places: Point[] = [
    [0, 1, 1],
    [-11.5, 5, -11.5],
    [11.5, 3, 11.5],
    [11, 1, -11],
    [0, 1.3, -18],
  ];
  const gems = places.map((place) => {
    const gem = prop(new THREE.OctahedronGeometry(0.4).scale(1, 1.4, 1), PAINTS.gem, place);
    return Object.assign(gem, { userData: { zone: GEM } });
  });
  const corners = [-14.5, 14.5].flatMap((x) => [-14.5, 14.5].map((z) => [x, z]));
  const solids = new THREE.Group().add(
    block(PAINTS.stone, [-15, 15], [0, 5], [14, 15]),
    block(PAINTS.stone, [-15, -14], [0, 6.5], [-14, 14]),
    block(PAINTS.stone, [14, 15], [0, 5], [-14, 14]),
    block(PAINTS.stone, [-15, -1.5], [0, 6.5], [-15, -14]),
    block(PAINTS.stone, [1.5, 15], [0, 6.5], [-15, -14]),
    block(PAINTS.brick, [-1.5, 1.5], [3.5, 7.5], [-15.2, -13.8]),
    ...corners.flatMap(([x, z]) => [
      prop(new THREE.CylinderGeometry(1.6, 1.8, 8, 12), PAINTS.stone, [x, 4, z]),
      prop(new THREE.ConeGeometry(2.2, 3, 12), PAINTS.roof, [x, 9.5, z]),
    ]),
    // The room behind the door.
    block(PAINTS.brick, [-5, -4], [0, 4], [-21, -15]),
    block(PAINTS.brick, [4, 5], [0, 4], [-21, -15]),
    block(PAINTS.brick, [-5, 5], [0, 4], [-22, -21]),
    block(PAINTS.stone, [-1, 1], [0, 0.3], [-19, -17]),
    // A ledge that the lift reaches, and a terrace with stairs.
    block(PAINTS.brick, [-14, -9], [0, 4], [-14, -9]),
    block(PAINTS.brick, [9, 14], [0, 2], [9, 14]),
    ...Array.from({ length: 7 }, (_, n) =>
      block(PAINTS.wood, [10, 14], [0, 0.25 * (n + 1)], [5.5 + n / 2, 6 + n / 2]),
    ),
    block(PAINTS.hedge, [-8, -3], [0, 1.3], [-3, -2]),
    block(PAINTS.hedge, [3, 8], [0, 1.3], [-3, -2]),
    block(PAINTS.hedge, [7, 8], [0, 1.3], [-5.5, -3]),
    ...[
      [-9, 4],
      [-6, 10],
      [6, 3],
    ].flatMap(([x, z]) => [
      prop(new THREE.CylinderGeometry(0.25, 0.35, 3, 8), PAINTS.wood, [x, 1.5, z]),
      prop(new THREE.IcosahedronGeometry(1.6, 1), PAINTS.blossom, [x, 4.2, z]),
    ]),
    door,
    lift,
    ...gems,
  );

  return { scene: buildScenery().add(solids), solids, door, lift, gems };
}
