// Picks any direction on every move, and so keeps treading on its own fields.

const DIRECTIONS = ["up", "down", "left", "right"];

self.onmessage = ({ data }) => {
  const direction = DIRECTIONS[Math.floor(Math.random() * 4)];
  postMessage({ id: data.id, direction });
};
