// Builds sites with the real binary, and serves them.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, extname, join, resolve } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../../..", import.meta.url));
export const BINARY = resolve(process.env.TICKBOOK ?? join(REPOSITORY, "target/debug/tickbook"));
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export const scratch = mkdtempSync(join(tmpdir(), "tickbook-browser-"));

const server = createServer((request, response) => {
  const file = join(scratch, decodeURIComponent(new URL(request.url, "http://localhost").pathname));
  response.statusCode = existsSync(file) ? 200 : 404;
  response.setHeader("content-type", TYPES[extname(file)] ?? "text/plain");
  response.end(existsSync(file) ? readFileSync(file) : "");
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
const origin = `http://127.0.0.1:${server.address().port}`;

after(() => {
  server.closeAllConnections();
  server.close();
  rmSync(scratch, { recursive: true });
});

export const block = (info, body) => `\`\`\`\`${info}\n${body}\n\`\`\`\`\n\n`;

/** Builds a folder of lessons. Every site is served from a sub-path, its name. */
export function build(name, lessons) {
  const folder = join(scratch, name);
  execFileSync(BINARY, ["build", lessons, "--out", folder], { cwd: scratch, stdio: "pipe" });
  return { folder, url: `${origin}/${name}/` };
}

/** Builds lessons that are given as texts by path. The same name again is a later edition of that site. */
export function buildFrom(name, files) {
  const lessons = join(scratch, `${name}-source/lessons`);
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(lessons, path)), { recursive: true });
    writeFileSync(join(lessons, path), text);
  }
  return build(name, lessons);
}

/** What a built page tells its script, if anything. */
export function dataOf(file) {
  const data = readFileSync(file, "utf8").match(/id="page\.data">(.*?)<\/script>/s);
  return data && JSON.parse(data[1]);
}
