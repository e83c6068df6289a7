// Bundles the folder given first, site/, into the one given second. `build.rs` runs a copy of this file beside the
// packages that it installed, and embeds the result in the binary.

import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const [site, outdir] = process.argv.slice(2);
const common = {
  absWorkingDir: site,
  outdir,
  bundle: true,
  minify: true,
  target: "es2022",
  logLevel: "warning",
  nodePaths: [fileURLToPath(new URL("node_modules", import.meta.url))],
};

/** The parts of a page that load when they are needed: see `page/lazy.ts`. */
const PARTS = {
  answers: "program/answers.ts",
  compiler: "compile/index.ts",
  difference: "program/difference.ts",
  editor: "program/editor.ts",
  figures: "figures/index.ts",
  marking: "program/marking.ts",
  moves: "storage/moves.ts",
  markup: "web/editor.ts",
  player: "stage/player.ts",
  puzzles: "program/puzzles.ts",
  replay: "stage/replay.ts",
  room: "stage/room/room.ts",
  search: "search/index.ts",
  transfer: "storage/transfer.ts",
};

/** Puts a part's styles above the page's and below a theme's. */
const LAYERED = { banner: { css: "@layer tickbook,parts;@layer parts{" }, footer: { css: "}" } };

/** What a site publishes, in `page/`. */
async function buildPage() {
  const page = { ...common, outdir: `${outdir}/page`, target: ["chrome123", "firefox125", "safari17.5"] };
  const part = (name, file, define = {}) =>
    build({
      ...page,
      // CodeMirror's own rules are in no layer, so those that adjust them cannot be.
      ...(file.endsWith("editor.ts") ? {} : LAYERED),
      entryPoints: { [name]: `page/${file}` },
      globalName: `tickbook.${name}`,
      define,
    });
  const asString = async (file, options) =>
    JSON.stringify(
      (await build({ ...page, ...options, entryPoints: [file], write: false })).outputFiles[0].text,
    );
  // A sandboxed frame can fetch nothing, so a worker travels as a string. Only the grader's carries `assert`.
  const worker = (file, define = {}) => asString(file, { define });
  const runner = async (name, GRADES) =>
    part(name, "sandbox/runner.ts", { WORKER: await worker("page/sandbox/plain.ts", { GRADES }) });
  // Its classes print under their names.
  const KEEPER = await asString("web/inside/main.ts", { keepNames: true });
  const PACKAGES = await asString("page/portable/packages.ts");
  const entryPoints = [
    { in: "page/main.ts", out: "page" },
    { in: "page/styles/page.css", out: "page" },
    { in: "page/course.ts", out: "index" },
    { in: "page/styles/index.css", out: "index" },
  ];
  await Promise.all([
    build({ ...page, entryPoints }),
    part("web", "web/card.ts", { KEEPER }),
    part("standalone", "web/download.ts", {
      PACKAGES,
      FILES: await asString("page/portable/files.ts"),
      STORAGE: await asString("page/portable/storage.ts"),
    }),
    build({
      ...common,
      entryPoints: { browser: "engines/browser/main.ts", widget: "engines/browser/widget.ts" },
      define: { KEEPER },
    }),
    runner("runner", "false"),
    runner("grader", "true"),
    part("stepper", "stepper/index.ts", {
      WORKER: await worker("page/stepper/worker.ts", { GRADES: "true" }),
    }),
    part("contest", "../contest/index.ts", {
      WORKER: await worker("contest/worker.ts"),
      BOTS: exampleBots(),
    }),
    part("game", "game/index.ts", {
      WORKER: await worker("page/game/worker.ts"),
      PACKAGES,
      PAGE: JSON.stringify(readFileSync(join(site, "page/game/standalone.html"), "utf8")),
    }),
    // The learner gets these scripts as files, so they stay readable.
    part("download", "program/download.ts", {
      SEED_SCRIPT: await asString("page/program/seed.ts", { minify: false, target: "es2022" }),
      PAGE_SCRIPT: await asString("page/program/surroundings.ts", { minify: false, target: "es2022" }),
    }),
    unlessKept("typescript", "compile/typescript.ts", part),
    ...Object.entries(PARTS).map((entry) => part(...entry)),
  ]);
}

/** Bundles a part that is one file and a large package. That is slow, so it is kept until either changes. */
async function unlessKept(name, file, part) {
  const hash = createHash("sha1").update(
    readFileSync(join(site, "page", file)) + readFileSync(fileURLToPath(import.meta.url)),
  );
  const [kept, built] = [
    join(common.nodePaths[0], `.${name}-${hash.digest("hex")}.js`),
    `${outdir}/page/${name}.js`,
  ];
  if (existsSync(kept)) return cpSync(kept, built);
  await part(name, file);
  cpSync(built, kept);
}

/** The code of the bots that every arena offers, by name, as JSON. */
function exampleBots() {
  const folder = join(site, "contest/bots");
  const files = readdirSync(folder).filter((file) => file.endsWith(".js"));
  const bot = (file) => [basename(file, ".js"), readFileSync(join(folder, file), "utf8")];
  return JSON.stringify(Object.fromEntries(files.sort().map(bot)));
}

await Promise.all([
  buildPage(),
  // Not renamed, so that the runtime's own classes and functions print under their names.
  build({
    ...common,
    entryPoints: ["engines/boa.ts", "engines/quickjs.ts"],
    // esbuild's own wrapper stands in parentheses, and boa copies the syntax tree of all that does.
    format: "cjs",
    banner: { js: "var runtime=function(module){" },
    footer: { js: "return module.exports}({})" },
    minifyIdentifiers: false,
    minify: false,
    minifySyntax: true,
    minifyWhitespace: true,
  }),
  build({ ...common, entryPoints: ["live.ts"] }),
  build({ ...common, entryPoints: { bot: "contest/embedded.ts" }, globalName: "bot" }),
  build({ ...common, entryPoints: { "contest-pages": "contest/pages/index.ts" } }),
  build({ ...common, entryPoints: { node: "engines/node/main.ts" }, platform: "node", minify: false }),
]);
