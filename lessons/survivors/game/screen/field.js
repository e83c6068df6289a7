// The field, as seen from the local hero.

import { ARENA, MAX_WEAPONS, PX, SHIELD } from "../content.js";
import { stats } from "../hero.js";
import { view } from "../report.js";
import { SPARK_LIFE } from "./effects.js";
import { bar, box, COLOURS, GOLD, RED, sprite, write } from "./paint.js";

/** Canvas pixels for one of the game's. At this zoom, enemies spawn just out of sight. */
const ZOOM = 1.5;
/** The ground has one ornament in each square of this many canvas pixels. */
const TILE = 96;
const ORNAMENTS = ["tuft", "pebbles", "tuft", "grave", "tuft"];

const zoomed = (units) => Math.round((units * ZOOM) / PX);

/** Fills a pane of that size, with the local hero in its middle. */
export function drawField(ctx, world, localHero, effects, { width, height }, textZoom) {
  const { camera, greyed } = view(world, localHero);
  const left = zoomed(camera.x) - width / 2, top = zoomed(camera.y) - height / 2;
  /** Calls `draw` for each thing that is in the pane or nearly, with its place there. */
  const each = (things, draw) => {
    for (const thing of things) {
      const x = zoomed(thing.x) - left, y = zoomed(thing.y) - top;
      if (x > -90 && x < width + 90 && y > -90 && y < height + 90) draw(thing, x, y);
    }
  };
  drawGround(ctx, left, top, width, height);
  each(world.gems, ({ value }, x, y) =>
    sprite(ctx, value < 2 ? "gem" : value < 8 ? "richGem" : "greatGem", x, y));
  each(world.enemies, (enemy, x, y) => {
    const bob = ((world.clock >> 3) + (enemy.x >> 12)) & 1;
    const look = effects.isFlashing(enemy) ? "white" : "plain";
    sprite(ctx, enemy.kind.id, x, y - bob * 2, { look, mirrored: enemy.x > camera.x });
  });
  each(world.projectiles, (shot, x, y) => drawShot(ctx, world, shot, x, y));
  each(effects.sparks, (spark, x, y) => drawSpark(ctx, spark, x, y));
  each(world.heroes, (hero, x, y) => {
    if (greyed[hero.slot]) drawFallen(ctx, hero, x, y);
    else if (hero.status !== "left") drawHero(ctx, hero, x, y);
  });
  for (const hero of world.heroes) {
    if (hero.slot === localHero || hero.status === "left") continue;
    drawTag(ctx, hero, zoomed(hero.x) - left, zoomed(hero.y) - top, { width, height }, textZoom);
  }
}

function drawGround(ctx, left, top, width, height) {
  const edge = zoomed(ARENA) + 12;
  box(ctx, "#0c1016", 0, 0, width, height);
  box(ctx, "#573726", -edge - left - 4, -edge - top - 4, 2 * edge + 8, 2 * edge + 8);
  box(ctx, "#182b29", -edge - left, -edge - top, 2 * edge, 2 * edge);
  for (let row = Math.floor(top / TILE); row * TILE < top + height; row++) {
    for (let col = Math.floor(left / TILE); col * TILE < left + width; col++) {
      // Scenery comes from its place alone, so drawing never touches the run's generator.
      const luck = Math.imul(col * 7919 + row * row * 31 + row, 0x9e3779b1) >>> 8;
      const x = col * TILE + 16 + (luck & 63), y = row * TILE + 16 + ((luck >> 9) & 63);
      if (Math.max(Math.abs(x), Math.abs(y)) > edge - 12) continue;
      sprite(ctx, ORNAMENTS[luck % ORNAMENTS.length], x - left, y - top, { size: 3 });
    }
  }
}

function drawHero(ctx, hero, x, y) {
  const look = hero.shield > SHIELD - 6 && hero.hp > 0 ? "white" : "plain";
  const stride = ((hero.x + hero.y * 2) >> 11) & 1;
  sprite(ctx, hero.kind.id, x, y - stride, { look, mirrored: hero.facing.x < 0 });
  const health = hero.hp / stats(hero).maxHp;
  bar(ctx, health < 0.3 ? RED : COLOURS[hero.slot], health, x - 12, y + 16, 24, 3);
}

function drawFallen(ctx, hero, x, y) {
  ctx.save();
  ctx.translate(x, y);
  ctx.rotate(-Math.PI / 2);
  sprite(ctx, hero.kind.id, 0, 0, { look: "grey" });
  ctx.restore();
}

/** A teammate's number, above its head, or at the edge of the pane in its direction. */
function drawTag(ctx, hero, x, y, { width, height }, zoom) {
  const within = (low, n, high) => Math.max(low, Math.min(n, high));
  const style = { size: 11 * zoom, colour: COLOURS[hero.slot] };
  write(ctx, `P${hero.slot + 1}`, within(12 * zoom, x, width - 12 * zoom), within(48 * zoom, y - 22, height - 36 * zoom), style);
}

function disc(ctx, colour, x, y, radius) {
  ctx.fillStyle = colour;
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
  ctx.fill();
}

function line(ctx, colour, points) {
  ctx.strokeStyle = colour;
  ctx.lineWidth = 3;
  ctx.beginPath();
  for (const [x, y] of points) ctx.lineTo(x, y);
  ctx.stroke();
}

/** A shot has its weapon's shape and its hero's colour. */
function drawShot(ctx, world, shot, x, y) {
  const slot = Math.floor(shot.weapon / MAX_WEAPONS);
  const { id } = world.heroes[slot].weapons[shot.weapon % MAX_WEAPONS].kind;
  const colour = COLOURS[slot], radius = zoomed(shot.radius);
  if (id === "knives") {
    line(ctx, colour, [[x - zoomed(shot.velocity.x), y - zoomed(shot.velocity.y)], [x, y]]);
    box(ctx, "#ffffff", x - 2, y - 2, 4, 4);
    return;
  }
  // The aura and the storm stand still, and fade.
  const stands = id === "aura" || id === "storm";
  ctx.globalAlpha = stands ? shot.life / 24 : 0.45;
  disc(ctx, colour, x, y, radius);
  ctx.globalAlpha = 1;
  if (id === "storm") line(ctx, GOLD, [[x + 10, y - 70], [x - 6, y - 34], [x + 7, y - 30], [x, y]]);
  if (!stands) disc(ctx, id === "nova" ? GOLD : "#ffffff", x, y, 3);
}

/** Four crumbs fly apart where an enemy died. */
function drawSpark(ctx, { age }, x, y) {
  const size = Math.ceil((SPARK_LIFE - age) / 3), out = 3 + age;
  for (const [dx, dy] of [[-out, -out], [out, -out], [-out, out], [out, out]]) {
    box(ctx, "#ffd9a0", x + dx, y + dy, size, size);
  }
}
