// Mows the field row by row. It remembers only which way it is going, so it often mows a row twice.

const OPPOSITE = { up: "down", down: "up", left: "right", right: "left" };
let along = "right";
let across = "down";
let direction = along;

self.onmessage = ({ data }) => {
  if (direction === across) {
    if (!data.done) across = OPPOSITE[across];
    along = OPPOSITE[along];
    direction = along;
  } else if (data.done === false) {
    direction = across;
  }
  postMessage({ id: data.id, direction });
};
