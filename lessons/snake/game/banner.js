import { FONT, spell } from "./font.js";

// A text as five rows of "#" and ".".
export function banner(text) {
  const letters = [...text.toUpperCase()].map(
    (letter) => FONT[letter] ?? FONT["?"],
  );
  return [0, 1, 2, 3, 4].map((y) =>
    letters.map((digits) => spell(digits[y])).join("."),
  );
}
