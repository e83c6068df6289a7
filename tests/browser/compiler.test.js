// The page compiles a learner's edit by itself. On the author's code it must make the artifact that the checker ran.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { load } from "../runtime/support/runtime.js";
import { build, dataOf, REPOSITORY } from "./support/build.js";
import { buildComments } from "./support/comments.js";

const { compile } = await load("../page/compile/index.ts");
const { artifactOf, earlierOf, filesOf } = await load("../page/data.ts");

function* versionsIn({ folder }) {
  for (const name of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".html"))) {
    const page = dataOf(join(folder, name));
    for (const version of page?.blocks
      ?.filter(({ kind }) => kind !== "still")
      .flatMap((block) => block.versions) ?? [])
      yield { name, page, version };
  }
}

/** The two compilers lay TypeScript out differently, so `engines.test.js` compares that by running it. */
const hasTypescript = ({ modules }) => modules.some(({ lines }) => lines);

/** The scripts in a page's HTML are found by the browser's parser, so `engines/web.js` runs those. */
const hasMarkup = ({ page }) => !!page;

const SITES = {
  "our courses": [200, () => build("lessons", join(REPOSITORY, "lessons"))],
  "the tutorials": [200, () => build("tutorials", join(REPOSITORY, "tests/fixtures/tutorials"))],
  "the example": [6, () => build("example", join(REPOSITORY, "examples/larder/lessons"))],
  "the labelled comments": [300, () => buildComments("comments")],
};

for (const [title, [least, make]] of Object.entries(SITES)) {
  test(`both compilers make the same artifacts of ${title}`, async () => {
    const versions = [...versionsIn(make())].filter(
      ({ version }) => !hasTypescript(version) && !hasMarkup(version),
    );
    assert.ok(versions.length > least);
    for (const { name, page, version } of versions) {
      const chain = [...earlierOf(page, version).map((index) => page.blocks[index].versions[0]), version];
      const sources = chain.map((version) => ({ version, files: filesOf(page, version) }));
      const compiled = await compile(page, sources, { afresh: true });
      // A lesson about a syntax error has nothing to compile.
      if ("kind" in compiled) assert.ok(version.throws, `${name}: ${compiled.detail}`);
      else assert.deepEqual(compiled.artifact, artifactOf(page, version), name);
    }
  });
}
