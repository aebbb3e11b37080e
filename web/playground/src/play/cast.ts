// The player and the ghosts, as they are drawn.

import * as THREE from 'three';
import { CSS2DObject } from 'three/addons/renderers/CSS2DRenderer.js';
import { COLOURS } from '../plot.js';
import { isTooNear } from './boom.js';
import { FAST, type Lane, type Race } from './race.js';

/** The beats that a trail remembers. */
const TRAIL = 150;

/** A label shows once its ghost is this far from the other of its pair, in metres. */
const APART = 0.25;

const BODY = new THREE.CapsuleGeometry(0.4, 1, 8, 24).translate(0, 0.9, 0);
const matrix = new THREE.Matrix4();

class Figure {
  readonly body: THREE.Mesh;
  readonly trail: THREE.InstancedMesh;
  readonly #lane: Lane;
  #dots = 0;

  constructor(lane: Lane, colour: string, shape: THREE.BufferGeometry, dot: THREE.BufferGeometry) {
    const glowing = { color: colour, emissive: colour, emissiveIntensity: 0.45 };
    const opacity = shape === BODY ? 0.62 : 1;
    this.#lane = lane;
    this.body = new THREE.Mesh(
      shape,
      new THREE.MeshStandardMaterial({ ...glowing, transparent: true, opacity }),
    );
    this.body.castShadow = true;
    this.trail = new THREE.InstancedMesh(
      dot,
      new THREE.MeshBasicMaterial({ color: colour, toneMapped: false }),
      TRAIL,
    );
    this.trail.frustumCulled = false;
    this.clear();
  }

  clear(): void {
    this.trail.count = this.#dots = 0;
  }

  mark(): void {
    const { before, after, isResting } = this.#lane;
    if (isResting || after.distanceTo(before) < 0.01) return;
    this.trail.setMatrixAt(this.#dots++ % TRAIL, matrix.makeTranslation(before));
    this.trail.count = Math.min(this.#dots, TRAIL);
    this.trail.instanceMatrix.needsUpdate = true;
  }

  place(phase: number, camera: THREE.Vector3): void {
    this.body.position.lerpVectors(this.#lane.before, this.#lane.after, phase);
    this.body.quaternion.copy(this.#lane.orientation);
    this.body.visible = !this.#lane.isResting && !isTooNear(camera, this.body);
  }
}

export class Cast extends THREE.Group {
  readonly #race: Race;
  readonly #player = new THREE.Mesh(
    BODY,
    new THREE.MeshStandardMaterial({ color: 'white', roughness: 0.4 }),
  );
  readonly #figures: Figure[];
  readonly #labels: CSS2DObject[];

  constructor(race: Race) {
    super();
    const bead = (radius: number): THREE.BufferGeometry =>
      new THREE.IcosahedronGeometry(radius, 1).translate(0, 0.1, 0);
    const hoop = (height: number): THREE.BufferGeometry =>
      new THREE.TorusGeometry(0.52, 0.035, 8, 40).rotateX(Math.PI / 2).translate(0, height, 0);
    const collar = new THREE.TorusGeometry(0.1, 0.02, 4, 14)
      .rotateX(Math.PI / 2)
      .translate(0, 0.1, 0);
    this.#race = race;
    this.#figures = [
      new Figure(race.usual[0], COLOURS.orange, BODY, bead(0.055)),
      new Figure(race.usual[1], COLOURS.pink, BODY, bead(0.055)),
      new Figure(race.exact[0], COLOURS.teal, hoop(0.65), collar),
      new Figure(race.exact[1], COLOURS.teal, hoop(0.85), bead(0.04)),
    ];
    this.#labels = [race.slow, FAST].map((hz, n) => {
      const label = new CSS2DObject(
        Object.assign(document.createElement('div'), { textContent: `${hz} Hz` }),
      );
      label.element.style.color = [COLOURS.orange, COLOURS.pink][n];
      label.position.y = 2.1 + 0.35 * n;
      this.#figures[n].body.add(label);
      // A little slimmer, so that it hides in the player until it strays.
      this.#figures[n].body.scale.setScalar(0.96);
      return label;
    });
    const visor = new THREE.Mesh(
      new THREE.CapsuleGeometry(0.1, 0.3).rotateZ(Math.PI / 2),
      new THREE.MeshStandardMaterial({ color: '#141a29', roughness: 0.2 }),
    );
    visor.position.set(0, 1.45, -0.3);
    this.#player.castShadow = true;
    this.add(this.#player.add(visor), ...this.#figures.flatMap(({ body, trail }) => [body, trail]));
  }

  regroup(): void {
    this.#labels[0].element.textContent = `${this.#race.slow} Hz`;
    for (const figure of this.#figures) figure.clear();
  }

  markTrails(): void {
    for (const figure of this.#figures) figure.mark();
  }

  update(yaw: number, camera: THREE.Vector3): void {
    const { player, phase, usual } = this.#race;
    player.mover.place(this.#player);
    this.#player.rotateY(yaw - player.mover.yaw);
    this.#player.scale.y = player.mover.isCrouching ? 0.56 : 1;
    for (const figure of this.#figures) figure.place(phase, camera);
    this.#player.visible = !isTooNear(camera, this.#player);
    const isApart = usual[0].after.distanceTo(usual[1].after) > APART;
    for (const label of this.#labels) label.visible = isApart;
  }
}
