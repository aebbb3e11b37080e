// The garbage that a frame leaves. Until it has optimised the code, an engine boxes each number.

import { Level, Mover } from 'anyhz';
import { Vector3 } from 'three';

const mover = new Mover({ level: new Level({ floor: 0 }) });
const [stick, hop, eye, velocity] = [
  { x: 0.5, y: -1 },
  new Vector3(0, 3, 0),
  new Vector3(),
  new Vector3(),
];
mover.on('landed', () => mover.addImpulse(hop));
mover.addImpulse(hop);

function bytesPerFrame(frames) {
  globalThis.gc();
  const before = process.memoryUsage().heapUsed;
  for (let frame = 0; frame < frames; frame++) {
    mover.steer(stick, mover.time, 1 / 60);
    mover.advance(1 / 60);
    mover.getEye(eye);
    mover.getVelocity(velocity);
  }
  return (process.memoryUsage().heapUsed - before) / frames;
}

const rounds = Array.from({ length: 30 }, () => Math.round(bytesPerFrame(5000)));
console.log(
  `Bytes of garbage in a frame: ${rounds[0]} at first, and ${Math.min(...rounds)} when optimised`,
);
