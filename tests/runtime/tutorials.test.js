// The tutorials' outputs are Node 24's. Real Node must print them too, but for its version's known differences.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { BINARY, REPOSITORY } from "../browser/support/build.js";
import { sameText } from "./support/versions.js";

/** The lines of a diagnostic's difference that have this sign. */
const side = (rendered, sign) =>
  Array.from(rendered.matchAll(new RegExp(`^ +[${sign}] (.*)`, "gm")), ([, line]) => line).join("\n");

test("Node prints what the tutorials show", () => {
  const command = ["check", "--no-cache", "--node", "--format", "json", "tests/fixtures/tutorials"];
  const { summary, diagnostics } = JSON.parse(spawnSync(BINARY, command, { cwd: REPOSITORY }).stdout);
  assert.ok(summary.compared >= 300);
  for (const { rendered } of diagnostics) {
    const [ours, nodes] = [side(rendered, "-"), side(rendered, "+")];
    assert.ok(ours !== nodes && sameText(ours, nodes), rendered);
  }
});
