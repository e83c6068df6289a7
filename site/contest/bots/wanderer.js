// Walks straight on. It picks a direction at random when it is blocked, and on one move in twenty besides.

const DIRECTIONS = ["up", "down", "left", "right"];
let direction;

self.onmessage = ({ data }) => {
  if (!data.done || Math.random() < 0.05) direction = DIRECTIONS[Math.floor(Math.random() * 4)];
  postMessage({ id: data.id, direction });
};
