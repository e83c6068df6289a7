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

await Promise.all([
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
