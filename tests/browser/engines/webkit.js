// WebKitGTK, which has Safari's engine, driven by plain WebDriver on a virtual screen.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { createServer } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { findProgram } from "../support/path.js";

export async function startWebKit(env, patience) {
  const port = await freePort();
  const command = ["-a", findProgram("WEBKIT_DRIVER", ["WebKitWebDriver"]), `--port=${port}`];
  // In a process group of their own, the screen, the driver and the browser can be ended together.
  const driver = spawn(findProgram("XVFB_RUN", ["xvfb-run"]), command, {
    env,
    detached: true,
    stdio: "ignore",
  });
  await once(driver, "spawn");
  const isRunning = () => driver.exitCode === null && driver.signalCode === null;
  const end = () => isRunning() && process.kill(-driver.pid);
  driver.unref();
  process.once("exit", end);
  process.once("SIGINT", () => process.exit(130));

  const send = (method, path, body) => ask(`http://127.0.0.1:${port}${path}`, method, body);
  while (!(await send("GET", "/status").catch(() => false))) {
    if (!isRunning()) throw new Error(`\`xvfb-run ${command.join(" ")}\` ended before it answered`);
    await setTimeout(100);
  }
  const timeouts = { script: patience, pageLoad: patience };
  const { sessionId } = await send("POST", "/session", { capabilities: { alwaysMatch: { timeouts } } });
  const session = `/session/${sessionId}`;
  const evaluate = (script) =>
    send("POST", `${session}/execute/sync`, { script: `return ${script}`, args: [] });
  return {
    evaluate,
    async visit(url, script) {
      await send("POST", `${session}/url`, { url });
      return evaluate(script);
    },
    close: () => send("DELETE", session).finally(end),
  };
}

/** One WebDriver command. `fetch` would give up on a script that takes five minutes. */
async function ask(url, method, body) {
  const [response] = await once(request(url, { method, agent: false }).end(JSON.stringify(body)), "response");
  const { value } = await json(response);
  if (response.statusCode !== 200) throw new Error(`WebKit: ${value.error}: ${value.message}`);
  return value;
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
