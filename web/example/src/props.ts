// Painted meshes, which the courtyard and its scenery are made of.

import * as THREE from 'three';

export type Point = [x: number, y: number, z: number];
export type Span = [from: number, to: number];
export type Prop = THREE.Mesh<THREE.BufferGeometry, THREE.MeshStandardMaterial>;
export type Paint = THREE.MeshStandardMaterialParameters;

/** The side of a pattern, in pixels and in metres. */
const [PIXELS, METRES] = [128, 4];

/** Rows of blocks of uneven shade, each row shifted by half a block. Sizes are in pixels. */
function blocks(width: number, height: number, joint: number, unevenness: number): THREE.Texture {
  const shades = Array.from(
    { length: PIXELS },
    () => 1 - unevenness * THREE.MathUtils.seededRandom(),
  );
  const data = new Uint8Array(4 * PIXELS * PIXELS);
  for (let y = 0; y < PIXELS; y++) {
    const row = Math.floor(y / height);
    for (let x = 0; x < PIXELS; x++) {
      const shifted = (x + ((row % 2) * width) / 2) % PIXELS;
      const isJoint = shifted % width === 0 || y % height === 0;
      const shade = isJoint ? joint : shades[(17 * row + Math.floor(shifted / width)) % PIXELS];
      data.fill(255 * shade, 4 * (y * PIXELS + x), 4 * (y * PIXELS + x + 1));
    }
  }
  return Object.assign(new THREE.DataTexture(data, PIXELS, PIXELS), {
    wrapS: THREE.RepeatWrapping,
    wrapT: THREE.RepeatWrapping,
    magFilter: THREE.LinearFilter,
    minFilter: THREE.LinearMipmapLinearFilter,
    generateMipmaps: true,
    anisotropy: 4,
    needsUpdate: true,
  });
}

export const PAINTS = {
  stone: { color: '#fbe9cf', map: blocks(32, 16, 0.55, 0.22) },
  brick: { color: '#ec9468', map: blocks(16, 8, 0.6, 0.25) },
  wood: { color: '#b9763c', map: blocks(8, 128, 0.4, 0.3) },
  grass: { color: '#8ccb5e', map: blocks(128, 64, 0.93, 0.16) },
  hedge: { color: '#43a35c', map: blocks(8, 8, 0.88, 0.3) },
  roof: { color: '#5470e0' },
  blossom: { color: '#ffa6c6' },
  lift: { color: '#ffc53d', map: blocks(32, 32, 0.6, 0.15) },
  gold: { color: '#ffc53d' },
  gem: { color: '#2ee6c5', emissive: '#0b8f79', roughness: 0.3 },
} satisfies Record<string, Paint>;

export function prop(shape: THREE.BufferGeometry, paint: Paint, place: Point): Prop {
  const made = new THREE.Mesh(
    shape,
    new THREE.MeshStandardMaterial({ flatShading: true, ...paint }),
  );
  made.position.set(...place);
  made.castShadow = made.receiveShadow = true;

  // Patterns are laid on in the world's metres, so that they run on from one block to the next.
  const { position, normal, uv } = shape.attributes;
  const [spot, face] = [new THREE.Vector3(), new THREE.Vector3()];
  for (let n = 0; n < position.count; n++) {
    const { x, y, z } = spot
      .fromBufferAttribute(position, n)
      .add(made.position)
      .divideScalar(METRES);
    face.fromBufferAttribute(normal, n);
    if (Math.abs(face.y) > 0.7) uv.setXY(n, x, z);
    else uv.setXY(n, x + z, y);
  }
  return made;
}

export function block(paint: Paint, ...spans: [Span, Span, Span]): Prop {
  const shape = new THREE.BoxGeometry(...spans.map(([from, to]) => to - from));
  return prop(shape, paint, spans.map(([from, to]) => (from + to) / 2) as Point);
}
