// The parts that the contest's figures are made of. Each figure has a dark ground of its own, so it suits both themes.

export const COLOURS = {
  ground: "#141d2e",
  empty: "#2a3344",
  blue: "#2d63b8",
  paleBlue: "#88bcff",
  orange: "#c9772a",
  paleOrange: "#ffc47d",
  grey: "#6b7484",
  green: "#1f7a4d",
};

const { ground, empty, blue, orange, grey } = COLOURS;
const FILLS = { a: blue, A: blue, o: blue, "@": blue, b: orange, B: orange, "#": grey };

export function svg(width, height, ...parts) {
  const size = `viewBox="0 0 ${width} ${height}" width="${width * 1.25}" height="${height * 1.25}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="13" text-anchor="middle" fill="#fff">`,
    `<marker id="tip" viewBox="0 0 4 4" refX="2" refY="2" markerWidth="4" markerHeight="4" orient="auto"><path d="M0 0l4 2l-4 2z"/></marker>`,
    `<rect width="${width}" height="${height}" rx="8" fill="${ground}"/>`,
    ...parts.flat(Infinity).filter(Boolean),
    "</svg>\n",
  ].join("\n");
}

export const group = (x, y, ...parts) => [`<g transform="translate(${x} ${y})">`, parts, "</g>"];

export const box = (x, y, width, height, fill) =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${fill}"/>`;

/** Words around a point, or starting at it. */
export const text = (x, y, words, anchor) =>
  `<text x="${x}" y="${y + 4.5}"${anchor ? ` text-anchor="${anchor}"` : ""}>${words}</text>`;

/** A line through `[x, y]` points, with a tip at the last. */
export const arrow = (points) =>
  `<polyline points="${points.join(" ")}" fill="none" stroke="#fff" stroke-width="2" marker-end="url(#tip)"/>`;

/** A board with a mark for each cell, row after row. `look(mark, cell)` may give a cell's `fill` and `label`. */
export function grid(marks, columns, side, look = () => ({})) {
  return [...marks].map((mark, cell) => {
    const [x, y] = [(cell % columns) * side, Math.floor(cell / columns) * side];
    const { fill = FILLS[mark] ?? empty, label = "AB@?".includes(mark) ? mark : "" } = look(mark, cell);
    const middle = (side - 1) / 2;
    return [box(x, y, side - 1, side - 1, fill), label !== "" && text(x + middle, y + middle, label)];
  });
}

/** A game on the full board, as one path for each player. */
export function fullBoard({ size, owners }, scale) {
  const rows = Array.from({ length: size }, (_, y) => owners.slice(y * size, (y + 1) * size));
  const paths = [COLOURS.paleBlue, orange].map((colour, player) => {
    const runs = rows.flatMap((row, y) => {
      const line = row.map((owner) => (owner === player ? "x" : " ")).join("");
      return [...line.matchAll(/x+/g)].map((run) => `M${run.index} ${y + 0.5}h${run[0].length}`);
    });
    return `<path transform="scale(${scale})" d="${runs.join("")}" stroke="${colour}"/>`;
  });
  return [box(0, 0, size * scale, size * scale, empty), paths];
}
