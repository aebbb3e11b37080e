// The replay that Rust pins, played through the package's own interface.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { Level, Mover } from 'anyhz';
import { v } from './support.js';

const FRAME = 1e8;

const INPUTS = {
  walk: (mover, [x, z]) => mover.setWalk({ x, z }),
  steer: (mover, { stick: [x, y], yaw, dt }) => mover.steer({ x, y }, yaw, dt),
  jump: (mover, held) => mover.setJump(held),
  crouch: (mover, held) => mover.setCrouch(held),
  dash: (mover, [x, z]) => mover.dash({ x, z }),
  climb: (mover, climb) => mover.setClimb(climb),
  aim: (mover, aim) => mover.setAim(v(...aim)),
  jumpWith: (mover, velocity) => mover.jumpWith(v(...velocity)),
  tether: (mover, it) =>
    mover.setTether(it && { ...it, anchor: v(...it.anchor), velocity: v(...it.velocity) }),
  dropThrough: (mover) => mover.dropThrough(),
  impulse: (mover, impulse) => mover.addImpulse(v(...impulse)),
  button: (mover, [name, held]) => mover.setButton(name, held),
  teleport: (mover, { position, velocity }) => mover.teleport(v(...position), v(...velocity)),
};

const SHAPES = {
  Cuboid: ({ size }) => ({ shape: 'box', size }),
  Capsule: ({ radius, height }) => ({ shape: 'capsule', radius, height }),
  Cylinder: ({ radius, height }) => ({ shape: 'cylinder', radius, height }),
  Hull: ({ points }) => ({ shape: 'hull', vertices: points.flatMap(Object.values) }),
  Mesh: ({ vertices, triangles, oneSided }) => ({
    shape: 'mesh',
    vertices: vertices.flatMap(Object.values),
    indices: triangles.flat(),
    oneSided,
  }),
};

/** Rust's debug text for a struct is JavaScript, but for the name in front. */
function levelFrom(debug) {
  const DQuat = (x, y, z, w) => ({ x, y, z, w });
  const names = { DVec3: v, DQuat, Some: (value) => value, None: undefined };
  const code = debug.replace(/(\w+) \{/g, "{ kind: '$1',");
  const read = new Function(...Object.keys(names), `return ${code}`);
  const solids = read(...Object.values(names)).map(({ shape, isOneWay, ...rest }) => {
    delete rest.kind;
    delete rest.bakedRotation;
    return { ...SHAPES[shape.kind](shape), oneWay: isOneWay, ...rest };
  });
  return new Level({ solids });
}

/** FNV-1a, over 64-bit words. */
class Hash {
  value = 0xcbf29ce484222325n;

  mix(words) {
    for (const byte of new Uint8Array(words.buffer)) {
      this.value = BigInt.asUintN(64, (this.value ^ BigInt(byte)) * 0x100000001b3n);
    }
  }
}

function play(level, [tuning, hasOwnMove, moves, script], hash) {
  const mover = new Mover({ level, tuning: { ...tuning, force: v(...tuning.force) } });
  if (moves) {
    delete moves.memory;
    mover.setMoves(moves);
  }
  if (hasOwnMove) {
    mover.on('pressed', () => mover.startTimer('hop', 0.15));
    mover.on('timerEnded', () => mover.addImpulse(v(0, 4, 0)));
    mover.on('enteredZone', ({ layers }) => layers === 1 && mover.jumpWith(v(1, 9, 0)));
  }
  // The hash has the time of every event, even one that no listener is told of.
  const nextEvent = mover.raw.next_event.bind(mover.raw);
  mover.raw.next_event = () => {
    const place = nextEvent();
    if (place !== undefined) hash.mix(BigUint64Array.of(BigInt(Math.round(mover.time * 1e9))));
    return place;
  };
  const left = script.map(([{ secs, nanos }, input]) => ({ time: secs * 1e9 + nanos, input }));
  for (let until = FRAME; left.length > 0; until += FRAME) {
    while (left[0]?.time <= until) {
      const { time, input } = left.shift();
      const [kind, value] = typeof input === 'string' ? [input] : Object.entries(input)[0];
      mover.advanceTo(time / 1e9);
      INPUTS[kind](mover, value);
    }
    mover.advanceTo(until / 1e9);
    hash.mix(new Float64Array([mover.getPosition(), mover.getVelocity()].flatMap(Object.values)));
    mover.restore(mover.save());
  }
}

test('the replay gives the pinned hash', () => {
  const command = ['run', '--quiet', '--package', 'anyhz-replay', '--example', 'describe'];
  const json = execFileSync('cargo', command, { encoding: 'utf8', maxBuffer: Infinity });
  const [pinned, solids, tours] = JSON.parse(
    json.replace(/_(.)/g, (_, next) => next.toUpperCase()),
  );
  const [level, hash] = [levelFrom(solids), new Hash()];
  for (const tour of tours) play(level, tour, hash);
  assert.equal(hash.value.toString(16), pinned);
});
