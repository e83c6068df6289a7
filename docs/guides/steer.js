export const steer = (x, held) => x + (held & 8 ? 2 : 0) - (held & 4 ? 2 : 0);
