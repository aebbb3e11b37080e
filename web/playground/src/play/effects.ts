// Tracers, grenades, blasts and the rope. Each is drawn from its true time, so none depends on the frame rate.

import * as THREE from 'three';
import type { Runner } from './runner.js';
import type { Stage } from './stage.js';

interface Flash {
  mesh: THREE.Mesh<THREE.BufferGeometry, THREE.MeshBasicMaterial>;
  start: number;
  life: number;
  /** The scale at an age from 0 to 1. */
  grow: (age: number, scale: THREE.Vector3) => void;
}

const BALL = new THREE.IcosahedronGeometry(1, 3);
/** A unit length along z, which tapers toward the gun. */
const STREAK = new THREE.CylinderGeometry(1, 0.25, 1, 6).translate(0, 0.5, 0).rotateX(Math.PI / 2);

/** More than a launcher can have in the air. */
const GRENADES = 12;

const anchor = new THREE.Vector3();

export class Effects extends THREE.Group {
  readonly #player: Runner;
  readonly #flashes = new Set<Flash>();
  readonly #grenades: THREE.Mesh[];
  readonly #rope = new THREE.Mesh(STREAK, new THREE.MeshBasicMaterial({ color: '#141a29' }));

  constructor(player: Runner, stage: Stage) {
    super();
    const shell = new THREE.MeshBasicMaterial({ color: '#ffe27a' });
    this.#player = player;
    this.#grenades = Array.from({ length: GRENADES }, () => new THREE.Mesh(BALL, shell));
    for (const grenade of this.#grenades) grenade.scale.setScalar(0.14);
    this.add(this.#rope, ...this.#grenades);

    const { mover } = player;
    mover.on('shot', ({ time, from, position }) => {
      const length = new THREE.Vector3().copy(position).distanceTo(from);
      const streak = this.#flash(STREAK, '#fff3b0', from, time, 0.16, (age, scale) =>
        scale.set(0.06 * (1 - age), 0.06 * (1 - age), length),
      );
      streak.lookAt(position.x, position.y, position.z);
      this.#flash(BALL, '#fff3b0', position, time, 0.18, (age, scale) =>
        scale.setScalar(0.1 + 0.3 * age),
      );
    });
    mover.on('exploded', ({ time, position }) => {
      this.#flash(BALL, '#ffa03a', position, time, 0.4, (age, scale) =>
        scale.setScalar(0.4 + 2.4 * Math.sqrt(age)),
      );
    });
    mover.on('health', ({ solid, health }) => {
      stage.meshes[solid].scale.setScalar(health === 0 ? 0.15 : 0.6 + 0.4 * health);
    });
  }

  update(time: number): void {
    const [{ mover }, rope] = [this.#player, this.#rope];
    rope.visible = mover.getGrappleAnchor(anchor) !== null;
    if (rope.visible) {
      rope.scale.set(0.07, 0.07, mover.getEye(rope.position).distanceTo(anchor));
      rope.lookAt(anchor);
    }
    this.#grenades.forEach((mesh, index) => {
      mesh.visible = this.#player.arsenal.getGrenade(index, mesh.position) !== null;
    });
    for (const flash of this.#flashes) {
      const { mesh, start, life, grow } = flash;
      const age = (time - start) / life;
      if (age < 1) {
        grow(age, mesh.scale);
        mesh.material.opacity = 0.8 * (1 - age);
      } else {
        this.#flashes.delete(flash);
        mesh.removeFromParent().material.dispose();
      }
    }
  }

  #flash(
    shape: THREE.BufferGeometry,
    color: string,
    at: THREE.Vector3Like,
    start: number,
    life: number,
    grow: Flash['grow'],
  ): THREE.Mesh {
    const mesh = new THREE.Mesh(
      shape,
      new THREE.MeshBasicMaterial({ color, transparent: true, depthWrite: false }),
    );
    mesh.position.copy(at);
    this.add(mesh);
    this.#flashes.add({ mesh, start, life, grow });
    return mesh;
  }
}
