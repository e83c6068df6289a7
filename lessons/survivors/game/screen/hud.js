// The numbers and menus that lie over the field.

import { RATE, RUN_LENGTH } from "../content.js";
import { isCoop } from "../hero.js";
import { levelOf } from "../offer.js";
import { hud, summaries } from "../report.js";
import { drawField } from "./field.js";
import { bar, box, COLOURS, enlarged, GOLD, GREY, HEIGHT, panel, RED, SCREEN, sprite, WHITE, WIDTH, write } from "./paint.js";
import { BLURBS, nameOf, time, title } from "./words.js";

const SHADE = "#0a0c14b8";
const CARD = { width: 272, height: 42, gap: 4 };
/** Below this many of the device's pixels for one of the canvas's, the words are too small to read. */
const SMALL = 0.9;

/** The whole screen, split if several people sit at it. */
export function drawRun(ctx, world, seats, effects, device) {
  const width = seats.length > 1 ? WIDTH / 2 : WIDTH;
  const height = seats.length > 2 ? HEIGHT / 2 : HEIGHT;
  const zoom = seats.length === 1 && device.scale < SMALL ? 2 : 1;
  const team = hud(world);
  const awaited = team.frozen || team.paused ? team.waitingFor : [];
  box(ctx, "#2a3148", 0, 0, WIDTH, HEIGHT);
  for (const [place, seat] of seats.entries()) {
    ctx.save();
    ctx.translate((place % 2) * width, (place >> 1) * height);
    ctx.beginPath();
    ctx.rect(2, 2, width - 4, height - 4);
    ctx.clip();
    drawField(ctx, world, seat.slot, effects, { width, height }, zoom);
    enlarged(ctx, zoom, { width, height }, (pane) => {
      drawKit(ctx, team.heroes[seat.slot], seat.slot, pane.height);
      if (!world.outcome) drawPrompt(ctx, world, seat, awaited, pane);
    });
    ctx.restore();
  }
  if (world.outcome) enlarged(ctx, 1.5, SCREEN, (pane) => drawSummary(ctx, world, pane));
  else enlarged(ctx, zoom, SCREEN, (pane) => drawTeam(ctx, team, pane));
}

/** What the team shares: XP, level, clock and kills. */
function drawTeam(ctx, { xp, xpNeeded, level, clock, kills }, { width }) {
  bar(ctx, "#7fe3e0", xp / xpNeeded, 1, 1, width - 2, 7);
  write(ctx, `Level ${level}`, 8, 22, { align: "left" });
  write(ctx, time(RUN_LENGTH - clock + RATE - 1), width / 2, 23, { size: 20 });
  write(ctx, `Kills ${kills}`, width - 8, 22, { align: "right" });
}

/** What one hero owns: its HP and upgrades. */
function drawKit(ctx, hero, slot, height) {
  write(ctx, `${hero.hp} HP`, 60, height - 15, { colour: COLOURS[slot], align: "right" });
  drawUpgrades(ctx, hero, 78, height - 18);
}

function drawUpgrades(ctx, { weapons, passives }, left, y) {
  for (const [place, [id, level]] of Object.entries({ ...weapons, ...passives }).entries()) {
    const x = left + place * 22;
    box(ctx, SHADE, x - 10, y - 10, 20, 24);
    sprite(ctx, id, x, y);
    for (let pip = 0; pip < level; pip++) box(ctx, GOLD, x - 7 + pip * 4, y + 9, 3, 3);
  }
}

/** What this player has to answer, or else why it has nothing to do. */
function drawPrompt(ctx, world, seat, awaited, pane) {
  const hero = world.heroes[seat.slot];
  const others = awaited.filter((slot) => slot !== seat.slot).map((slot) => nameOf(slot, world.heroes[slot].kind.id));
  if (seat.menu === "offer" && hero.offer.length > 0) {
    const cards = hero.offer.map((id) => offerCard(hero, id));
    drawMenu(ctx, `Level up! ${seat.action} picks`, cards, seat, pane);
  } else if (seat.menu === "pause") {
    drawMenu(ctx, "Paused", seat.pauseMenu.map((name) => ({ name })), seat, pane);
  } else if (others.length > 0) {
    drawBanner(ctx, `Waiting for ${others.join(", ")}`, GOLD, pane);
  } else if (hero.status !== "playing") {
    drawBanner(ctx, hero.status === "down" ? "You are down" : "You left the run", GREY, pane);
  }
}

function offerCard(hero, id) {
  const level = levelOf(hero, id);
  const grows = level > 0 && !(id in hero.passives);
  return {
    icon: id,
    name: level > 0 ? `${title(id)} ${level + 1}` : title(id),
    blurb: grows ? `Stronger, with ${id === "aura" ? "more reach" : "more shots"}` : BLURBS[id],
  };
}

function drawMenu(ctx, heading, cards, seat, { width, height }) {
  const left = (width - CARD.width) / 2;
  const top = height / 2 + 20 - (cards.length * (CARD.height + CARD.gap)) / 2;
  box(ctx, SHADE, 0, 0, width, height);
  write(ctx, heading, width / 2, top - 15, { size: 16, colour: COLOURS[seat.slot] });
  for (const [index, { icon, name, blurb }] of cards.entries()) {
    const y = top + index * (CARD.height + CARD.gap), chosen = index === seat.cursor;
    const colour = chosen ? WHITE : GREY;
    panel(ctx, chosen ? COLOURS[seat.slot] : "#3b4260", left, y, CARD.width, CARD.height);
    if (icon) {
      sprite(ctx, icon, left + 23, y + 21, { size: 4 });
      write(ctx, name, left + 46, y + 14, { size: 14, colour, align: "left" });
      write(ctx, blurb, left + 46, y + 30, { size: 11, colour: GREY, align: "left" });
    } else {
      write(ctx, name, width / 2, y + 22, { size: 14, colour });
    }
  }
}

function drawBanner(ctx, text, colour, { width, height }) {
  box(ctx, SHADE, 0, height / 2 + 32, width, 28);
  write(ctx, text, width / 2, height / 2 + 47, { size: text.length > 34 ? 11 : 15, colour });
}

function drawSummary(ctx, world, { width, height }) {
  const won = world.outcome === "won";
  const runs = summaries(world), top = 130 - runs.length * 22;
  const verdict = won ? "Dawn! You survived" : isCoop(world) ? "Nobody is left standing" : "Your run is over";
  box(ctx, SHADE, 0, 0, width, height);
  write(ctx, verdict, width / 2, top - 18, { size: 24, colour: won ? GOLD : RED });
  write(ctx, `Time ${time(world.clock)}  ·  Level ${world.level}  ·  Kills ${world.kills}`, width / 2, top + 12, { size: 15 });
  for (const [slot, { hero }] of runs.entries()) {
    const y = top + (isCoop(world) ? 32 : 80) + slot * 46;
    panel(ctx, COLOURS[slot], 18, y, width - 36, 42);
    sprite(ctx, hero.id, 42, y + 21);
    write(ctx, nameOf(slot, hero.id), 64, y + 15, { size: 14, align: "left" });
    write(ctx, hero.status === "playing" ? "survived" : hero.status, 64, y + 30, { colour: GREY, align: "left" });
    drawUpgrades(ctx, hero, 178, y + 19);
  }
}
