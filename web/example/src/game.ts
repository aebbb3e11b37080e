// The rules. All their state is in the movers and the level, so saving the level saves the game.

import { Level } from 'anyhz';
import * as THREE from 'three';
import { Character } from './character.js';
import { buildCourtyard, GEM, type Courtyard } from './courtyard.js';
import { Navigation } from './navigation.js';

/** The lift rests for a second at each end, and takes the rest of this many to travel. */
const LIFT_PERIOD = 3.5;
const LIFT_HEIGHT = 4;

/** In seconds: how often an enemy decides, and how often a blade looks for someone to hit. */
const [THINK, SWING] = [0.2, 0.04];

/** In metres: how far an enemy sees, from how far it strikes, and how far the hero's strike leaps. */
const [SIGHT, STRIKE_RANGE, LUNGE] = [12, 1.9, 4];

/** The hero's hearts, and the seconds that each takes to come back. */
export const [HEARTS, HEALING] = [3, 10];

/** For this many seconds after a hit, the hero takes no other. */
const GRACE = 2.5;

const START = new THREE.Vector3(0, 0, 7);
const POSTS = [
  [-9, -6],
  [9, -7],
  [1, -10],
];
const UP = new THREE.Vector3(0, 1, 0);

export class Game {
  readonly #yard: Courtyard = buildCourtyard();
  readonly scene = this.#yard.scene;
  readonly level = Level.fromScene(this.#yard.solids, {
    floor: 0,
    describe: (object) => object.userData,
  });
  readonly hero = new Character(this.level, START, {
    colour: '#3f8cff',
    speed: 7,
  });
  readonly enemies = POSTS.map(
    ([x, z]) =>
      new Character(this.level, new THREE.Vector3(x, 0, z), { colour: '#e5484d', speed: 3.6 }),
  );
  readonly #navigation = new Navigation(this.level, 14);

  constructor() {
    const { hero, enemies, level } = this;
    this.scene.add(...[hero, ...enemies].map(({ model }) => model));
    hero.mover.on('pressed', ({ name }) => {
      if (name === 'roll') hero.roll();
      if (name === 'strike') hero.strike(hero.nearest(enemies, LUNGE));
    });
    hero.mover.on('enteredZone', ({ solid, layers, time }) => {
      if (layers !== GEM) return;
      level.remove(solid);
      if (this.#gemsLeft !== 1) return;
      const rotation = new THREE.Quaternion().setFromAxisAngle(UP, 1.7);
      level.moveTo(this.#solidOf(this.#yard.door), { rotation }, time, time + 1.5);
    });

    // Everyone stands at one instant here, so the fight is the same at any frame rate.
    level.every(SWING, () => {
      hero.hit(enemies, 6);
      if (hero.mover.getTimer('grace') === null && enemies.some((it) => it.hit([hero], 0.7))) {
        hero.mover.startTimer('grace', GRACE);
        hero.mover.startTimer('wounds', (HEARTS - this.hearts + 1) * HEALING);
      }
    });
    hero.mover.on('timerEnded', ({ name }) => {
      if (name !== 'down' || this.hearts > 0) return;
      hero.mover.teleport(START);
      hero.mover.stopTimer('wounds');
    });
    level.every(THINK, () => enemies.forEach((enemy) => this.#think(enemy)));
    level.every(LIFT_PERIOD, (time) => this.#sendLift(time));
  }

  get hearts(): number {
    return Math.max(0, HEARTS - Math.ceil((this.hero.mover.getTimer('wounds') ?? 0) / HEALING));
  }

  get goal(): string {
    const left = this.#gemsLeft - 1;
    if (left > 0) return `Find ${left} more ${left === 1 ? 'gem' : 'gems'} to open the door`;
    return left === 0 ? 'The door is open. Take the last gem!' : 'You have them all!';
  }

  /** Puts all that is drawn where it is now. */
  pose(): void {
    const { level } = this;
    for (const character of [this.hero, ...this.enemies]) character.pose();
    for (const part of [this.#yard.door, this.#yard.lift]) {
      level.getPosition(this.#solidOf(part), level.time, part.position);
      level.getRotation(this.#solidOf(part), level.time, part.quaternion);
    }
    for (const gem of this.#yard.gems) {
      gem.visible = level.has(this.#solidOf(gem));
      gem.rotation.y = 2 * level.time;
    }
  }

  save(): string {
    return btoa(String.fromCharCode(...this.level.save()));
  }

  load(saved: string): void {
    this.level.restore(Uint8Array.from(atob(saved), (byte) => byte.charCodeAt(0)));
  }

  get #gemsLeft(): number {
    return this.#yard.gems.filter((gem) => this.level.has(this.#solidOf(gem))).length;
  }

  #solidOf(object: THREE.Object3D): number {
    return this.level.objects.indexOf(object);
  }

  #sendLift(time: number): void {
    const lift = this.#solidOf(this.#yard.lift);
    const position = this.level.getPosition(lift, time);
    position.y += position.y < 0 ? LIFT_HEIGHT : -LIFT_HEIGHT;
    this.level.moveTo(lift, { position }, time + 1, time + LIFT_PERIOD);
  }

  #think(enemy: Character): void {
    const { mover } = enemy;
    if (enemy.isBusy) return;
    if (enemy.nearest([this.hero], STRIKE_RANGE)) {
      mover.faceToward(this.hero.mover.getPosition());
      mover.setWalk({ x: 0, z: 0 });
      if (mover.getTimer('rest') === null && mover.getVelocity(new THREE.Vector3()).length() < 1) {
        enemy.strike(null);
        mover.startTimer('rest', 2);
      }
    } else if (enemy.nearest([this.hero], SIGHT)) {
      mover.faceToward(null);
      mover.walkTo(this.#navigation.next(mover.getPosition(), this.hero.mover.getPosition()));
    }
  }
}
