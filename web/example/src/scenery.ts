// The light, the sky and all else that is only seen.

import * as THREE from 'three';
import { block, PAINTS, prop, type Paint, type Point } from './props.js';

const SKY = '#9fd4fa';

const between = (low: number, high: number): number =>
  low + (high - low) * THREE.MathUtils.seededRandom();

export function buildScenery(): THREE.Scene {
  const sun = new THREE.DirectionalLight('#ffe9c4', 2.5);
  sun.position.set(13, 24, 20);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(2048);
  Object.assign(sun.shadow, { normalBias: 0.04, radius: 2 });
  Object.assign(sun.shadow.camera, { left: -26, right: 26, top: 26, bottom: -26 });
  const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight('#cfdcff', '#c9b3a6', 2.1));
  scene.background = new THREE.Color(SKY);
  scene.fog = new THREE.Fog(SKY, 40, 220);

  scene.add(block(PAINTS.grass, [-150, 150], [-1, 0], [-150, 150]));
  scene.add(block(PAINTS.stone, [-1.5, 1.5], [0, 0.02], [-21, 14]));
  for (const x of [-4, 4]) {
    scene.add(block({ color: '#d8384f' }, [x - 0.7, x + 0.7], [2.2, 5.8], [-14, -13.95]));
    scene.add(prop(new THREE.CircleGeometry(0.5, 4), PAINTS.gold, [x, 4.2, -13.94]));
  }

  const merlons = Array.from({ length: 13 }, (_, n) => 2 * n - 12).flatMap((along): Point[] => [
    [along, 6.9, -14.5],
    [-14.5, 6.9, along],
    [along, 5.4, 14.5],
    [14.5, 5.4, along],
  ]);
  scene.add(many(new THREE.BoxGeometry(1, 0.8, 1), { color: '#eedcc2' }, merlons));

  const onLawn = (): Point => [
    between(2, 13.5) * Math.sign(between(-1, 1)),
    0.08,
    between(-13.5, 13.5),
  ];
  for (const color of ['#ffffff', '#ffe14d', '#ff8fb8']) {
    scene.add(
      many(new THREE.OctahedronGeometry(0.08), { color }, Array.from({ length: 70 }, onLawn)),
    );
  }
  scene.add(
    many(
      new THREE.ConeGeometry(0.07, 0.3, 3),
      { color: '#5fae4a' },
      Array.from({ length: 400 }, onLawn),
    ),
  );

  const ring = (count: number, radius: number, low: number, high: number): Point[] =>
    Array.from({ length: count }, (_, n) => {
      const angle = (2 * Math.PI * (n + between(0, 0.7))) / count;
      return [radius * Math.sin(angle), between(low, high), radius * Math.cos(angle)];
    });
  const cloud = new THREE.IcosahedronGeometry(1, 1).scale(11, 3, 9);
  scene.add(many(cloud, { color: 'white', emissive: '#aab4c4' }, ring(16, 100, 34, 55)));
  scene.add(many(new THREE.ConeGeometry(34, 50, 6), { color: '#6f93b8' }, ring(18, 125, 4, 25)));
  return scene;
}

/** One shape in many places, which is drawn at once. */
function many(shape: THREE.BufferGeometry, paint: Paint, places: Point[]): THREE.InstancedMesh {
  const material = new THREE.MeshStandardMaterial({ flatShading: true, ...paint });
  const mesh = new THREE.InstancedMesh(shape, material, places.length);
  places.forEach((place, n) => mesh.setMatrixAt(n, new THREE.Matrix4().makeTranslation(...place)));
  return mesh;
}
