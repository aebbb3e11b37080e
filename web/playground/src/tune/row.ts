// One setting in the panel.

import type GUI from 'lil-gui';
import type { Controller } from 'lil-gui';
import type { Setting, Value } from '../feel.js';
import { readNumber } from '../number.js';
import { messageOf } from '../page.js';

export class Row {
  readonly #setting: Setting;
  readonly #shown: { value: Value };
  readonly #controller: Controller;
  readonly #problem = Object.assign(document.createElement('p'), {
    className: 'problem',
    role: 'alert',
  });

  /** `set` throws if the value is no good. */
  constructor(folder: GUI, setting: Setting, set: (value: Value) => void) {
    const { label, help, range = [0, 1, 1], choices } = setting;
    this.#setting = setting;
    this.#shown = { value: choices?.[0] ?? 0 };
    this.#controller = choices
      ? folder.add(this.#shown, 'value', typeof choices[0] === 'string' ? choices : undefined)
      : folder.add(this.#shown, 'value', ...range);
    this.#controller.name(label).onChange((value: Value) => this.#attempt(() => set(value)));
    this.#controller.domElement.title = help;
    this.#controller.domElement.append(this.#problem);
    if (!choices) this.#takeTyping(set);
  }

  show(value: Value, isShown: boolean): void {
    const { range } = this.#setting;
    if (value !== this.#shown.value) this.#problem.textContent = '';
    this.#shown.value = value;
    // A slider covers the usual values, and stretches to one that is typed.
    if (range && typeof value === 'number') {
      this.#controller.min(Math.min(range[0], value)).max(Math.max(range[1], value));
    }
    this.#controller.show(isShown).updateDisplay();
  }

  /** The panel would itself read as much of the text as is a number, and hold that to the slider. */
  #takeTyping(set: (value: Value) => void): void {
    const { domElement } = this.#controller;
    const field = domElement.querySelector('input') as HTMLInputElement;
    // A field of the number type drops a comma, and the digits then run together.
    Object.assign(field, { type: 'text', inputMode: 'decimal' });
    let before = this.#shown.value;
    field.addEventListener('focus', () => (before = this.#shown.value));
    const take = (): void => {
      try {
        const value = readNumber(field.value);
        if (Number.isNaN(value)) throw new RangeError(`“${field.value}” is not a number`);
        set(value);
      } catch (error) {
        // The first digits of a bad number may have been a good one.
        set(before);
        throw new Error(`${messageOf(error)}. It stays at ${before}`, { cause: error });
      }
    };
    const listener = (event: Event): void => {
      event.stopPropagation();
      this.#attempt(take);
    };
    domElement.addEventListener('input', listener, { capture: true });
  }

  #attempt(change: () => void): void {
    try {
      change();
      this.#problem.textContent = '';
    } catch (error) {
      this.#problem.textContent = `${messageOf(error)}.`;
    }
  }
}
