// The scene. What is below `solids` is the level, and each one's `userData` says how it behaves.

import * as THREE from 'three';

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

type Span = [from: number, to: number];
type Point = [x: number, y: number, z: number];

const [SKY, STONE, BRICK, WOOD, HEDGE] = ['#a9d8f5', '#eadbc3', '#cf8a62', '#8a5630', '#3f8f55'];

export function buildCourtyard(): Courtyard {
  const door = block(WOOD, [-1.5, 1.5], [0, 3.5], [-14.6, -14.4]);
  door.userData = { pivot: new THREE.Vector3(-1.5, 0, -14.5) };
  const lift = block('#ffc53d', [-9, -6], [-0.2, 0.1], [-13.5, -10.5]);
  const places: Point[] = [
    [0, 1, 1],
    [-11.5, 5, -11.5],
    [11.5, 3, 11.5],
    [11, 1, -11],
    [0, 1.3, -18],
  ];
  const gems = places.map((place) => {
    const gem = mesh(new THREE.OctahedronGeometry(0.4).scale(1, 1.4, 1), '#2ee6c5', place);
    gem.material.emissive.set('#0b8f79');
    return Object.assign(gem, { userData: { zone: GEM } });
  });
  const corners = [-14.5, 14.5].flatMap((x) => [-14.5, 14.5].map((z) => [x, z]));
  const solids = new THREE.Group().add(
    block(STONE, [-15, 15], [0, 5], [14, 15]),
    block(STONE, [-15, -14], [0, 6.5], [-14, 14]),
    block(STONE, [14, 15], [0, 5], [-14, 14]),
    block(STONE, [-15, -1.5], [0, 6.5], [-15, -14]),
    block(STONE, [1.5, 15], [0, 6.5], [-15, -14]),
    block(BRICK, [-1.5, 1.5], [3.5, 7.5], [-15.2, -13.8]),
    ...corners.flatMap(([x, z]) => [
      mesh(new THREE.CylinderGeometry(1.6, 1.8, 8, 12), STONE, [x, 4, z]),
      mesh(new THREE.ConeGeometry(2.2, 3, 12), '#4a63c8', [x, 9.5, z]),
    ]),
    // The room behind the door.
    block(BRICK, [-5, -4], [0, 4], [-21, -15]),
    block(BRICK, [4, 5], [0, 4], [-21, -15]),
    block(BRICK, [-5, 5], [0, 4], [-22, -21]),
    block(STONE, [-1, 1], [0, 0.3], [-19, -17]),
    // A ledge that the lift reaches, and a terrace with stairs.
    block(BRICK, [-14, -9], [0, 4], [-14, -9]),
    block(BRICK, [9, 14], [0, 2], [9, 14]),
    ...Array.from({ length: 7 }, (_, n) =>
      block(STONE, [10, 14], [0, 0.25 * (n + 1)], [5.5 + n / 2, 6 + n / 2]),
    ),
    block(HEDGE, [-8, -3], [0, 1.3], [-3, -2]),
    block(HEDGE, [3, 8], [0, 1.3], [-3, -2]),
    block(HEDGE, [7, 8], [0, 1.3], [-5.5, -3]),
    ...[
      [-9, 4],
      [-6, 10],
      [6, 3],
    ].flatMap(([x, z]) => [
      mesh(new THREE.CylinderGeometry(0.25, 0.35, 3, 8), WOOD, [x, 1.5, z]),
      mesh(new THREE.IcosahedronGeometry(1.6, 1), '#f59ab8', [x, 4.2, z]),
    ]),
    door,
    lift,
    ...gems,
  );

  const sun = new THREE.DirectionalLight('#fff1d6', 2.6);
  sun.position.set(14, 26, 16);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(2048);
  sun.shadow.normalBias = 0.04;
  Object.assign(sun.shadow.camera, { left: -26, right: 26, top: 26, bottom: -26 });
  const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight(SKY, '#8f9a66', 1.9), solids);
  scene.add(block('#7dbb5f', [-150, 150], [-1, 0], [-150, 150]));
  for (let z = -13; z < 13; z += 1.6)
    scene.add(block('#d8c9ae', [-1.1, 1.1], [0, 0.02], [z, z + 1.35]));
  scene.background = new THREE.Color(SKY);
  scene.fog = new THREE.Fog(SKY, 30, 120);
  return { scene, solids, door, lift, gems };
}

function mesh(
  shape: THREE.BufferGeometry,
  color: string,
  place: Point,
): THREE.Mesh<THREE.BufferGeometry, THREE.MeshStandardMaterial> {
  const made = new THREE.Mesh(shape, new THREE.MeshStandardMaterial({ color, flatShading: true }));
  made.position.set(...place);
  made.castShadow = made.receiveShadow = true;
  return made;
}

function block(colour: string, ...spans: [Span, Span, Span]): THREE.Mesh {
  const shape = new THREE.BoxGeometry(...spans.map(([from, to]) => to - from));
  return mesh(shape, colour, spans.map(([from, to]) => (from + to) / 2) as Point);
}
