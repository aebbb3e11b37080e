// Levels that change under their movers.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Level, Mover } from 'anyhz';
import { BoxGeometry, Euler, Group, Mesh, Quaternion, Vector3 } from 'three';
import { Line2 } from 'three/addons/lines/Line2.js';
import { LineGeometry } from 'three/addons/lines/LineGeometry.js';
import { atEveryRate, near, play, v } from './support.js';

const deck = (more) => ({ shape: 'box', size: v(4, 0.5, 4), position: v(0, 1, 0), ...more });
const wall = (more) => ({ shape: 'box', size: v(1, 4, 9), position: v(4.5, 2, 0), ...more });
const EAST = { x: 1, z: 0 };

function rider(more) {
  const level = new Level({ floor: 0, solids: [deck(more)] });
  return { level, mover: new Mover({ level, position: v(1, 1.25, 0) }) };
}

/** A deck that follows its mesh, which is in a group. */
function followed() {
  const mesh = new Mesh(new BoxGeometry(4, 0.5, 4)).translateY(1);
  const group = new Group().add(mesh);
  const level = Level.fromScene(group, { floor: 0, describe: () => ({ follow: true }) });
  return { group, level, mover: new Mover({ level, position: v(1, 1.25, 0) }) };
}

test('a wall that is added stops a runner, until it is removed', () => {
  const end = atEveryRate((hz) => {
    const level = new Level({ floor: 0 });
    const inputs = [
      [0, (mover) => mover.setWalk(EAST)],
      [0.54, () => level.add(wall())],
      [1.5, (mover) => near(mover.getPosition().x, 3.6, 1e-6)],
      [1.5, () => level.remove(0)],
    ];
    return play(new Mover({ level }), inputs, 2.5, hz).getPosition();
  });
  near(end.x, 10.8, 1e-4);
});

test('a listener takes each coin of a pile, and a floor crumbles when it is landed on', () => {
  const coin = (_, n) => ({ shape: 'sphere', radius: 0.5, position: v(n / 50, 4, 0), zone: 1 });
  const { coins, y } = atEveryRate((hz) => {
    const level = new Level({ floor: 0, solids: [deck(), ...Array.from({ length: 12 }, coin)] });
    const mover = new Mover({ level, position: v(0, 6.25, 0) });
    let coins = 0;
    mover.on('enteredZone', ({ solid }) => (level.remove(solid), coins++));
    mover.on('landed', ({ solid }) => level.setEnabled(solid, false));
    return { y: play(mover, [], 1, hz).getPosition().y, coins };
  });
  near({ coins, y }, { coins: 12, y: 1.25 - 10 * (1 - Math.SQRT1_2) ** 2 }, 1e-6);
});

test('a rider goes with a deck to its pose, and a warp leaves it behind', () => {
  const { level, mover } = rider();
  const rotation = new Quaternion().setFromEuler(new Euler(0, Math.PI / 2, 0));
  level.moveTo(0, { position: v(0, 3, 0), rotation }, 1, 3);
  mover.advance(4);
  near(mover.getPosition(), v(0, 3.25, -1), 1e-3);
  near(level.getRotation(0), { y: rotation.y, w: rotation.w });
  level.moveTo(0, { position: v(500, 3, 0) });
  mover.advance(1);
  near(mover.getPosition(), v(0, 0, -1), 1e-3);
});

test('a rollback undoes what was done to the level, and a replay does it alike', () => {
  const { level, mover } = rider();
  mover.advanceTo(1);
  const [kept, saved] = [mover.clone(), mover.save()];
  const pass = () => {
    const inputs = [
      [2, () => level.setVelocity(0, v(0, 1, 0))],
      [2.5, () => assert.equal(level.add(wall()), 1)],
      [3, () => level.setVelocity(0, v(0, -0.25, 0))],
    ];
    near(play(mover, inputs, 4, 60).getPosition().y, 2, 1e-6);
    return mover.checksum;
  };
  const first = pass();
  mover.copy(kept);
  assert.equal(pass(), first);
  mover.restore(saved);
  assert.equal(pass(), first);

  mover.copy(kept, { level: false }).advanceTo(4);
  assert.equal(mover.checksum, first);
  mover.copy(kept).advanceTo(4);
  near(mover.getPosition().y, 1.25);
  assert.ok(!level.has(1));
});

test('a prediction leaves the level and its time alone', () => {
  const { level, mover } = rider();
  const ghost = mover.clone();
  mover.advance(1);
  level.add(wall());
  ghost.advance(5);
  ghost.copy(mover).advance(5);
  assert.ok(level.has(1) && level.time === 1);
});

test('a saved game opens in a level that is built anew, in the middle of a move', () => {
  const solids = [deck(), wall(), wall({ position: v(-4.5, 2, 0) })];
  const [first, second] = [0, 1].map(() => new Level({ floor: 0, solids }));
  const mover = new Mover({ level: first, position: v(1, 1.25, 0) });
  first.moveTo(0, { position: v(9, 1, 0) }, 0.5, 4);
  mover.advance(1);
  first.remove(1);
  first.setEnabled(2, false);
  first.add({ shape: 'hull', vertices: [8, 0, -3, 8, 0, 3, 8, 9, 0, 12, 0, 0] });

  const loaded = new Mover({ level: second });
  loaded.restore(mover.save());
  assert.deepEqual([second.has(1), second.isEnabled(2), second.has(3)], [false, false, true]);
  for (const each of [mover, loaded]) each.advanceTo(4);
  assert.equal(loaded.checksum, mover.checksum);
  near(loaded.getPosition().x, 7.6, 1e-6);

  const elsewhere = new Mover();
  assert.throws(() => elsewhere.restore(mover.save()), /built with 3 solids.*level: false/);
  elsewhere.restore(mover.save(), { level: false });
  assert.equal(elsewhere.time, 4);
});

test('a mover that joins late finds the level as it is, and so does a query', () => {
  const level = new Level({ floor: 0, solids: [deck({ velocity: v(1, 0, 0) })] });
  const late = new Mover({ level, position: v(21.2, 1.25, 0), time: 20 });
  late.on('landed', () => assert.fail('it was never in the air'));
  late.setVelocity(late.getGroundVelocity());
  late.advance(1);
  near(late.getPosition(), v(22.2, 1.25, 0), 1e-6);
  near(level.getPosition(0).x, 21);
  near(level.castRay(v(21, 5, 0), v(0, -5, 0)), { fraction: 0.75, solid: 0, normal: v(0, 1, 0) });
  assert.equal(level.castBall(v(0, 5, 0), v(0, -5, 0), 0.1).solid, Level.FLOOR);
});

test('a ball that starts in touch can move away', () => {
  assert.equal(new Level({ floor: 0 }).castBall(v(0, 0.25, 0), v(0, 2, 3), 0.3), null);
});

test('a mask chooses the layers that a mover or a cast meets', () => {
  const level = new Level({ floor: 0, solids: [wall({ layers: 2 })] });
  assert.equal(level.castRay(v(0, 1, 0), v(9, 0, 0), 0, undefined, 1), null);
  const mover = new Mover({ level });
  mover.setWalk(EAST);
  mover.advance(2);
  near(mover.getPosition().x, 3.6, 1e-6);
  mover.mask = ~2;
  mover.advance(1);
  near(mover.getPosition().x, 10.8, 1e-4);
});

test('a rider keeps its spot on an object that is animated, at any pace', () => {
  for (const steps of [[1 / 30], [1 / 144], [1 / 60, 1 / 600, 0, 1 / 600, 1 / 25]]) {
    const { group, mover } = followed();
    for (let frame = 0, time = 0; time < 3; frame++) {
      time += steps[frame % steps.length];
      group.position.set(3 * Math.sin(time), 1 - Math.cos(time), 0);
      group.rotation.y = time / 2;
      mover.advanceTo(time);
    }
    near(mover.getPosition(), { ...group.localToWorld(new Vector3(1, 1.25, 0)) }, 2e-3);
  }
});

test('a deck and its rider that are shifted together keep their places', () => {
  for (const speed of [0, 3]) {
    const { group, mover } = followed();
    for (let frame = 1; frame <= 120; frame++) {
      group.position.x += speed / 60;
      if (frame === 60) {
        group.position.x += 500;
        mover.teleport(mover.getPosition(new Vector3()).add(v(500, 0, 0)), mover.getVelocity());
      }
      mover.advance(1 / 60);
    }
    near(mover.getPosition(), v(group.position.x + 1, 1.25, 0), 1e-6);
  }
});

test('a mover that is rolled back rides a followed deck the way that it went', () => {
  const { group, mover } = followed();
  let kept;
  for (let frame = 1; frame <= 90; frame++) {
    group.position.x = 2 * Math.sin(frame / 20);
    mover.advanceTo(frame / 60);
    if (frame === 60) kept = mover.clone();
  }
  const { checksum } = mover;
  mover.copy(kept).advanceTo(1.5);
  assert.equal(mover.checksum, checksum);
});

test('a spinning group carries its children round', () => {
  const group = new Group().add(new Mesh(new BoxGeometry(2, 1, 2)).translateX(5));
  const spin = v(0, Math.PI / 2, 0);
  const level = Level.fromScene(group, { describe: (object) => object !== group || { spin } });
  const mover = new Mover({ level, position: v(5, 0.5, 0) });
  mover.setVelocity(mover.getGroundVelocity());
  mover.advance(1);
  near(level.getPosition(0), v(0, 0, -5));
  near(mover.getPosition(), v(0, 0.5, -5), 1e-3);
  assert.throws(() => Level.fromScene(group, { describe: () => ({ spin }) }), /follow: true/);
});

test("a pose for a scene's solid is its object's, however that was turned or mirrored", () => {
  for (const angles of [
    [0, 0, 0],
    [3, 0.2, 0],
    [0.1, 3, 0],
    [0, 0.3, 3],
  ]) {
    const mesh = new Mesh(new BoxGeometry(1, 2, 3));
    mesh.rotation.set(...angles);
    mesh.scale.set(-1, 2, 1);
    const found = Level.fromScene(mesh).getRotation(0, 0, new Quaternion());
    near(found.angleTo(mesh.quaternion), 0, 1e-7);
  }
});

test('a fat line is no solid, and a scene can be added later', () => {
  const line = new Line2(new LineGeometry().setPositions([0, 0, 0, 9, 0, 0]));
  const [crate, level] = [new Mesh(new BoxGeometry()), new Level({ solids: [wall()] })];
  assert.deepEqual(level.addScene(new Group().add(line, crate)), [1]);
  assert.equal(level.objects[1], crate);
  const [mover, other] = [new Mover({ level }), crate.clone()];
  const kept = mover.clone();
  level.remove(level.addScene(crate)[0]);
  assert.equal(level.objects[2], crate);
  mover.copy(kept);
  assert.deepEqual(level.addScene(other), [2]);
  assert.equal(level.objects[2], other);
});

test('what is removed or disposed of gives its memory back', () => {
  const vertices = Float64Array.from({ length: 9 * 5000 }, (_, n) => (n * n) % 1009);
  const live = new Level();
  const churn = () => {
    live.remove(live.add({ shape: 'mesh', vertices }));
    const level = new Level({ solids: [{ shape: 'mesh', vertices }] });
    new Mover({ level, position: v(0, -9, 0) });
    level.dispose();
    return process.memoryUsage().external - process.memoryUsage().arrayBuffers;
  };
  const sizes = Array.from({ length: 30 }, churn);
  // Thirty meshes that were kept would be 20 MB.
  assert.ok(sizes[29] - sizes[2] < 2e6, `it grew by ${sizes[29] - sizes[2]} bytes`);
});

test('what is disposed of says so, even from its own listener', () => {
  const { level, mover } = rider();
  const other = mover.clone();
  mover.on('jumped', () => mover.dispose());
  mover.setJump(true);
  mover.advance(1);
  assert.throws(() => mover.advance(1), /mover has been disposed of/);
  level.dispose();
  assert.throws(() => other.advance(1), /level has been disposed of/);
  assert.throws(() => level.add(wall()), /level has been disposed of/);
});

test('a bad change names its cause, and changes nothing', () => {
  const { level, mover } = rider();
  level.remove(level.add(wall()));
  const before = mover.save();
  const mistakes = [
    [() => level.remove(1), /solid 1 has been removed/],
    [() => level.setEnabled(2, true), /solid must be a whole number below 2/],
    [() => level.add(wall({ size: v(-1, 1, 1) })), /size must be/],
    [() => level.moveTo(0, v(1, 2, 3)), /the pose has no "x"/],
    [() => level.moveTo(0, { position: v(NaN, 0, 0) }), /position must be a finite/],
    [() => level.moveTo(0, { rotation: v(0, 1, 0) }), /rotation must be a quaternion/],
    [() => level.moveTo(0, {}, 2, 1), /cannot start at 2s and end at 1s/],
    [() => new Mover({ level, time: -1 }), /time must be finite and at least 0/],
  ];
  for (const [mistake, message] of mistakes) assert.throws(mistake, { message });
  assert.deepEqual(mover.save(), before);
});
