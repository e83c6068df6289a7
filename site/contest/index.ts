// The part of a page that plays contest bots: the arena of a widget or of the Game page, and `js bot` blocks.

import "./contest.css";

export { Arena } from "./arena.ts";
export { runner } from "./block.ts";
export { EXAMPLES } from "./chooser.ts";
