// Solids and zones that move or appear, as games really bring that about.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Level, Mover, OrbitCamera } from 'anyhz';
import { BoxGeometry, Group, Mesh, Object3D, Quaternion, Vector3 } from 'three';
import { atEveryRate, near, play, v } from './support.js';

const deck = (more) => ({ shape: 'box', size: v(6, 0.5, 6), position: v(0, 1, 0), ...more });
const FRAME_RATES = [30, 60, 144];

function rider(more) {
  const level = new Level({ solids: [deck(more)] });
  const mover = new Mover({ level, position: v(2, 1.25, 0) });
  mover.setVelocity(mover.getGroundVelocity());
  return { level, mover };
}

function ship() {
  const ship = new Group().add(new Mesh(new BoxGeometry(6, 0.5, 6)).translateY(1));
  const level = Level.fromScene(ship, { describe: () => ({ follow: true }) });
  return { ship, level, mover: new Mover({ level, position: v(2, 1.25, 0) }) };
}

test('a moving deck and its rider that are shifted by 500 m keep their places', () => {
  const velocity = v(3, 0, 0);
  const end = atEveryRate((hz) => {
    const { level, mover } = rider({ velocity });
    mover.on('leftGround', () => assert.fail('it left the deck'));
    const shift = () => {
      level.moveTo(0, {
        position: level.getPosition(0, level.time, new Vector3()).add(v(0, 0, 500)),
      });
      level.setVelocity(0, velocity);
      mover.shift(v(0, 0, 500));
    };
    return play(mover, [[1.01, shift]], 2, hz).getPosition();
  });
  near(end, v(8, 1.25, 500), 1e-6);
});

test('a rider does not slip as the game goes in and out of slow motion', () => {
  for (const hz of FRAME_RATES) {
    const { ship: object, mover } = ship();
    for (let frame = 0, time = 0; time < 3; frame++) {
      const dt = [1, 0.05, 0, 4][Math.floor(frame / 10) % 4] / hz;
      time += dt;
      object.position.x = 5 * (time - Math.sin(time));
      mover.advance(dt);
    }
    near(mover.getPosition(), v(object.position.x + 2, 1.25, 0), 1e-3);
  }
});

test('a model and a camera that are children of their ship are carried once', () => {
  for (const hz of FRAME_RATES) {
    const { ship: object, mover } = ship();
    const [orbit, model, camera] = [new OrbitCamera(mover), new Object3D(), new Object3D()];
    object.add(model, new Group().rotateX(1).translateY(3).add(camera));
    for (let frame = 1; frame <= 2 * hz; frame++) {
      object.position.x = 4 * (frame / hz) ** 2;
      object.rotation.y = frame / hz / 2;
      mover.advance(1 / hz);
      mover.place(model);
    }
    near(model.position, v(2, 1.25, 0), 0.002);
    near(model.quaternion.angleTo(new Quaternion()), 0, 0.002);
    const free = new Object3D();
    for (const each of [camera, free]) orbit.place(each);
    near(camera.getWorldPosition(new Vector3()), { ...free.position });
    near(camera.getWorldQuaternion(new Quaternion()).angleTo(free.quaternion), 0, 1e-7);
  }
});

test('a rider that is rolled back in every frame ends as one that never is', () => {
  const ride = (depth) => {
    const { ship: object, mover } = ship();
    const kept = [mover.clone()];
    for (let frame = 1; frame <= 120; frame++) {
      object.position.set(2 * Math.sin(frame / 20), Math.sin(frame / 30), 0);
      object.rotation.y = frame / 100;
      if (depth > 0) mover.copy(kept[Math.max(0, frame - depth)]);
      for (let step = Math.round(mover.time * 60) + 1; step <= frame; step++) {
        mover.setJump(step === 50);
        mover.advanceTo(step / 60);
        kept[step] = mover.clone();
      }
    }
    return mover.getPosition();
  };
  near(ride(8), ride(0), 1e-9);
});

test('a thin zone that appears under a fast fall is heard', () => {
  for (let lead = 0.001; lead < 0.1; lead += 0.014) {
    const heard = atEveryRate((hz) => {
      const [level, heard] = [new Level(), []];
      const mover = new Mover({ level });
      mover.setVelocity(v(0, -50, 0));
      mover.on('enteredZone', ({ time }) => heard.push(time));
      const position = v(0, -50 * (1.01 + lead) - 0.05, 0);
      play(
        mover,
        [[1.01, () => level.add(deck({ size: v(9, 0.1, 9), position, zone: 1 }))]],
        2,
        hz,
      );
      return heard;
    });
    assert.equal(heard.length, 1);
    near(heard[0], 1.01 + lead, 1e-3);
  }
});

test('a pool within 63 other zones is swum in, and past the limit there is one clear error', () => {
  const dive = (count) => {
    const music = Array.from({ length: count }, () => ({ shape: 'sphere', radius: 500, zone: 8 }));
    const pool = deck({ size: v(9, 40, 9), position: v(0, -22, 0), zone: 2 });
    const mover = new Mover({
      level: new Level({ solids: [...music, pool] }),
      moves: { swim: true },
    });
    const [heard, errors] = [new Set(), []];
    mover.on('enteredZone', ({ solid }) => heard.add(solid));
    for (let frame = 0; frame < 120; frame++) {
      try {
        mover.advance(1 / 30);
      } catch ({ message }) {
        errors.push(message);
      }
    }
    return { mover, heard, errors };
  };
  const { mover, heard, errors } = dive(63);
  assert.deepEqual([heard.size, errors, mover.isDoing('swim')], [64, [], true]);
  const tooMany = dive(200);
  assert.equal(tooMany.errors.length, 1);
  assert.match(tooMany.errors[0], /zones/);
});

test('a door that comes from afar, as one of 300 meshes of a house, stops a runner', () => {
  const slab = new BoxGeometry(0.2, 3, 4);
  for (const isFollowed of [false, true]) {
    for (const hz of FRAME_RATES) {
      const house = new Group();
      for (let n = 0; n < 300; n++)
        house.add(new Mesh(slab).translateX(n).translateY(1.5).translateZ(200));
      const level = Level.fromScene(house, { floor: 0, describe: () => ({ follow: isFollowed }) });
      const mover = new Mover({ level });
      mover.setWalk({ x: 1, z: 0 });
      if (!isFollowed) level.moveTo(8, { position: v(8, 1.5, 0) }, 0.2, 0.9);
      for (let frame = 1; frame <= 1.5 * hz; frame++) {
        house.children[8].position.z = 200 * Math.max(0, 1 - frame / hz / 0.9) ** 2;
        mover.advance(1 / hz);
      }
      near(mover.getPosition(), v(7.5, 0, 0), 1e-6);
    }
  }
});

test('a tether holds to a crane, or to an anchor with a velocity of its own', () => {
  const velocity = v(6, 0, 0);
  for (const solids of [[deck({ velocity })], []]) {
    const end = atEveryRate((hz) => {
      const mover = new Mover({
        level: new Level({ solids }),
        position: v(0, -4, 0),
        tuning: { air: { friction: 0 } },
      });
      mover.setVelocity(velocity);
      mover.setTether({ anchor: v(0, 1, 0), length: 5, ...(solids.length === 0 && { velocity }) });
      near(play(mover, [], 3, hz).getTether().velocity, velocity);
      return mover.getPosition();
    });
    near(end, v(18, -4, 0), 1e-3);
  }
});
