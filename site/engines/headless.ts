import type { Game } from "../runtime/game.ts";
import type { ProbeRunner } from "../runtime/probes.ts";
import { seededRandom } from "../runtime/random.ts";

const TICKS = 300;

/** The methods of a 2D context that draw and give nothing back. A misspelt one fails as it would in the page. */
const STROKES =
  `arc arcTo beginPath bezierCurveTo clearRect clip closePath drawImage ellipse fill fillRect fillText
  lineTo moveTo putImageData quadraticCurveTo rect reset resetTransform restore rotate roundRect save scale
  setLineDash setTransform stroke strokeRect strokeText transform translate`.split(/\s+/);

/** Stands in for `OffscreenCanvas`, on which games paint their sprites once. */
class BlindCanvas {
  constructor(
    readonly width: number,
    readonly height: number,
  ) {}

  getContext(): CanvasRenderingContext2D {
    return blindContext(this);
  }
}

/** Runs a `play` block without a screen, on seeded inputs. */
export const play: ProbeRunner = {
  tools: "",
  globals: { OffscreenCanvas: BlindCanvas },
  async run(body, { misuse }) {
    const game = (await body({})) as Game;
    const problem = findProblem(game);
    if (problem) return misuse(`the default export of a \`play\` block needs ${problem}`);
    const random = seededRandom(1);
    const ctx = blindContext(game);
    const state = game.create?.(1, { isTouch: false, scale: 1, recall: () => undefined, remember() {} });
    game.draw(state, ctx);
    let masks: number[] = Array(game.players ?? 1).fill(0);
    for (let tick = 0; game.update && tick < TICKS; tick++) {
      masks = masks.map((mask) => (random() < 0.2 ? Math.floor(random() * 32) : mask));
      game.update(state, game.input?.(state, masks) ?? masks);
      game.sound?.(state);
      game.draw(state, ctx);
    }
    return null;
  },
};

function findProblem(game: Game | undefined): string | undefined {
  const positive = (value: unknown) => typeof value === "number" && value > 0;
  if (!positive(game?.width) || !positive(game?.height)) return "a `width` and a `height` in pixels";
  if (typeof game?.draw !== "function") return "`draw(state, ctx)`";
  if (game.update && !game.create) return "`create(seed)`, since it has `update`";
  if (game.update && !positive(game.rate)) return "a `rate` in ticks a second, since it has `update`";
  return undefined;
}

function blindContext({ width, height }: Game | BlindCanvas): CanvasRenderingContext2D {
  const gradient = () => ({ addColorStop() {} });
  const image = (width: number, height: number) => ({
    width,
    height,
    data: new Uint8ClampedArray(width * height * 4),
  });
  return {
    ...Object.fromEntries(STROKES.map((name) => [name, () => {}])),
    canvas: { width, height },
    createImageData: image,
    getImageData: (_x: number, _y: number, width: number, height: number) => image(width, height),
    createLinearGradient: gradient,
    createRadialGradient: gradient,
    createConicGradient: gradient,
    measureText: (text: string) => ({ width: String(text).length * 8 }),
  } as unknown as CanvasRenderingContext2D;
}
