// A camera over the player's shoulder, and what it draws.

import { expDecay, type Mover } from 'anyhz';
import * as THREE from 'three';
import { CSS2DRenderer } from 'three/addons/renderers/CSS2DRenderer.js';
import { placeCamera } from './boom.js';
import { FENCE, level, PLANET } from './course.js';

const AIM_RANGE = 120;

/** A planet falls away, so there the view tips down by this many radians, at this rate per second. */
const [DIP, DIP_RATE] = [0.5, 4];

const [eye, reach, frame] = [new THREE.Vector3(), new THREE.Vector3(), new THREE.Quaternion()];

export class View {
  readonly #camera = new THREE.PerspectiveCamera(62, 1, 0.1, 900);
  readonly #renderer: THREE.WebGLRenderer;
  readonly #labels: CSS2DRenderer;
  #dip = 0;
  #time = 0;

  /** It throws if there is no WebGL. */
  constructor(canvas: HTMLCanvasElement, labels: HTMLElement) {
    this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.#renderer.shadowMap.enabled = true;
    this.#renderer.toneMapping = THREE.NeutralToneMapping;
    this.#labels = new CSS2DRenderer({ element: labels });
    new ResizeObserver(() => this.#fit(canvas.clientWidth, canvas.clientHeight)).observe(canvas);
  }

  /** Gives the camera's position. */
  follow(mover: Mover, yaw: number, pitch: number): THREE.Vector3 {
    const { rotation, quaternion, position } = this.#camera;
    const dt = Math.max(0, mover.time - this.#time);
    // Below the planet the yard leaves no room for that.
    const dip = mover.isInZone(PLANET) ? (DIP * (1 + mover.getUp(reach).y)) / 2 : 0;
    this.#dip = expDecay(this.#dip, dip, DIP_RATE, dt);
    this.#time = mover.time;
    rotation.set(Math.max(-Math.PI / 2, pitch - this.#dip), yaw, 0, 'YXZ');
    quaternion.premultiply(mover.getDrawnOrientation(frame));
    placeCamera(mover, quaternion, position);
    return position;
  }

  /** The direction from the eye to whatever is under the crosshair. */
  aim(mover: Mover, target: THREE.Vector3): THREE.Vector3 {
    const { position } = this.#camera;
    this.#camera.getWorldDirection(reach).multiplyScalar(AIM_RANGE);
    const hit = level.castRay(position, reach, mover.time, undefined, ~FENCE);
    return target
      .copy(position)
      .addScaledVector(reach, hit?.fraction ?? 1)
      .sub(mover.getEye(eye));
  }

  draw(scene: THREE.Scene): void {
    this.#renderer.render(scene, this.#camera);
    this.#labels.render(scene, this.#camera);
  }

  #fit(width: number, height: number): void {
    if (width === 0 || height === 0) return;
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.#renderer.setSize(width, height, false);
    this.#labels.setSize(width, height);
    // An upright screen would otherwise show a slit.
    Object.assign(this.#camera, { aspect: width / height, fov: width < height ? 85 : 62 });
    this.#camera.updateProjectionMatrix();
  }
}
