import { KEYS } from "./keys.js";

// Turns key events into one mask a tick.
export class Keyboard {
  keys = new Set();
  tapped = 0;

  down(code) {
    this.keys.add(code);
    this.tapped |= KEYS[code] ?? 0;
  }
  up(code) {
    this.keys.delete(code);
  }
  read() {
    let mask = this.tapped;
    for (const code of this.keys) mask |= KEYS[code] ?? 0;
    this.tapped = 0;
    return mask;
  }
}
