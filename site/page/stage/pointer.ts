import type { Pointer } from "../../runtime/game.ts";

/** Follows the mouse, pen or first finger on a canvas. A click that is over before the next tick still counts. */
export class PointerReader {
  #x: number;
  #y: number;
  #isDown = false;
  /** Where it went down, if it has since the last tick. */
  #press: { x: number; y: number } | undefined;

  constructor(readonly canvas: HTMLCanvasElement) {
    [this.#x, this.#y] = [canvas.width >> 1, canvas.height >> 1];
    canvas.style.touchAction = "none";
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerdown = (event) => {
      if (!event.isPrimary || event.button !== 0) return;
      this.#move(event);
      this.#isDown = true;
      this.#press = { x: this.#x, y: this.#y };
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onlostpointercapture = ({ isPrimary }) => {
      this.#isDown &&= !isPrimary;
    };
  }

  read(): Pointer {
    const press = this.#press;
    this.#press = undefined;
    return { x: this.#x, y: this.#y, ...press, down: this.#isDown || !!press, pressed: !!press };
  }

  release(): void {
    [this.#isDown, this.#press] = [false, undefined];
  }

  #move({ isPrimary, clientX, clientY }: PointerEvent): void {
    if (!isPrimary) return;
    const box = this.canvas.getBoundingClientRect();
    const pixel = (share: number, size: number) => Math.max(0, Math.min(Math.floor(share * size), size - 1));
    this.#x = pixel((clientX - box.left) / box.width, this.canvas.width);
    this.#y = pixel((clientY - box.top) / box.height, this.canvas.height);
  }
}
