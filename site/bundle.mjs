// Bundles site/ into the folder given as the argument. `build.rs` runs a copy of this file beside the packages
// that it installed, and embeds the result in the binary.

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
  download: "program/download.ts",
  editor: "program/editor.ts",
  player: "stage/player.ts",
  puzzles: "program/puzzles.ts",
  replay: "stage/replay.ts",

  search: "search.ts",
  transfer: "storage/transfer.ts",
};

/** What a site publishes, in `page/`. */
async function buildPage() {
  const page = { ...common, outdir: `${outdir}/page`, target: ["chrome123", "firefox120", "safari17.5"] };
  const part = (name, file, define = {}) =>
    build({ ...page, entryPoints: { [name]: `page/${file}` }, globalName: `tickbook.${name}`, define });
  // A sandboxed frame can fetch nothing, so a worker travels as a string. Only the grader's carries `assert`.
  const runner = async (name, GRADES) => {
    const entryPoints = ["page/sandbox/worker.ts"];
    const { outputFiles } = await build({ ...page, entryPoints, define: { GRADES }, write: false });
    await part(name, "sandbox/runner.ts", { WORKER: JSON.stringify(outputFiles[0].text) });
  };
  const entryPoints = ["page/main.ts", "page/styles/page.css"].map((file) => ({ in: file, out: "page" }));
  await Promise.all([
    build({ ...page, entryPoints }),
    runner("runner", "false"),
    runner("grader", "true"),
    ...Object.entries(PARTS).map((entry) => part(...entry)),
  ]);
}

await Promise.all([
  buildPage(),
  // Not renamed, so that the runtime's own classes and functions print under their names.
  build({
    ...common,
    entryPoints: ["engines/embedded.ts"],
    globalName: "runtime",
    minifyIdentifiers: false,
    minify: false,
    minifySyntax: true,
    minifyWhitespace: true,
  }),
  build({ ...common, entryPoints: ["live.ts"] }),
  build({ ...common, entryPoints: { bot: "contest/embedded.ts" }, globalName: "bot" }),
  build({ ...common, entryPoints: ["engines/node.ts"], platform: "node", minify: false }),
]);
