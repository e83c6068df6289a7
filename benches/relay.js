// 100 rooms of five on one relay, against the same messages on direct sockets: `node benches/relay.js`.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket, WebSocketServer } from "ws";
import { SCRATCH, serve, TICKBOOK } from "./measure.js";

const [ROOMS, GUESTS] = [100, 4];
const SECONDS = Number(process.env.DURATION ?? 10);
const [TARGET_MS, TARGET_MB] = [10, 100];
/** Each game's ticks a second, and about the bytes in a packet of its host and of a guest. */
const GAMES = { "Snake VS": [30, 190, 110], Survivors: [60, 420, 150] };

async function connect(port) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}`, { skipUTF8Validation: true });
  await once(socket, "open");
  return socket;
}

/** A room on a relay. Each member is a list of routes: the socket and the ID by which it reaches another. */
async function relayedRoom(port) {
  const enter = async (request) => {
    const socket = await connect(port);
    socket.send(JSON.stringify({ game: "bench", name: "", ...request }));
    return { socket, ...JSON.parse(await once(socket, "message").then(([frame]) => frame)) };
  };
  const host = await enter({ type: "open" });
  const guests = [];
  while (guests.length < GUESTS) guests.push(await enter({ type: "join", code: host.code }));
  return [guests.map(({ id }) => [host.socket, id]), ...guests.map(({ socket }) => [[socket, 0]])];
}

/** The same, with a socket from each guest straight to its host. */
async function directRoom(server) {
  const pairs = [];
  while (pairs.length < GUESTS) {
    const [[near], far] = await Promise.all([once(server, "connection"), connect(server.address().port)]);
    pairs.push([near, far]);
  }
  return [pairs.map(([near]) => [near, 1]), ...pairs.map(([, far]) => [[far, 0]])];
}

/** Plays in every room at once, and gives the median and the 99th percentile of the time that a message takes. */
async function play(makeRoom, [rate, hostBytes, guestBytes]) {
  const members = [];
  for (let room = 0; room < ROOMS; room++) members.push(...(await makeRoom()));
  const sockets = new Set(members.flat().map(([socket]) => socket));
  const times = [];
  const note = (frame) =>
    frame[0] !== 123 && times.push(performance.now() - Number(frame.latin1Slice(2, 14)));
  for (const socket of sockets) socket.on("message", note);

  // The members' ticks are spread evenly, as those of separate devices are.
  let sent = 0;
  const started = performance.now();
  for (let turn = 0; turn < SECONDS * rate * members.length; await sleep(1)) {
    const due = Math.min((performance.now() - started) / 1000, SECONDS) * rate * members.length;
    for (; turn < due; turn++) {
      const routes = members[turn % members.length];
      for (const [socket, id] of routes) {
        socket.send(
          `${id} ${performance.now().toFixed(3)}`.padEnd(routes.length > 1 ? hostBytes : guestBytes),
        );
        sent++;
      }
    }
  }
  for (const deadline = performance.now() + 5000; times.length < sent; await sleep(10)) {
    if (performance.now() > deadline)
      throw new Error(`${sent - times.length} of ${sent} messages did not arrive`);
  }
  for (const socket of sockets) socket.terminate();
  // The first second warms this script up.
  const sorted = Float64Array.from(times.slice(sent / SECONDS)).sort();
  return { median: sorted[sorted.length >> 1], p99: sorted[Math.floor(sorted.length * 0.99)], sent };
}

for (const [name, game] of Object.entries(GAMES)) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0, skipUTF8Validation: true });
  await once(server, "listening");
  const direct = await play(() => directRoom(server), game);
  server.close();

  const relay = await serve(SCRATCH, TICKBOOK, "relay");
  await relay.until("/", "relay");
  const relayed = await play(() => relayedRoom(relay.port), game);
  const usage = execFileSync("ps", ["-o", "%cpu=,rss=", "-p", relay.child.pid], { encoding: "utf8" });
  const [cpu, kilobytes] = usage.trim().split(/\s+/);
  relay.child.kill();

  const ms = (key) => `${relayed[key].toFixed(2)} ms against ${direct[key].toFixed(2)} ms direct`;
  console.log(`At the rate of ${name}, ${Math.round(relayed.sent / SECONDS)} messages a second:`);
  console.log(`  median ${ms("median")}; 99th percentile ${ms("p99")}`);
  console.log(`  added there: ${(relayed.p99 - direct.p99).toFixed(2)} ms (target: ${TARGET_MS} ms)`);
  console.log(`  ${cpu}% of one core, ${Math.round(kilobytes / 1024)} MB (target: ${TARGET_MB} MB)`);
}
