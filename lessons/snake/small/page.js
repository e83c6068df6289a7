const canvas = document.querySelector("canvas");
const ctx = canvas.getContext("2d");
const CELL = 20, COLS = 15, ROWS = 10;
const TICK = 1000 / 30, INTERVAL = 6;
const DIRS = {
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};

function paintFloor() {
  ctx.fillStyle = "black";
  ctx.fillRect(0, 0, canvas.width, canvas.height);
}

function fill(cell, colour) {
  ctx.fillStyle = colour;
  ctx.fillRect(cell.x * CELL, cell.y * CELL, CELL, CELL);
}

let tick = 0;
function update() {
  tick++;
  if (tick % INTERVAL === 0) step();
}

let jar = 0, last = 0;
function frame(now) {
  jar += Math.min(now - last, 250);
  last = now;
  while (jar >= TICK) {
    jar -= TICK;
    update();
  }
  draw();
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
