// The keeper's script: it takes orders, and runs each as a session.

import type { WebCommand, WebOrder } from "../protocol.ts";
import { Session } from "./session.ts";
import { createStores } from "./storage.ts";

/** `frame.ts` leaves this here. */
declare const port: MessagePort;

const units: WebOrder["units"] = {};
let stores = createStores();
let session: Session | undefined;

port.onmessage = ({ data: order, ports: [reports] }: MessageEvent<WebOrder>) => {
  if (!reports) return;
  session?.close();
  if (!order.keepsStorage) stores = createStores();
  const own = new Session({ ...order, units: Object.assign(units, order.units) }, stores, (report) =>
    reports.postMessage(report),
  );
  session = own;
  reports.onmessage = ({ data }: MessageEvent<WebCommand>) => (data === "stop" ? own.close() : own.reload());
  // Otherwise a fault of our own would look like a page that hangs.
  own.run().catch((error) => {
    const failure = {
      kind: "misuse",
      text: `${error}`,
      detail: `the page could not be run: ${error}`,
      frames: [],
    };
    reports.postMessage({ parts: [{ output: "", failure }] });
  });
};

// The policy has stopped the program's frame from going to another address.
document.addEventListener("securitypolicyviolation", ({ effectiveDirective, blockedURI }) => {
  if (effectiveDirective === "frame-src") session?.left(blockedURI);
});
