// The sky, the light and the level's meshes.

import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { GLOBE, level, PIECES, type Paint, type Piece } from './course.js';

const [ZENITH, HORIZON] = [new THREE.Color('#3d6fc4'), new THREE.Color('#f6d9c0')];
const SUN = new THREE.Vector3(-0.5, 0.68, 0.54).normalize();

const PAINTS: Record<Paint, THREE.MeshStandardMaterialParameters> = {
  ground: { color: '#6c7896' },
  stone: { color: '#e6e1da' },
  slate: { color: '#8492b3' },
  coral: { color: '#ee6f5b' },
  gold: { color: '#f4bd4f' },
  ice: { color: '#b5e6f7', roughness: 0.25 },
  water: {
    color: '#2f9fe8',
    transparent: true,
    opacity: 0.55,
    depthWrite: false,
    side: THREE.DoubleSide,
  },
  pad: { color: '#a6f25c', emissive: '#4f9c10' },
  moss: { vertexColors: true, emissive: '#16303a', flatShading: true },
  ladder: { color: '#f4bd4f' },
  target: { color: '#ff3d57', emissive: '#8c0f22', roughness: 0.35 },
};

export class Stage {
  readonly scene = new THREE.Scene();
  /** One for each solid of the level. */
  readonly meshes = PIECES.map(meshOf);

  constructor() {
    const sun = new THREE.DirectionalLight('#fff0dc', 2.7);
    sun.position.copy(SUN).multiplyScalar(70);
    sun.castShadow = true;
    sun.shadow.mapSize.setScalar(2048);
    Object.assign(sun.shadow, { normalBias: 0.05, radius: 2 });
    Object.assign(sun.shadow.camera, { left: -52, right: 52, top: 42, bottom: -42, far: 140 });
    const ambient = new THREE.HemisphereLight('#cddcff', '#b09c98', 2.1);
    this.scene.fog = new THREE.Fog(HORIZON, 25, 190);
    this.scene.add(sun, ambient, sky(), skyline(), launchRing(), ...this.meshes);
  }

  update(time: number): void {
    for (let solid = 0; solid < PIECES.length; solid++) {
      if (PIECES[solid].solid.spin) level.getTurn(solid, time, this.meshes[solid].quaternion);
    }
  }
}

function meshOf({
  solid,
  paint,
}: Piece): THREE.Mesh<THREE.BufferGeometry, THREE.MeshStandardMaterial> {
  const material = new THREE.MeshStandardMaterial({ roughness: 0.9, ...PAINTS[paint] });
  if (solid.shape !== 'sphere') material.onBeforeCompile = addGrid;
  const mesh = new THREE.Mesh(paint === 'ladder' ? rungs(solid) : geometryOf(solid), material);
  if (paint === 'moss') addContinents(mesh.geometry);
  mesh.position.copy(solid.position);
  if (solid.rotation) mesh.quaternion.copy(solid.rotation);
  mesh.castShadow = !material.transparent && paint !== 'ground';
  mesh.receiveShadow = true;
  return mesh;
}

function geometryOf(solid: Piece['solid']): THREE.BufferGeometry {
  switch (solid.shape) {
    case 'box':
      return new THREE.BoxGeometry(solid.size.x, solid.size.y, solid.size.z);
    case 'cylinder':
      return new THREE.CylinderGeometry(solid.radius, solid.radius, solid.height, 48);
    case 'sphere':
      return new THREE.IcosahedronGeometry(solid.radius, 6);
    default:
      throw new Error(`the stage cannot draw a ${solid.shape}`);
  }
}

/** A ladder that fills the solid's bounds. */
function rungs(solid: Piece['solid']): THREE.BufferGeometry {
  const [spacing, bar] = [0.4, 0.08];
  const bounds = geometryOf(solid);
  bounds.computeBoundingBox();
  const { x, y } = bounds.boundingBox?.max ?? new THREE.Vector3();
  const rails = [-x, x].map((side) => new THREE.BoxGeometry(bar, 2 * y, bar).translate(side, 0, 0));
  const steps = Array.from({ length: Math.floor((2 * y) / spacing) }, (_, n) =>
    new THREE.BoxGeometry(2 * x, bar, bar).translate(0, spacing * (n + 0.5) - y, 0),
  );
  return mergeGeometries([...rails, ...steps]);
}

/** Paints each face of a globe as sea, sand or land, so that a walk on it can be seen. */
function addContinents(globe: THREE.BufferGeometry): void {
  const { position } = globe.attributes;
  const colours = Array.from({ length: position.count }, (_, n) => {
    const { x, y, z } = new THREE.Vector3().fromBufferAttribute(position, n - (n % 3));
    const height = Math.sin(1.3 * x + z) + Math.sin(1.1 * y - x) + Math.sin(1.5 * z + y);
    return new THREE.Color(
      height < -0.4 ? '#4aa8ee' : height < 0 ? '#f4dc9a' : '#63c98a',
    ).toArray();
  });
  globe.setAttribute('color', new THREE.Float32BufferAttribute(colours.flat(), 3));
}

/** A ring on the ground, from which a jump reaches the planet. */
function launchRing(): THREE.Mesh {
  const geometry = new THREE.RingGeometry(0.9, 1.15, 40).rotateX(-Math.PI / 2);
  geometry.translate(GLOBE.x, 0.02, GLOBE.z);
  return new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ color: '#63c98a' }));
}

/** Rules each face in metres, so that speeds and gaps can be judged. */
function addGrid(shader: THREE.WebGLProgramParametersWithUniforms): void {
  const varyings = 'varying vec3 vSpot; varying vec3 vFace;\n';
  shader.vertexShader =
    varyings +
    shader.vertexShader.replace('#include <begin_vertex>', '$&\nvSpot = position; vFace = normal;');
  shader.fragmentShader =
    varyings +
    shader.fragmentShader.replace(
      '#include <color_fragment>',
      `$&
    vec3 face = abs(vFace);
    vec2 spot = face.y > 0.7 ? vSpot.xz : face.x > face.z ? vSpot.zy : vSpot.xy;
    vec2 pixel = fwidth(spot);
    vec2 line = (1.0 - smoothstep(vec2(0.0), pixel + 0.012, abs(fract(spot + 0.5) - 0.5))) * (1.0 - smoothstep(0.0, 0.3, pixel));
    float check = mod(floor(spot.x / 4.0) + floor(spot.y / 4.0), 2.0) * step(0.7, face.y);
    diffuseColor.rgb *= 1.0 - 0.22 * max(line.x, line.y) + 0.07 * check;`,
    );
}

function sky(): THREE.Mesh {
  const geometry = new THREE.SphereGeometry(400, 16, 48);
  const { position } = geometry.attributes;
  const colours = Array.from({ length: position.count }, (_, n) => {
    const height = Math.max(0, position.getY(n) / 400);
    return HORIZON.clone()
      .lerp(ZENITH, 1 - Math.exp(-5 * height))
      .toArray();
  });
  geometry.setAttribute('color', new THREE.Float32BufferAttribute(colours.flat(), 3));
  const material = new THREE.MeshBasicMaterial({
    vertexColors: true,
    side: THREE.BackSide,
    fog: false,
    toneMapped: false,
  });
  return new THREE.Mesh(geometry, material);
}

/** Towers in the haze, which only give the eye a horizon. */
function skyline(): THREE.Mesh {
  const count = 46;
  const towers = new THREE.InstancedMesh(
    new THREE.BoxGeometry(),
    new THREE.MeshLambertMaterial({ color: '#8492b3' }),
    count,
  );
  const between = (low: number, high: number): number =>
    low + (high - low) * THREE.MathUtils.seededRandom();
  const tower = new THREE.Object3D();
  for (let n = 0; n < count; n++) {
    tower.position.setFromCylindricalCoords(between(120, 200), (2 * Math.PI * n) / count, -60);
    tower.scale.set(between(8, 18), between(125, 190), between(8, 18));
    tower.updateMatrix();
    towers.setMatrixAt(n, tower.matrix);
  }
  return towers;
}
