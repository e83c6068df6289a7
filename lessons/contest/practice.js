// A practice board: small enough to print, with a stand-in for the Web Worker that a bot expects around it.

import { board, Game } from "./game/referee.js";

const answers = [];
export let onmessage;
export const self = {
  set onmessage(handler) {
    onmessage = handler;
  },
};
export const postMessage = (answer) => answers.push(answer);

// The opponent makes the moves in `rival` and then stands still, while the bot makes `moves` of its own.
export function practise({ size, starts, moves, rival = [] }) {
  const inputs = rival.map((direction) => ({ player: 1, direction }));
  const game = new Game({ size, starts });
  for (const input of inputs) game.move(input);

  const log = [];
  for (let id = 1; id <= moves; id++) {
    const data = id === 1 ? { id } : { id, done: game.done };
    onmessage({ data });
    const answer = answers.pop();
    if (answer?.id !== id || answers.length > 0) throw new Error(`Message ${id} needs one answer, with its id.`);
    inputs.push({ player: 0, direction: answer.direction });
    game.move(inputs.at(-1));
    log.push({ data, answer, done: game.done, fields: game.fields[0] });
  }
  return { board: board(game), fields: game.fields[0], log, scenario: { size, starts, inputs } };
}
