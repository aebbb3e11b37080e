import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Level, Mover } from 'anyhz';
import { BoxGeometry, Group, InstancedMesh, Matrix4, Mesh, PlaneGeometry, Points } from 'three';
import { near, v } from './support.js';

function drop(level, x, z) {
  const mover = new Mover({ level, position: v(x, 20, z) });
  const landing = mover.predictLanding(3);
  return landing && { y: landing.position.y, solid: landing.solid };
}

test('each shape has its top where it should be', () => {
  const square = new Float32Array([-1, 2, -1, 1, 2, -1, 1, 2, 1, -1, 2, 1]);
  const shapes = [
    { shape: 'box', size: v(2, 4, 2) },
    { shape: 'box', size: v(4, 2, 2), rotation: { x: 0, y: 0, z: Math.SQRT1_2, w: Math.SQRT1_2 } },
    { shape: 'sphere', radius: 2 },
    { shape: 'capsule', radius: 1, height: 4 },
    { shape: 'cylinder', radius: 1, height: 4 },
    { shape: 'hull', vertices: [...square, 0, 0, 0] },
    { shape: 'mesh', vertices: square, indices: new Uint16Array([0, 1, 2, 0, 2, 3]) },
    { shape: 'mesh', vertices: [-1, 2, -1, 1, 2, -1, 0, 2, 1] },
  ];
  const level = new Level({
    solids: shapes.map((shape, n) => ({ ...shape, position: v(10 * n, 0, 0) })),
  });
  shapes.forEach((_, solid) => near(drop(level, 10 * solid, 0), { y: 2, solid }, 1e-6));
});

test('a platform carries its rider, and turns back on a timer', () => {
  const level = new Level({
    solids: [{ shape: 'box', size: v(9, 2, 9), velocity: v(0, 1, 0), spin: v(0, 1, 0) }],
  });
  const mover = new Mover({ level, position: v(0, 1, 0) });
  mover.startTimer('turn', 2);
  mover.on('timerEnded', ({ time }) => {
    level.setVelocity(0, v(0, 0.5, 0), time);
    mover.levelChanged();
  });
  mover.advance(3);
  near(level.getPosition(0, 3), v(0, 2.5, 0));
  near(level.getTurn(0, 3), { x: 0, y: Math.sin(1.5), z: 0, w: Math.cos(1.5) });
  near(mover.getPosition().y, 3.5, 1e-6);
});

test('a ball stops at a wall', () => {
  const level = new Level({ solids: [{ shape: 'box', size: v(2, 9, 9), position: v(6, 0, 0) }] });
  const hit = level.castBall(v(0, 0, 0), v(10, 0, 0), 0.5);
  near(hit, { fraction: 0.45, point: v(5, 0, 0), normal: v(-1, 0, 0), solid: 0 }, 1e-6);
  assert.equal(level.castBall(v(0, 0, 0), v(4, 0, 0), 0.5), null);
});

test('a three.js scene keeps its transforms, instances and objects', () => {
  const [scene, raised, decor] = [new Group(), new Group(), new Group()];
  const floor = new Mesh(new PlaneGeometry(100, 100).toNonIndexed()).rotateX(-Math.PI / 2);
  const crates = new InstancedMesh(new BoxGeometry(2, 2, 2), undefined, 2);
  crates.setMatrixAt(1, new Matrix4().makeTranslation(10, 1, 0));
  raised.position.set(0, 3, 5);
  raised.scale.set(-1, 2, 1);
  const flattened = new Mesh(new BoxGeometry());
  flattened.scale.setScalar(0);
  decor.add(new Mesh(new BoxGeometry(99, 9, 99)));
  scene.add(floor, raised.add(crates), decor, flattened, new Mesh(), new Points(new BoxGeometry()));

  const level = Level.fromScene(scene, { describe: (object) => object !== decor });
  assert.deepEqual(level.objects, [floor, crates, crates]);
  near(drop(level, 20, 20), { y: 0, solid: 0 }, 1e-6);
  near(drop(level, 0, 5), { y: 5, solid: 1 }, 1e-6);
  near(drop(level, -10, 5), { y: 7, solid: 2 }, 1e-6);
});
