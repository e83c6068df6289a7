import { same } from "./kit.js";

// What the head would hit on that cell, or null.
export function crash(arena, body, head) {
  if (!arena.contains(head)) return "edge";
  if (!arena.isFloor(head)) return "wall";
  const staying = body.slice(0, -1);
  return staying.some((cell) => same(cell, head)) ? "body" : null;
}
