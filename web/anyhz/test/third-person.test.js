import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Animator, Level, Motion, Mover, OrbitCamera } from 'anyhz';
import * as THREE from 'three';
import { atEveryRate, near, play, v } from './support.js';

const onFloor = (more) => new Mover({ level: new Level({ floor: 0 }), ...more });

/** As exporters leave one: in centimetres with z up, and turned round to face -z. */
function rig() {
  const hips = Object.assign(new THREE.Bone(), { name: 'Hips' });
  const armature = new THREE.Group()
    .add(hips)
    .rotateY(Math.PI)
    .rotateX(-Math.PI / 2);
  armature.scale.setScalar(0.01);
  const turns = [0, 0.5, 1].flatMap((angle) => [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)]);
  const clip = new THREE.AnimationClip('roll', 0.75, [
    new THREE.VectorKeyframeTrack(
      'Hips.position',
      [0, 0.25, 0.75],
      [0, 0, 90, 0, -50, 40, 0, -400, 90],
    ),
    new THREE.QuaternionKeyframeTrack('Hips.quaternion', [0, 0.25, 0.75], turns),
  ]);
  return { hips, clip, model: new THREE.Group().add(armature).translateX(7).rotateY(2) };
}

test('keys are followed the way that the body faces, and a mark is heard on time', () => {
  const keys = [
    { time: 0.1, position: v(0, 0, -0.5) },
    { time: 0.7, position: v(0, 0, -4) },
  ];
  const roll = new Motion(keys, { name: 'roll', marks: { hit: 0.3 } });
  const { end, heard } = atEveryRate((hz) => {
    const [mover, heard] = [onFloor(), []];
    for (const type of ['moveStarted', 'marked', 'moveEnded']) {
      mover.on(type, ({ name, time }) => heard.push([name, time]));
    }
    mover.yaw = Math.PI / 2;
    mover.playMotion(roll, 2);
    const midway = () => {
      mover.restore(mover.save());
      assert.equal(mover.motionName, 'roll');
      near(mover.motionTime, 0.4);
    };
    return { end: play(mover, [[0.2, midway]], 1, hz).getPosition(), heard };
  });
  near(end, v(-4, 0, 0), 1e-6);
  assert.deepEqual(heard, [
    ['roll', 0],
    ['hit', 0.15],
    ['roll', 0.35],
  ]);
});

test('a motion can be warped to a target, and cut short', () => {
  const [mover, lunge] = [onFloor(), new Motion([{ time: 1, position: v(0, 0, -2) }])];
  mover.playMotion(lunge);
  mover.warpMotion(v(1, 0, -4));
  mover.advance(0.5);
  mover.stopMotion();
  mover.advance(1);
  near(mover.getPosition(), v(0.5, 0, -2), 1e-6);
  assert.equal(mover.motionTime, null);
});

test("a clip's root moves the body, and the rest of the clip plays on the spot", () => {
  const { hips, clip, model } = rig();
  const roll = Motion.fromClip(clip, model, { root: 'Hips', turns: true });
  const end = atEveryRate((hz) => {
    const mover = onFloor();
    mover.playMotion(roll);
    return { ...play(mover, [], 1, hz).getPosition(), yaw: mover.yaw };
  });
  near(end, { ...v(0, 0, -4), yaw: 1 }, 1e-5);

  const mixer = new THREE.AnimationMixer(model);
  mixer.clipAction(roll.clip).play();
  mixer.update(0.25);
  near(hips.position, v(0, 0, 40), 1e-3);
  near(hips.quaternion.w, 1, 1e-6);
  assert.equal(clip.tracks[0].values.length, 9);
});

test('a bad motion names its cause', () => {
  const { clip, model } = rig();
  const key = (time, x = 0) => ({ time, position: v(x, 0, 1) });
  assert.throws(() => new Motion([key(2), key(1)]), /order|after/);
  assert.throws(() => new Motion([key(1, NaN)]), /position/);
  assert.throws(() => new Motion([key(1)], { marks: { late: 2 } }), /mark's time/);
  assert.throws(
    () => Motion.fromClip(clip, model, { root: 'Root' }),
    /"Root". It has Hips.position/,
  );
});

test('it turns to face its walk, or a target', () => {
  const mover = onFloor({ tuning: { face: 'walk' } });
  mover.setWalk({ x: 1, z: 0 });
  mover.advance(2);
  near(mover.getForward(), v(1, 0, 0), 1e-6);
  mover.setWalk({ x: 0, z: 0 });
  mover.faceToward(v(16, 0, 1e4));
  mover.advance(3);
  near(mover.getForward(), v(0, 0, 1), 1e-3);
});

test('the camera is the same at any rate, pulls in for a wall, and outlives a rollback', () => {
  const wall = { shape: 'box', size: v(99, 9, 2), position: v(0, 0, 3) };
  const place = atEveryRate((hz) => {
    const mover = new Mover({ level: new Level({ floor: 0, solids: [wall] }) });
    const [orbit, camera, start] = [
      new OrbitCamera(mover, { distance: 6 }),
      new THREE.PerspectiveCamera(),
      mover.clone(),
    ];
    orbit.turn(0.2, -0.3);
    mover.copy(start).setWalk({ x: 1, z: 0 });
    play(mover, [], 1, hz);
    orbit.place(camera);
    near(camera.rotation.reorder('YXZ').y, 0.2);
    return { ...camera.position };
  });
  assert.ok(place.z > 1.75 && place.z <= 2 - 0.2, `it is at ${place.z}`);
});

test('the animator names each state once', () => {
  const states = atEveryRate((hz) => {
    const [mover, states] = [onFloor(), []];
    const animator = new Animator(mover);
    mover.on('animationChanged', ({ name }) => states.push(name));
    const inputs = [
      [0.1, () => mover.setWalk({ x: 0, z: -1 })],
      [1, () => mover.setJump(true)],
      [1.1, () => mover.setJump(false)],
    ];
    play(mover, inputs, 3, hz);
    assert.equal(animator.state, 'run');
    near(animator.getLocalVelocity(), v(0, 0, -8), 1e-3);
    return states;
  });
  assert.deepEqual(states.slice(-5), ['run', 'jump', 'fall', 'land', 'run']);
});

test('hips that a motion and its clip move are where the whole clip has them', () => {
  const arc = (t) => [Math.sin(2 * t), 1, 0.3 + 2 * t];
  const vault = (t) => [0, 1 + (t < 0.3 ? -t : 2.5 * Math.sin(3 * (t - 0.3)) - 0.3), t];
  for (const { path, turn = [0, 0], mirror = 1, ...options } of [
    { path: arc, turn: [0, 2], turns: true },
    { path: arc, turn: [0, 2], turns: true, mirror: -1 },
    { path: arc, turn: [2 * Math.PI, 0], turns: true },
    { path: vault, rises: true },
  ]) {
    const times = Array.from({ length: 31 }, (_, n) => (0.7 * n) / 30);
    const rotation = (t) =>
      new THREE.Quaternion().setFromEuler(new THREE.Euler(turn[0] * t, turn[1] * t, 0)).toArray();
    const shares = times.map((time) => time / 0.7);
    const clip = new THREE.AnimationClip('move', -1, [
      new THREE.VectorKeyframeTrack('Hips.position', times, shares.flatMap(path)),
      new THREE.QuaternionKeyframeTrack('Hips.quaternion', times, shares.flatMap(rotation)),
    ]);
    const [whole, model] = [0, 1].map(() => {
      const armature = new THREE.Group().add(Object.assign(new THREE.Bone(), { name: 'Hips' }));
      armature.scale.x = mirror;
      return new THREE.Group().add(armature);
    });
    const motion = Motion.fromClip(clip, model, { root: 'Hips', marks: { end: 0.7 }, ...options });
    const mover = onFloor();
    mover.playMotion(motion);
    for (const time of [0.14, 0.35, 0.49, 0.699]) {
      mover.advanceTo(time);
      mover.place(model);
      const [wanted, found] = [
        [whole, clip],
        [model, motion.clip],
      ].map(([object, played]) => {
        const mixer = new THREE.AnimationMixer(object);
        mixer.clipAction(played).play();
        mixer.setTime(time).getRoot().updateMatrixWorld();
        return object.getObjectByName('Hips').matrixWorld.elements;
      });
      near(found, wanted, 0.01);
      if (turn[0]) near(mover.yaw, 0, 1e-6);
    }
  }
});

test('a replay adds no distance and leaves the camera its trail', () => {
  const [plain, replayed] = [false, true].map((rollsBack) => {
    const mover = onFloor();
    const [orbit, animator] = [new OrbitCamera(mover), new Animator(mover)];
    mover.setWalk({ x: 1, z: 0 });
    for (let tenth = 1; tenth <= 20; tenth++) {
      const before = mover.clone();
      mover.advanceTo(tenth / 10);
      if (rollsBack) mover.copy(before);
      mover.advanceTo(tenth / 10);
    }
    const camera = new THREE.Object3D();
    orbit.place(camera);
    return [animator.distance, camera.position.x];
  });
  assert.deepEqual(replayed, plain);
});

test('a followed ramp under an uneven scale turns as its mesh does', () => {
  const ramp = new THREE.Mesh(new THREE.BoxGeometry(4, 0.2, 4));
  const group = new THREE.Group().add(ramp);
  [ramp.rotation.z, group.scale.x] = [0.4, 3];
  const level = Level.fromScene(group, { describe: () => ({ follow: true }) });
  group.rotation.y = 1.5;
  level.advance(0.5);
  const [from, down] = [new THREE.Vector3(0.5, 9, 3), new THREE.Vector3(0, -1, 0)];
  const [{ point }] = new THREE.Raycaster(from, down).intersectObject(ramp);
  near(level.castRay(from, v(0, -20, 0)).point, point, 1e-5);
});

test('a model is placed truly under a mirror', () => {
  const [mover, model, mirror] = [onFloor(), new THREE.Object3D(), new THREE.Group()];
  mirror.add(model).scale.x = -1;
  mover.yaw = 1;
  mover.place(model);
  model.updateWorldMatrix(true, false);
  near(new THREE.Vector3(0, 0, -1).transformDirection(model.matrixWorld), mover.getForward(), 1e-6);
});
