import { same } from "../game/kit.js";

// For each move, whether it ends in a crash.
export function whoCrashes(cols, rows, moves) {
  const cells = moves.flatMap((move) => move.body);
  return moves.map(({ head }) => {
    const { x, y } = head;
    const outside = x < 0 || x >= cols || y < 0 || y >= rows;
    const taken = cells.some((cell) => same(cell, head));
    const wanting = moves.filter((move) => same(move.head, head));
    return outside || taken || wanting.length > 1;
  });
}
