export const catches = (paddle, x) => Math.abs(x - paddle) <= 12;
