// The screen on which players pick their heroes.

import { byId, HEROES, WEAPONS } from "../content.js";
import { bar, box, COLOURS, enlarged, GOLD, GREY, HEIGHT, panel, SCREEN, sprite, WIDTH, write } from "./paint.js";
import { nameOf, title } from "./words.js";

const CARD = { width: 144, height: 216, gap: 10 };
const PARADE = ["bat", "zombie", "wolf", "wraith", "ogre"];

/** Each card is `{ heroId, slot, hint }`, or only a `hint` while it is free. Two, as on a phone, fill the screen. */
export function drawLobby(ctx, cards, advice) {
  box(ctx, "#10141f", 0, 0, WIDTH, HEIGHT);
  if (cards.length <= 2) return enlarged(ctx, 1.7, SCREEN, ({ width }) => drawCards(ctx, cards, advice, width / 2, 6));
  write(ctx, "SURVIVORS", WIDTH / 2, 58, { size: 44, colour: GOLD });
  write(ctx, "Five minutes until dawn. Keep moving.", WIDTH / 2, 102, { size: 15, colour: GREY });
  for (const [place, id] of PARADE.entries()) {
    sprite(ctx, id, 155 - place * 33, 58);
    sprite(ctx, id, WIDTH - 155 + place * 33, 58, { mirrored: true });
  }
  drawCards(ctx, cards, advice, WIDTH / 2, 150);
}

function drawCards(ctx, cards, advice, middle, top) {
  for (const [place, card] of cards.entries()) {
    const x = middle + (place - (cards.length - 1) / 2) * (CARD.width + CARD.gap);
    panel(ctx, COLOURS[card.slot] ?? "#2a3148", x - CARD.width / 2, top, CARD.width, CARD.height);
    if (card.heroId) drawChoice(ctx, card, x, top);
    write(ctx, card.hint, x, top + (card.heroId ? 196 : 108), { colour: GREY });
  }
  write(ctx, advice, middle, top + CARD.height + 17, { size: 16 });
}

function drawChoice(ctx, { heroId, slot }, x, top) {
  const { hp, speed, weapon } = byId(HEROES, heroId);
  const { id } = WEAPONS[weapon];
  const colour = COLOURS[slot];
  sprite(ctx, heroId, x, top + 50, { size: 6 });
  write(ctx, nameOf(slot, heroId), x, top + 104, { size: 17, colour });
  sprite(ctx, id, x - 49, top + 131);
  write(ctx, title(id), x - 34, top + 132, { align: "left" });
  for (const [name, share, y] of [["HP", hp / 140, 153], ["Speed", speed / 360, 171]]) {
    write(ctx, name, x - 56, top + y, { size: 12, colour: GREY, align: "left" });
    bar(ctx, colour, share, x - 10, top + y - 3, 66, 5);
  }
}
