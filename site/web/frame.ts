// The sandbox of web programs, which is the same in the page and in the checker. It has three frames, one in another.
//
// 1. The fence runs no script. Its policy holds for all inside it, and so also keeps them from going to another address.
// 2. The keeper has the runtime. Its `data:` address gives it no origin, and so no way to the lesson or its storage.
// 3. The program's own frame is made anew for each load. It shares the keeper's lack of an origin, which is all that
//    `allow-same-origin` grants here. So tests live in the keeper, reach into the page, and outlast a reload.

import { make } from "../page/dom.ts";
import type { WebCommand, WebOrder, WebReport } from "./protocol.ts";

/** The bundle of `inside/main.ts`, which `bundle.mjs` puts here. */
declare const KEEPER: string;

const POLICY = `default-src blob: data:; script-src 'unsafe-inline' 'unsafe-eval' blob:;
  style-src 'unsafe-inline' blob: data:; frame-src data:; form-action 'none'`;
const HEAD = `<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${POLICY}">
<style>html,body,iframe{display:block;width:100%;height:100%;margin:0;border:0;overflow:hidden}</style>`;
const WAIT_FOR_RUNTIME = `<script>onmessage = ({ source, data, ports }) => {
  if (source === parent.parent) (onmessage = null), (self.port = ports[0]), (0, eval)(data + "\\n//# sourceURL=keeper");
}</script>`;

export class WebFrame {
  readonly element: HTMLIFrameElement;
  readonly #orders = new MessageChannel();
  #run: MessagePort | undefined;

  /** It starts once its element is in the page. Orders wait until then. */
  constructor(title: string) {
    const src = `data:text/html,${encodeURIComponent(`${HEAD}<title>-</title><body>${WAIT_FOR_RUNTIME}`)}`;
    const keeper = make("iframe", { title, src });
    keeper.sandbox.add("allow-scripts", "allow-same-origin", "allow-forms");
    this.element = make("iframe", { title, srcdoc: HEAD + keeper.outerHTML });
    const start = () => this.element.contentWindow?.[0]?.postMessage(KEEPER, "*", [this.#orders.port2]);
    this.element.addEventListener("load", start, { once: true });
  }

  /** Runs a program in the place of the last, of which nothing more is heard. */
  run(order: WebOrder, hear: (report: WebReport) => void): void {
    const { port1, port2 } = new MessageChannel();
    if (this.#run) this.#run.onmessage = null;
    this.#run = port1;
    port1.onmessage = ({ data }) => hear(data);
    this.#orders.port1.postMessage(order, [port2]);
  }

  send(command: WebCommand): void {
    this.#run?.postMessage(command);
  }
}
