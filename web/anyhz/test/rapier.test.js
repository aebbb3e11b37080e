import assert from 'node:assert/strict';
import { test } from 'node:test';
import RAPIER from '@dimforge/rapier3d-compat';
import { Level, Mover, RapierBridge } from 'anyhz';
import { near, play, v } from './support.js';

await RAPIER.init();
const { ColliderDesc, RigidBodyDesc } = RAPIER;

/** Rapier holds the floor, too. */
function yard() {
  const [world, level] = [new RAPIER.World(v(0, -9.81, 0)), new Level()];
  world.createCollider(ColliderDesc.cuboid(50, 1, 50).setTranslation(0, -1, 0));
  const bridge = new RapierBridge(RAPIER, world, level);
  const mover = new Mover({ level });
  bridge.add(mover);
  const drop = (shape, mass, ...place) =>
    world.createCollider(
      shape.setMass(mass),
      world.createRigidBody(RigidBodyDesc.dynamic().setTranslation(...place)),
    );
  return { world, level, bridge, mover, drop };
}

test('a light crate is pushed along at any rate, and a heavy one is a wall', () => {
  for (const hz of [30, 60, 144]) {
    const [light, heavy] = [20, 2000].map((mass) => {
      const { mover, drop } = yard();
      const crate = drop(ColliderDesc.cuboid(0.8, 0.4, 0.8), mass, 2, 0.4, 0);
      mover.setWalk({ x: 0.25, z: 0 });
      play(mover, [], 3, hz);
      near(crate.translation().x - mover.getPosition().x, 1.2, 0.1);
      return crate.translation().x;
    });
    assert.ok(light > 5 && light < 7.3, `at ${hz} Hz it is at ${light}`);
    near(heavy, 2, 0.01);
  }
});

test('a tall crate is pushed over, and its solid lies as it does', () => {
  const { level, bridge, mover, drop } = yard();
  const crate = drop(ColliderDesc.cuboid(0.2, 1, 0.5).setFriction(2), 30, 2, 1, 0);
  mover.setWalk({ x: 0.5, z: 0 });
  play(
    mover,
    [
      [1.2, () => mover.teleport(v(-9, 0, 0))],
      [1.2, () => mover.setWalk(v(0, 0, 0))],
    ],
    4,
    144,
  );
  const solid = bridge.getSolid(crate);
  near(level.getPosition(solid), { ...crate.translation(), y: 0.2 }, 0.01);
  const hit = level.castRay(v(crate.translation().x + 0.8, 3, 0), v(0, -3, 0));
  near(hit.point.y, 0.4, 0.01);
  assert.equal(bridge.getCollider(hit.solid), crate);
});

test('a mover stands on a crate until that is removed', () => {
  const { world, mover, drop } = yard();
  const crate = drop(ColliderDesc.cuboid(0.5, 0.5, 0.5), 30, 5, 0.5, 0);
  mover.teleport(v(5, 2, 0));
  play(mover, [], 3, 60);
  near(mover.getPosition(), { ...crate.translation(), y: 1 }, 0.02);
  world.removeRigidBody(crate.parent());
  near(play(mover, [], 4, 60).getPosition().y, 0, 1e-6);
});

test('a light ball that is thrown at a mover is stopped, and does not shove it', () => {
  const { mover, drop } = yard();
  const ball = drop(ColliderDesc.ball(0.3), 5, -3, 1.2, 0);
  ball.parent().setLinvel(v(10, 0, 0), true);
  near(play(mover, [], 1, 60).getPosition(), v(0, 0, 0), 0.01);
  assert.ok(ball.translation().x < 0);
});

test('a kinematic lift carries its rider', () => {
  const { world, mover } = yard();
  const lift = world.createRigidBody(
    RigidBodyDesc.kinematicVelocityBased().setTranslation(5, 1, 0).setLinvel(0, 1, 0),
  );
  world.createCollider(ColliderDesc.cylinder(0.25, 2), lift);
  mover.teleport(v(5, 1.5, 0));
  near(play(mover, [], 3, 47).getPosition(), v(5, 4.25, 0), 1e-3);
});

test("a height field lies as rapier's own rays find it, and an unknown shape is named", () => {
  const { world, level, bridge } = yard();
  const heights = Float32Array.from({ length: 12 }, (_, n) => 1 + ((n * n) % 5));
  bridge.getSolid(world.createCollider(ColliderDesc.heightfield(2, 3, heights, v(12, 1, 8))));
  world.step();
  for (const [x, z] of [
    [-5, -1],
    [-3, -3],
    [1, 3],
    [5, 0.5],
  ]) {
    const { timeOfImpact } = world.castRay(new RAPIER.Ray(v(x, 9, z), v(0, -1, 0)), 9, true);
    near(level.castRay(v(x, 9, z), v(0, -9, 0)).point.y, 9 - timeOfImpact, 1e-4);
  }
  assert.throws(() => bridge.getSolid(world.createCollider(ColliderDesc.cone(1, 1))), /Cone/);
});

test('a walk off a loose ball is no faster than the walk and the ball explain', () => {
  const { mover, drop } = yard();
  const ball = drop(ColliderDesc.ball(0.6), 20, 5, 0.6, 0).parent();
  mover.teleport(v(5, 1.2, 0));
  const speed = ({ x, z }) => Math.hypot(x, z);
  let fastest = 0;
  play(mover, [[0.5, () => mover.setWalk({ x: 0.25, z: 0 })]], 3, 60, () => {
    fastest = Math.max(fastest, speed(ball.linvel()));
    assert.ok(speed(mover.getVelocity()) <= 2 + 2 * fastest + 0.5 && fastest < 8);
  });
  assert.ok(mover.getPosition().y < 0.01);
});

test('a bullet neither carries, crushes nor stops a mover, and a truck shoves it', () => {
  for (const hz of [30, 60, 144]) {
    const end = (mass, speed, walk) => {
      const { world, mover, drop } = yard();
      const shape = mass < 1 ? ColliderDesc.ball(0.1) : ColliderDesc.cuboid(1, 1, 1);
      const body = drop(shape, mass, 4, 1.1, 0).parent();
      body.setGravityScale(0, true);
      body.enableCcd(true);
      body.setLinvel(v(-speed, 0, 0), true);
      mover.on('crushed', () => assert.fail('it was crushed'));
      mover.setWalk({ x: walk, z: 0 });
      const { x } = play(mover, [], 1, hz).getPosition();
      world.free();
      return x;
    };
    for (const speed of [10, 40]) {
      near(end(0.01, speed, 0), 0);
      near(end(0.01, speed, 1), 7.2, 1e-3);
    }
    assert.ok(end(5000, 10, 0) < -5);
  }
});

test("a mover's stand-in follows its mask, its size and its mass", () => {
  const { world, level, mover, drop } = yard();
  level.add({ shape: 'box', size: v(99, 1, 99), position: v(0, -0.5, 0), layers: 2 });
  const crate = drop(ColliderDesc.cuboid(0.5, 0.5, 0.5), 20, 2, 0.5, 0);
  mover.mask = 2;
  mover.setWalk({ x: 1, z: 0 });
  play(mover, [], 1, 60);
  near(crate.translation().x, 2, 1e-3);

  mover.setTuning({ radius: 1, height: 3 });
  mover.setPush({ mass: 500 });
  mover.mask = 3;
  play(mover, [], 1.1, 60);
  const standIn = world.colliders
    .getAll()
    .find((it) => it.shapeType() === RAPIER.ShapeType.Capsule);
  near([standIn.radius(), standIn.halfHeight(), standIn.mass()], [0.9, 0.5, 500], 1e-3);
});

test('a solid that is added after a restore is not taken for a body', () => {
  const { level, mover, drop } = yard();
  const saved = level.save();
  drop(ColliderDesc.cuboid(0.5, 0.5, 0.5), 20, 5, 0.5, 0);
  play(mover, [], 1, 60);
  level.restore(saved);
  const wall = level.add({ shape: 'box', size: v(1, 1, 1), position: v(0, 9, 9) });
  play(mover, [], 1, 60);
  near(level.getPosition(wall), v(0, 9, 9));
});
