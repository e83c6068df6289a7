// Draws frames that nobody described: a `board` as a grid, and otherwise whatever has an `x` and a `y`.

import { make, say } from "../dom.ts";

export type Frame = Record<string, unknown>;

interface Painter {
  elements: HTMLElement[];
  paint(index: number): void;
}

interface Point {
  x: number;
  y: number;
  radius?: number;
  color?: string;
  status?: string;
  label?: string;
  /** What it is heading for. */
  toward?: unknown;
}

const COLOURS = ["#4ade9b", "#ffb454", "#6cb6ff", "#d9a0ff", "#ff8fa3"];
const SIGNS: Record<string, string> = { "#": "#66707f", "*": "#ff6b6b", $: "#ffd84d", x: "#ff6b6b" };
const [EMPTY, INK, GREY] = ["#232a35", "#10141b", "#8d97a5"];
/** The room for a picture, in CSS pixels. The canvas has twice as many. */
const [WIDTH, HEIGHT] = [520, 300];

export function painterFor(frames: Frame[]): Painter | undefined {
  return typeof frames[0]?.board === "string" ? grid(frames) : scene(frames);
}

function surface(width: number, height: number) {
  const canvas = make("canvas", {
    width: width * 2,
    height: height * 2,
    role: "img",
    ariaLabel: say("picture"),
  });
  canvas.style.width = `${width}px`;
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.scale(2, 2);
  return { canvas, context, screen: make("div", { className: "screen" }, canvas) };
}

function grid(frames: Frame[]): Painter {
  const boards = frames.map(({ board }) => `${board}`.split("\n").map((row) => [...row]));
  const rows = boards.reduce((most, board) => Math.max(most, board.length), 1);
  const columns = boards.flat().reduce((most, row) => Math.max(most, row.length), 1);
  const cell = Math.max(Math.floor(Math.min(WIDTH / columns, HEIGHT / rows, 40)), 2);
  const { canvas, context, screen } = surface(columns * cell, rows * cell);
  // One snake is `C` and `s`. Several are `A` and `a`, `B` and `b`, and so on.
  const isLone = "body" in (frames[0] ?? {});
  const colour = (sign: string) =>
    SIGNS[sign] ?? COLOURS[isLone ? 0 : (((sign.codePointAt(0) ?? 0) + 31) % 32) % COLOURS.length] ?? GREY;
  Object.assign(context, {
    font: `600 ${cell * 0.55}px system-ui`,
    textAlign: "center",
    textBaseline: "middle",
  });
  const paintCell = (sign: string, x: number, y: number) => {
    const [isEmpty, isBody, gap] = [". ".includes(sign), /[a-es]/.test(sign), cell / 20];
    context.fillStyle = isEmpty ? EMPTY : colour(sign) + (isBody ? "a0" : "");
    context.beginPath();
    context.roundRect(x + gap, y + gap, cell - 2 * gap, cell - 2 * gap, cell / ("*$".includes(sign) ? 2 : 6));
    context.fill();
    context.fillStyle = INK;
    if (!isEmpty && cell > 12 && !"#*".includes(sign))
      context.fillText(sign, x + cell / 2, y + cell / 2 + gap / 2);
  };
  const paint = (index: number) => {
    context.clearRect(0, 0, canvas.width, canvas.height);
    canvas.ariaLabel = `${frames[index]?.board}`;
    for (const [y, row] of (boards[index] ?? []).entries()) {
      for (const [x, sign] of row.entries()) paintCell(sign, x * cell, y * cell);
    }
  };
  return { elements: [screen], paint };
}

function scene(frames: Frame[]): Painter | undefined {
  const isPoint = (value: unknown): value is Point =>
    [Object(value).x, Object(value).y].every(Number.isFinite);
  const pointsOf = (index: number, name: string) => [frames[index]?.[name]].flat().filter(isPoint);
  const names = [...new Set(frames.flatMap(Object.keys))].filter((name) =>
    frames.some((_, index) => pointsOf(index, name).length),
  );
  const points = frames.flatMap((_, index) => names.flatMap((name) => pointsOf(index, name)));
  if (!points.length) return undefined;
  const extent = (axis: "x" | "y") =>
    [Math.min, Math.max].map((pick) =>
      points.reduce((found, point) => pick(found, point[axis]), points[0]?.[axis] ?? 0),
    );
  const [[left = 0, right = 0], [top = 0, bottom = 0]] = [extent("x"), extent("y")];
  const scale = Math.min((WIDTH - 56) / (right - left || 1), (HEIGHT - 56) / (bottom - top || 1));
  const place = ({ x, y }: Point) =>
    [WIDTH / 2 + (x - (left + right) / 2) * scale, HEIGHT / 2 + (y - (top + bottom) / 2) * scale] as const;
  const { context, screen } = surface(WIDTH, HEIGHT);
  // With only one kind of thing to tell apart, each of them gets a colour.
  const colourOf = (name: string, slot = 0) =>
    COLOURS[(names.length > 1 ? names.indexOf(name) : slot) % COLOURS.length] ?? GREY;

  const paint = (index: number) => {
    context.clearRect(0, 0, WIDTH, HEIGHT);
    for (const name of names.toReversed()) {
      for (const [slot, point] of pointsOf(index, name).entries()) {
        // The first kind is taken for the players, who are numbered. They and any lone thing are large and leave a trail.
        const isPlayer = name === names[0] && pointsOf(index, name).length < 9;
        const isMain = isPlayer || !Array.isArray(frames[index]?.[name]);
        const colour =
          point.color ?? (point.status && point.status !== "playing" ? GREY : colourOf(name, slot));
        Object.assign(context, {
          fillStyle: colour,
          strokeStyle: colour,
          font: "600 11px system-ui",
          textAlign: "center",
        });
        context.beginPath();
        for (let past = 0; isMain && past <= index; past++)
          context.lineTo(...place(pointsOf(past, name)[slot] ?? point));
        context.stroke();
        const [x, y] = place(point);
        if (isPoint(point.toward)) dash(context, [x, y], place(point.toward));
        if (point.label) context.fillText(point.label, x, y - 11);
        context.beginPath();
        context.arc(x, y, Math.max((point.radius ?? 0) * scale, isMain ? 7 : point.radius ? 2 : 3.5), 0, 7);
        context.fill();
        context.fillStyle = INK;
        if (isPlayer) context.fillText(`${slot}`, x, y + 3.5);
      }
    }
  };
  const key = (name: string) => make("li", {}, make("i", { style: `background:${colourOf(name)}` }), name);
  return { elements: [screen, make("ul", { className: "legend" }, ...names.map(key))], paint };
}

function dash(context: CanvasRenderingContext2D, ...ends: (readonly [number, number])[]): void {
  context.setLineDash([4, 4]);
  context.beginPath();
  for (const end of ends) context.lineTo(...end);
  context.stroke();
  context.setLineDash([]);
}
