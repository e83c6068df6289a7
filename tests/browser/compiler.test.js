// The page compiles a learner's edit by itself. On the author's code it must make the artifact that the checker ran.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { load } from "../runtime/support/runtime.js";
import { build, REPOSITORY } from "./support/build.js";

const { compile } = await load("../page/program/compiler.ts");
const { artifactOf, filesOf } = await load("../page/data.ts");

function* versionsIn({ folder }) {
  for (const name of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".html"))) {
    const data = readFileSync(join(folder, name), "utf8").match(/id="page\.data">(.*?)<\/script>/s);
    const page = data && JSON.parse(data[1]);
    for (const version of page?.blocks?.flatMap((block) => block.versions) ?? [])
      yield { name, page, version };
  }
}

for (const lessons of ["lessons", "tests/fixtures/tutorials"]) {
  test(`both compilers make the same artifacts of ${lessons}`, () => {
    const versions = [...versionsIn(build(lessons.replaceAll("/", "-"), join(REPOSITORY, lessons)))];
    assert.ok(versions.length > 200);
    for (const { name, page, version } of versions) {
      const compiled = compile(filesOf(page, version), version);
      // A lesson about a syntax error has nothing to compile.
      if ("kind" in compiled) assert.ok(version.throws, `${name}: ${compiled.detail}`);
      else assert.deepEqual(compiled, artifactOf(page, version), name);
    }
  });
}
