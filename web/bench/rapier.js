// The cost of a frame beside rapier's character controller, on one level and with one input.

import RAPIER from '@dimforge/rapier3d-compat';
import { defaultTuning, Level, Mover } from 'anyhz';
import { Euler, MathUtils, Quaternion, Vector3 } from 'three';

const [CELLS, CELL, RUNS, FRAMES, ROUNDS] = [14, 6, 8, 1200, 15];
const SIDE = CELLS * CELL;
const WORK = [
  { work: '60 Hz, turning in every frame', hz: 60, hold: 1, turn: 0.1 },
  { work: '240 Hz, turning twice a second', hz: 240, hold: 120, turn: 1.5 },
];
const tuning = defaultTuning();
const random = () => MathUtils.seededRandom();

/** A walled yard of 400 boxes, ramps and stairs. */
function yard() {
  const boxes = [];
  const add = (size, position, rotation = new Quaternion()) =>
    boxes.push({ shape: 'box', size: new Vector3(...size), position, rotation });
  add([SIDE, 1, SIDE], new Vector3(SIDE / 2, -0.5, SIDE / 2));
  for (const edge of [0, SIDE]) {
    add([1, 8, SIDE], new Vector3(edge, 4, SIDE / 2));
    add([SIDE, 8, 1], new Vector3(SIDE / 2, 4, edge));
  }
  for (let cell = 0; cell < CELLS * CELLS; cell++) {
    const middle = new Vector3(
      (cell % CELLS) + 0.5,
      0,
      Math.floor(cell / CELLS) + 0.5,
    ).multiplyScalar(CELL);
    const yaw = random() * 2 * Math.PI;
    const put = (size, y, z = 0, tilt = 0) => {
      const position = new Vector3(0, y, z).applyEuler(new Euler(0, yaw, 0)).add(middle);
      add(size, position, new Quaternion().setFromEuler(new Euler(tilt, yaw, 0, 'YXZ')));
    };
    if (cell % 5 === 0)
      for (let n = 1; n <= 6; n++) put([2, 0.2 * n, 0.5], 0.1 * n, 0.5 * n - 1.75);
    else if (cell % 5 === 1 || cell % 5 === 3) put([2, 0.4, 3.6], 0.3, 0, 0.3 + 0.2 * random());
    else put([1 + 1.5 * random(), 2, 1 + 1.5 * random()], 1);
  }
  return boxes.slice(0, 400);
}

/** A start at the clear corner of a cell, and a walk for every frame. */
function wander({ hold, turn }) {
  const corner = () => CELL * (1 + Math.floor(random() * (CELLS - 1)));
  let angle = random() * 2 * Math.PI;
  const walks = Array.from({ length: FRAMES }, (_, frame) => {
    if (frame % hold === 0) angle += turn * (2 * random() - 1);
    return { x: Math.cos(angle), z: Math.sin(angle) };
  });
  return { start: { x: corner(), y: 0, z: corner() }, walks };
}

/** Each of these returns a function that plays a run, and gives the distance that it covered. */
function ours(solids) {
  const [level, position, last] = [new Level({ solids }), new Vector3(), new Vector3()];
  const mover = new Mover({ level });
  return ({ start, walks }, dt) => {
    let distance = 0;
    mover.teleport(start);
    position.copy(start);
    for (const walk of walks) {
      last.copy(position);
      mover.setWalk(walk);
      mover.advance(dt);
      distance += mover.getPosition(position).distanceTo(last);
    }
    return distance;
  };
}

/** The world is never stepped, which a game must also pay for. */
function rapiers(boxes) {
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  for (const { size, position, rotation } of boxes) {
    const box = RAPIER.ColliderDesc.cuboid(size.x / 2, size.y / 2, size.z / 2);
    world.createCollider(box.setTranslation(...position).setRotation(rotation));
  }
  const { radius, height, stepHeight, gravity, ground } = tuning;
  const body = world.createCollider(RAPIER.ColliderDesc.capsule(height / 2 - radius, radius));
  const controller = world.createCharacterController(0.01);
  controller.enableAutostep(stepHeight, 0.2, false);
  controller.enableSnapToGround(stepHeight);
  world.step(); // This builds the tree that queries use.

  const [position, velocity, motion] = [new Vector3(), new Vector3(), new Vector3()];
  return ({ start, walks }, dt) => {
    const share = 1 - Math.exp(-ground.friction * dt);
    let distance = 0;
    body.setTranslation(position.copy(start).setY(height / 2 + 0.05));
    velocity.setScalar(0);
    for (const walk of walks) {
      velocity.x += (walk.x * ground.speed - velocity.x) * share;
      velocity.z += (walk.z * ground.speed - velocity.z) * share;
      velocity.y -= gravity * dt;
      controller.computeColliderMovement(body, motion.copy(velocity).multiplyScalar(dt));
      distance += motion.copy(controller.computedMovement()).length();
      body.setTranslation(position.add(motion));
      if (controller.computedGrounded()) velocity.y = 0;
    }
    return distance;
  };
}

function time(play, runs, hz) {
  const start = process.cpuUsage();
  const metres = runs.reduce((sum, run) => sum + play(run, 1 / hz), 0);
  const { user, system } = process.cpuUsage(start);
  return { micros: (user + system) / (RUNS * FRAMES), metres };
}

await RAPIER.init();
MathUtils.seededRandom(4);
const boxes = yard();
const players = [ours(boxes), rapiers(boxes)];
const median = (values) =>
  Number(values.toSorted((a, b) => a - b)[values.length >> 1].toPrecision(3));

console.table(
  WORK.map((work) => {
    const runs = Array.from({ length: RUNS }, () => wander(work));
    const rounds = Array.from({ length: ROUNDS }, () =>
      players.map((play) => time(play, runs, work.hz)),
    );
    return {
      work: work.work,
      'anyhz (µs)': median(rounds.map(([a]) => a.micros)),
      'rapier (µs)': median(rounds.map(([, b]) => b.micros)),
      ratio: median(rounds.map(([a, b]) => a.micros / b.micros)),
      'metres covered': rounds[0].map(({ metres }) => Math.round(metres)).join(' and '),
    };
  }),
);
