// A relay, and a slow and unreliable way to it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { BINARY } from "./build.js";

/** Runs `tickbook relay` until the test ends, and gives its port. */
export async function startRelay(t, ...args) {
  const relay = spawn(BINARY, ["relay", "--port", "0", ...args]);
  const ended = once(relay, "exit");
  const stop = () => {
    relay.kill();
    return ended;
  };
  t.after(stop);
  return { port: Number(/:(\d+)\//.exec(await once(relay.stdout, "data"))[1]), stop };
}

/** Passes connections on to a port of this machine, and holds up every byte for `delay` ms in each direction. */
export async function startProxy(t, port, delay) {
  const sockets = new Set();
  const silenced = new Set();
  let isDown = false;
  const forward = (from, to) => {
    const later = (action) => silenced.has(from) || setTimeout(action, delay);
    sockets.add(from.setNoDelay());
    from.on("data", (bytes) => later(() => to.write(bytes)));
    from.on("close", () => later(() => to.end()));
    from.on("error", () => {});
  };
  const server = createServer((client) => {
    if (isDown) return client.destroy();
    const target = connect(port, "127.0.0.1");
    forward(client, target);
    forward(target, client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const cut = () => {
    isDown = true;
    for (const socket of sockets) socket.destroy();
  };
  t.after(() => {
    cut();
    server.close();
  });
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    /** Breaks every connection and refuses new ones, as when a phone sleeps. */
    cut,
    restore() {
      isDown = false;
    },
    /** Leaves the connections open and passes nothing more on them, as when a phone changes network. */
    silence() {
      for (const socket of sockets) silenced.add(socket);
    },
  };
}
