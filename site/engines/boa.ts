// The entry point for boa: see `src/script/boa.rs`.

export { wrapScript } from "../runtime/wrap.ts";
export { start } from "./embedded.ts";
