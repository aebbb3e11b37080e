// The page: it draws the game, and gives it the controls and somewhere to save.

import { Controls, OrbitCamera } from 'anyhz';
import * as THREE from 'three';
import { Game, HEARTS } from './game.js';

const SLOT = 'anyhz-example';
/** From nearer than this, in metres, the hero's helmet would fill the view. */
const TOO_NEAR = 0.9;

const BINDINGS = {
  ShiftLeft: 'roll',
  Pad1: 'roll',
  Mouse0: 'strike',
  KeyF: 'strike',
  Pad2: 'strike',
  KeyC: null,
};

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const goal = document.querySelector('#goal') as HTMLElement;
const hearts = document.querySelector('#hearts') as HTMLElement;
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
renderer.shadowMap.enabled = true;
renderer.toneMapping = THREE.NeutralToneMapping;
const camera = new THREE.PerspectiveCamera(60, 1, 0.1, 300);

const eye = new THREE.Vector3();

const game = new Game();
const orbit = new OrbitCamera(game.hero.mover, { distance: 6, lift: 0.3 });
orbit.turn(0, -0.22);
const controls = new Controls(game.hero.mover, canvas, {
  together: true,
  camera: orbit,
  bindings: BINDINGS,
});

for (const button of document.querySelectorAll('button')) controls.bindButton(button, button.name);

let notice = { text: '', until: 0 };

function tell(act: () => string): void {
  try {
    notice.text = act();
  } catch (error) {
    notice.text = String(error);
  }
  notice = { ...notice, until: performance.now() + 2500 };
}

addEventListener('keydown', ({ code, ctrlKey, metaKey }) => {
  if (ctrlKey || metaKey) return;
  if (code === 'KeyK') tell(() => (localStorage.setItem(SLOT, game.save()), 'Saved'));
  if (code !== 'KeyL') return;
  tell(() => {
    const saved = localStorage.getItem(SLOT);
    if (saved) game.load(saved);
    return saved ? 'Loaded' : 'There is no saved game yet';
  });
});

function show(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

function fit(): void {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}

fit();
addEventListener('resize', fit);
renderer.setAnimationLoop((now) => {
  controls.update(now);
  game.pose();
  orbit.place(camera);
  game.hero.model.visible = camera.position.distanceTo(game.hero.mover.getEye(eye)) > TOO_NEAR;
  show(goal, now < notice.until ? notice.text : game.goal);
  show(hearts, '♥'.repeat(game.hearts).padEnd(HEARTS, '♡'));
  renderer.render(game.scene, camera);
});
