// The button that each key stands for, by the key's `event.code`.

import { A, DOWN, LEFT, RIGHT, UP } from "./kit.js";

export const KEYS = {
  ArrowUp: UP, ArrowDown: DOWN, ArrowLeft: LEFT, ArrowRight: RIGHT,
  KeyW: UP, KeyS: DOWN, KeyA: LEFT, KeyD: RIGHT,
  Space: A,
};
