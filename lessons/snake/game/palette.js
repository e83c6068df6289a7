// The sixteen colours. Everything that draws names a colour by its place here.

export const PALETTE = [
  "#10141f", "#1a2333", "#202c40", "#46536b",
  "#8b9bb4", "#f4f4ec", "#1f8a4c", "#43c463",
  "#a8ef6e", "#e8434f", "#9c2741", "#ff9a3c",
  "#ffe05c", "#4fa8ff", "#b583ff", "#ff8fb8",
];

export const NIGHT = 0, FLOOR = 1, TILE = 2, SLATE = 3;
export const GREY = 4, WHITE = 5, PINE = 6, GREEN = 7;
export const LIME = 8, RED = 9, WINE = 10, ORANGE = 11;
export const YELLOW = 12, BLUE = 13, VIOLET = 14, PINK = 15;
