import { find, make, say } from "../dom.ts";

/** How much of a long output is drawn. Laying out more would stall the page. */
const MAX_LINES = 2000;
const MAX_LENGTH = 100_000;

/** Where a program's output streams in. */
export class Terminal {
  text = "";
  readonly #hint: HTMLElement;
  readonly #output: HTMLElement;
  /** Output up to this length is always drawn whole. */
  #whole = 0;
  #frame = 0;
  /** A web page goes on printing after it. */
  #error = "";

  constructor(card: HTMLElement) {
    this.#hint = find(".hint", card);
    this.#output = find(".output", card);
  }

  /** Back to "Press Run". */
  clear(): void {
    this.begin("");
    this.#hint.hidden = false;
    this.#output.hidden = true;
  }

  begin(expected: string): void {
    this.text = "";
    this.#whole = expected.length * 2;
    this.#hint.hidden = true;
    this.#output.hidden = false;
    this.end("");
  }

  print(text: string): void {
    this.text += text;
    this.#frame ||= requestAnimationFrame(() => this.end());
  }

  /** Draws all that was printed, and after it an uncaught error. */
  end(error = this.#error): void {
    this.#error = error;
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    // A carriage return ends a line in the verified output, and a browser would draw nothing for it.
    const text = this.text.replace(/\r\n?/g, "\n");
    const shown =
      text.length > this.#whole ? text.slice(-MAX_LENGTH).split("\n").slice(-MAX_LINES).join("\n") : text;
    const isCut = shown.length < text.length;
    this.#output.replaceChildren(
      isCut ? make("i", {}, `${say("output_cut")}\n`) : "",
      error ? shown : shown.replace(/\n$/, ""),
    );
    if (error) this.#output.append(make("span", { className: "uncaught" }, error.slice(0, MAX_LENGTH)));
    if (isCut || error) this.#output.scrollTop = this.#output.scrollHeight;
  }
}
