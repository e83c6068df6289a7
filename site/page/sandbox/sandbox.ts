// Workers for code that is not trusted. They live in a frame that has no origin, and so no way to the page or
// its storage, under a policy that allows no request.

import { make } from "../dom.ts";

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:; worker-src blob:";

/** The frame's whole script. It is sent as text, so it can use nothing around it. */
function keeper(): void {
  const stoppers = new Map<number, () => void>();
  addEventListener("message", ({ source, data: [id, code], ports }) => {
    if (source !== parent) return;
    stoppers.get(id)?.();
    stoppers.delete(id);
    if (!code) return;
    const url = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    const worker = new Worker(url);
    worker.postMessage(null, [...ports]);
    stoppers.set(id, () => {
      worker.terminate();
      // Not sooner: in WebKit, a worker whose own URL is revoked can load no other blob.
      URL.revokeObjectURL(url);
    });
  });
}

/** A running worker. */
export interface Confined {
  port: MessagePort;
  stop(): void;
}

export class Sandbox {
  readonly #frame = make("iframe", { hidden: true });
  readonly #loaded: Promise<unknown>;
  #count = 0;

  /** The frame takes far longer to start than a worker, so make it early. */
  constructor() {
    this.#frame.sandbox.add("allow-scripts");
    this.#frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>(${keeper})()</script>`;
    this.#loaded = new Promise((resolve) => this.#frame.addEventListener("load", resolve));
    document.body.append(this.#frame);
  }

  /** Starts `code` as a classic worker. Its first message carries the other end of `port`. */
  spawn(code: string): Confined {
    const id = this.#count++;
    const { port1, port2 } = new MessageChannel();
    const send = (message: unknown[], ports: MessagePort[]) =>
      this.#loaded.then(() => this.#frame.contentWindow?.postMessage(message, "*", ports));
    send([id, code], [port2]);
    const stop = () => {
      port1.onmessage = null;
      port1.close();
      send([id], []);
    };
    return { port: port1, stop };
  }

  /** Ends every worker in it. */
  close(): void {
    this.#frame.remove();
  }
}
