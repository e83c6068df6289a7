// Fills a rectangle. The part that is off the screen is left out.
export function rect(screen, x, y, width, height, colour) {
  const right = Math.min(x + width, screen.width);
  const bottom = Math.min(y + height, screen.height);
  for (let row = Math.max(y, 0); row < bottom; row++) {
    for (let col = Math.max(x, 0); col < right; col++) {
      screen.pixels[row * screen.width + col] = colour;
    }
  }
}
