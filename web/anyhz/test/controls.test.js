import assert from 'node:assert/strict';
import { setMaxListeners } from 'node:events';
import { mock, test } from 'node:test';
import { Controls, Level, Mover, OrbitCamera } from 'anyhz';
import { Object3D } from 'three';
import { atEveryRate, near, v } from './support.js';

const START = 1000;
mock.method(performance, 'now', () => START);
setMaxListeners(0);

/** Controls on a page that is only three event targets. Times are in ms from their start. */
function page(options) {
  const canvas = Object.assign(new EventTarget(), {
    style: {},
    getBoundingClientRect: () => ({ left: 0, width: 400 }),
  });
  const [window, document, pads] = [new EventTarget(), new EventTarget(), []];
  Object.assign(globalThis, { window, document });
  const navigator = { getGamepads: () => pads };
  Object.defineProperty(globalThis, 'navigator', { value: navigator, configurable: true });

  const mover = new Mover({ level: new Level({ floor: 0 }) });
  const controls = new Controls(
    mover,
    canvas,
    typeof options === 'function' ? options(mover) : options,
  );
  const send = (time, type, fields = {}) => {
    const event = Object.defineProperty(new Event(type), 'timeStamp', { value: START + time });
    for (const target of [window, document, canvas])
      target.dispatchEvent(Object.assign(event, fields));
  };
  return { mover, controls, pads, send, update: (time) => controls.update(START + time) };
}

/** Each event arrives just before the frame that follows it, as in a browser. */
function play({ mover, controls, send, update }, events, end, hz) {
  const left = [...events];
  for (let frame = 1, now = 0; now < end; frame++) {
    now = Math.min(end, (1000 * frame) / hz);
    while (left[0]?.[0] <= now) send(...left.shift());
    update(now);
  }
  return { position: mover.getPosition(), yaw: controls.yaw, pitch: controls.pitch };
}

const tap = (code, from, to) => [
  [from, 'keydown', { code }],
  [to, 'keyup', { code }],
];
const finger = (time, type, pointerId, clientX, clientY) => [
  time,
  type,
  { pointerType: 'touch', pointerId, clientX, clientY },
];

test('a dash from rest goes the way that the character faces', () => {
  const game = page();
  game.mover.setTuning({ face: 'walk' });
  game.mover.yaw = Math.PI / 2;
  const { position } = play(game, tap('ShiftLeft', 10, 20), 4000, 60);
  near(position, v(-2.5, 0, 0), 1e-6);
});

test('a tap shorter than a frame walks for just that long', () => {
  const { position } = atEveryRate((hz) => play(page(), tap('KeyW', 103, 108), 4000, hz));
  near(position, v(0, 0, -8 * 0.005), 1e-6);
});

test('keys, mouse and touch together give the same bits at every rate', () => {
  const drag = (n) => [
    200 + 7.3 * n,
    'pointermove',
    { pointerType: 'mouse', buttons: 1, movementX: 5, movementY: -1 },
  ];
  const events = [
    ...tap('KeyW', 10, 1500),
    ...tap('Space', 333.3, 900),
    ...tap('ShiftLeft', 411, 420),
    ...tap('ArrowLeft', 1001, 1401),
    ...Array.from({ length: 50 }, (_, n) => drag(n)),
    finger(1600, 'pointerdown', 1, 50, 50),
    finger(1650, 'pointermove', 1, 74, 50),
    finger(1660, 'pointerdown', 2, 300, 50),
    finger(1700, 'pointermove', 2, 320, 50),
  ].sort(([a], [b]) => a - b);
  const { yaw, pitch } = atEveryRate((hz) => play(page(), events, 2000, hz));
  near({ yaw, pitch }, { yaw: 2.5 * 0.4 - 0.002 * (250 + 2.5 * 20), pitch: 0.1 });
});

test('a thumb at half its reach walks at half speed', () => {
  const game = page();
  play(game, [finger(0, 'pointerdown', 1, 50, 50), finger(1, 'pointermove', 1, 74, 50)], 3000, 60);
  near(game.mover.getVelocity(), v(4, 0, 0), 1e-6);
});

test('a gamepad acts at its own timestamp, and lets go when it is unplugged', () => {
  const { mover, pads, send, update } = page({ bindings: { Pad3: 'wave' } });
  const heard = [];
  for (const type of ['pressed', 'released'])
    mover.on(type, ({ name, time }) => heard.push([name, time]));
  pads.push({
    mapping: 'standard',
    timestamp: START + 7,
    axes: [1, 0, 0.1, 0],
    buttons: [{}, {}, {}, { pressed: true }],
  });
  send(5, 'gamepadconnected');
  update(3000);
  near(mover.getVelocity(), v(8, 0, 0), 1e-6);
  pads.pop();
  send(3010, 'gamepaddisconnected');
  update(3100);
  assert.deepEqual(heard, [
    ['wave', 0.007],
    ['wave', 3.01],
  ]);
  near(mover.getWalk(), v(0, 0, 0));
});

test('an action is held until its last key is released', () => {
  const game = page({ bindings: { KeyJ: 'jump' } });
  play(game, [[1, 'keydown', { code: 'KeyJ' }], ...tap('Space', 2, 3)], 100, 60);
  assert.ok(game.mover.isJumpHeld);
});

test('a hidden tab stops the clock and releases every key', () => {
  const { mover, send, update } = page();
  send(0, 'keydown', { code: 'KeyW' });
  document.hidden = true;
  send(500, 'visibilitychange');
  document.hidden = false;
  send(60_500, 'visibilitychange');
  update(64_000);
  assert.equal(mover.time, 4);
  near(mover.getPosition().z, -4, 1e-6);
});

test('a stall is played in full, up to the longest frame', () => {
  const { mover, update } = page();
  update(4000);
  assert.equal(mover.time, 4);
  update(1e9);
  update(1e9 + 500);
  near(mover.time, 9.5, 1e-6);
});

test('play carries on from a rollback', () => {
  const { mover, update } = page();
  const start = mover.clone();
  update(3000);
  mover.copy(start);
  update(3250);
  near(mover.time, 0.25);
});

test("a mouse's coalesced movements count only if they add up to their event's", () => {
  const part = (time, movementX) => ({ timeStamp: START + time, movementX, movementY: 0 });
  for (const parts of [
    [part(1, 100), part(2, 118.5)],
    [part(1, 14_000), part(2, 14_653)],
  ]) {
    const fields = { pointerType: 'mouse', buttons: 1, movementX: 219, movementY: 0 };
    const events = [[2, 'pointermove', { ...fields, getCoalescedEvents: () => parts }]];
    near(play(page(), events, 100, 60).yaw, -219 * 0.002);
  }
});

const pad = (axes, more) => ({ mapping: 'standard', timestamp: 1, axes, buttons: [], ...more });

test("a gamepad's timestamp is held between the last poll and now", () => {
  for (const [timestamp, expected] of [
    [3.5, 0.1],
    [8e8, 0.2],
    [NaN, 0.2],
  ]) {
    const { mover, pads, update } = page();
    let jumped;
    mover.on('jumped', ({ time }) => (jumped = time));
    update(100);
    pads.push(pad([0, 0], { timestamp, buttons: [{ pressed: true }] }));
    update(200);
    near(jumped, expected);
  }
});

test('the pad that is being played is used, and none that is unmapped or only drifts', () => {
  const { mover, controls, pads, update } = page();
  pads.push(pad([1, 1, 1, 1], { mapping: '' }), pad([0, 0, 0, 0]), pad([-1, 0, 0, 0]));
  update(100);
  pads[1].axes = [0.2, 0, 0, 0];
  update(200);
  near({ x: mover.getWalk().x, yaw: controls.yaw }, { x: -1, yaw: 0 });
  pads[1].axes = [1, 0, 0, 0];
  update(300);
  near(mover.getWalk().x, 1);
});

test('after a restore, the mover holds the keys that are down and no others', () => {
  const { mover, send, update } = page({ bindings: { KeyE: 'use' } });
  for (const code of ['KeyW', 'Space', 'KeyC', 'KeyE']) send(1, 'keydown', { code });
  update(100);
  const saved = mover.save();
  for (const code of ['KeyW', 'Space', 'KeyC', 'KeyE']) send(101, 'keyup', { code });
  send(102, 'keydown', { code: 'KeyD' });
  update(200);
  mover.restore(saved);
  update(300);
  near(mover.getWalk(), v(1, 0, 0));
  assert.ok(!mover.isJumpHeld && !mover.isCrouchHeld && !mover.isButtonHeld('use'));
});

test('the pitch keeps to its limits', () => {
  const limits = { minPitch: -0.5, maxPitch: 0.25 };
  assert.equal(play(page(limits), tap('ArrowUp', 0, 900), 1000, 60).pitch, 0.25);
  assert.equal(play(page(limits), tap('ArrowDown', 0, 900), 1000, 60).pitch, -0.5);
  assert.throws(() => page({ minPitch: 1, maxPitch: 0 }), /minPitch must be a number from/);
});

test('a time scale slows the mover and its input alike, down to a stop', () => {
  const { position } = atEveryRate((hz) =>
    play(page({ timeScale: 0.25 }), tap('KeyW', 100, 500), 9000, hz),
  );
  near(position.z, -8 * 0.1, 1e-6);

  const { mover, controls, update } = page();
  for (const [second, scale] of [0.5, 0, 2, 1].entries()) {
    controls.timeScale = scale;
    update(1000 * (second + 1));
  }
  near(mover.time, 3.5);
});

test('input within a frame does not hurry a followed deck', () => {
  const { mover, send, update } = page();
  const deck = new Object3D().translateY(1);
  mover.level.follow(
    mover.level.add({ shape: 'box', size: v(9, 2, 9), position: deck.position }),
    deck,
  );
  mover.teleport(v(0, 2, 0));
  deck.position.x = 0.3;
  send(10, 'keydown', { code: 'KeyC' });
  update(100);
  near(mover.level.getPosition(0, 0.05).x, 0.15);
});

test('a stick that is held through a pause walks on', () => {
  const { mover, controls, pads, update } = page();
  pads.push(pad([1, 0, 0, 0]));
  update(0);
  controls.paused = true;
  controls.paused = false;
  update(100);
  near(mover.getWalk().x, 1);
});

test('together, they advance the whole level, and its movers meet', () => {
  const { position } = atEveryRate((hz) => {
    const game = page({ together: true });
    game.other = new Mover({ level: game.mover.level, position: v(0, 0, -3) });
    return play(game, tap('KeyW', 10, 1900), 1500, hz);
  });
  near(position.z, -2.2, 0.002);
});

test('they turn a camera, and steer by it', () => {
  const { position, yaw } = atEveryRate((hz) => {
    let camera;
    const game = page((mover) => ({ camera: (camera = new OrbitCamera(mover)) }));
    const end = play(game, [...tap('ArrowLeft', 1, 401), ...tap('KeyW', 500, 1500)], 4000, hz);
    return { ...end, yaw: camera.yaw };
  });
  near({ ...position, yaw }, { ...v(-8 * Math.sin(1), 0, -8 * Math.cos(1)), yaw: 1 }, 1e-6);
});

test("the aim turns with the mover's up", () => {
  const { mover, controls, update } = page();
  controls.pitch = 0.5;
  mover.setUp(v(0, -1, 0));
  update(100);
  near(mover.getAim(), v(0, -Math.sin(0.5), -Math.cos(0.5)));
});

test('a frame that began before the controls were made plays no time', () => {
  const { mover, update } = page();
  const object = new Object3D();
  mover.level.follow(mover.level.add({ shape: 'sphere', radius: 1, position: v(9, 0, 0) }), object);
  update(-200);
  assert.equal(mover.time, 0);
  update(100);
  near(mover.time, 0.1);
});

test('a pace that a listener sets is the same at any rate, and so is a freeze', () => {
  for (const [scale, down] of [0, 0.25, 3].flatMap((it) => [101, 104].map((at) => [it, at]))) {
    const [time] = atEveryRate((hz) => {
      const game = page({ bindings: { KeyE: 'slow' } });
      game.mover.on('pressed', () => (game.controls.timeScale = scale));
      game.mover.on('released', () => (game.controls.timeScale = 1));
      const events = [...tap('KeyE', down, down + 400), ...tap('KeyW', 116, 900)].sort(
        ([a], [b]) => a - b,
      );
      const { position } = play(game, events, 1000, hz);
      return [game.mover.time, position];
    });
    near(time, 0.6 + 0.4 * scale, 0.015);
  }
});

test('two local players share one level in real time, and block each other', () => {
  const [time, ...places] = atEveryRate((hz) => {
    const game = page({ together: true });
    const { level } = game.mover;
    const rival = new Mover({ level, position: v(0, 0, -4) });
    const canvas = Object.assign(new EventTarget(), { style: {} });
    const bindings = { KeyW: null, KeyK: 'back' };
    const second = new Controls(rival, canvas, { together: true, bindings });
    const update = (now) => [game.controls, second].forEach((it) => it.update(START + now));
    const keys = ['KeyW', 'KeyK'].map((code) => [13, 'keydown', { code }]);
    play({ ...game, update }, keys, 1500, hz);
    return [level.time, game.mover.getPosition().z, rival.getPosition().z];
  });
  near([time, ...places], [1.5, -1.6, -2.4], 0.002);
});

test('a binding that no device has is refused', () => {
  for (const bindings of [{ e: 'use' }, { E: 'use' }, { mouse0: 'fire' }, { use: 'KeyE' }]) {
    assert.throws(() => page({ bindings }), /a code such as KeyE/);
  }
});
