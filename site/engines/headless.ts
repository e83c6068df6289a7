import { deviceMemory, type Game, lackOf, step } from "../runtime/game.ts";
import type { ProbeRunner } from "../runtime/probes.ts";
import { seededRandom } from "../runtime/random.ts";

const TICKS = 300;

const NEEDS = {
  size: "a `width` and a `height` in pixels",
  draw: "`draw(state, ctx)`",
  create: "`create(seed)`, since it has `update`",
  rate: "a `rate` in ticks a second, since it has `update`",
};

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
    const lack = lackOf(game);
    if (lack) return misuse(`the default export of a \`play\` block needs ${NEEDS[lack]}`);
    const random = seededRandom(1);
    const ctx = blindContext(game);
    const state = game.create?.(1, { isTouch: false, scale: 1, ...deviceMemory([], () => {}) });
    game.draw(state, ctx);
    let masks: number[] = Array(game.players ?? 1).fill(0);
    let wasDown = false;
    const point = () => {
      const [x, y] = [Math.floor(random() * game.width), Math.floor(random() * game.height)];
      const down = random() < 0.2 ? !wasDown : wasDown;
      const pressed = down && !wasDown;
      wasDown = down;
      return { x, y, down, pressed };
    };
    for (let tick = 0; game.update && tick < TICKS; tick++) {
      masks = masks.map((mask) => (random() < 0.2 ? Math.floor(random() * 32) : mask));
      step(game, state, { masks, pointer: game.pointer ? point() : undefined });
      game.sound?.(state);
      game.draw(state, ctx);
    }
    return null;
  },
};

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
