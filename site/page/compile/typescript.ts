// TypeScript to JavaScript, by TypeScript's own compiler. It is large, so it is a part of its own.

import { decode } from "@jridgewell/sourcemap-codec";
import ts from "typescript-6";
import type { Strip } from "./index.ts";

const compilerOptions = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.ESNext,
  newLine: ts.NewLineKind.LineFeed,
  alwaysStrict: true,
  sourceMap: true,
};

export const strip: Strip = (code) => {
  const { outputText, sourceMapText, diagnostics } = ts.transpileModule(code, {
    compilerOptions,
    reportDiagnostics: true,
  });
  const [error] = diagnostics ?? [];
  if (error) {
    const before = code.slice(0, Math.min(error.start ?? 0, code.trimEnd().length));
    return [ts.flattenDiagnosticMessageText(error.messageText, "\n"), before.split("\n").length];
  }
  let line = 0;
  const lines = decode(JSON.parse(sourceMapText ?? "").mappings).map(([first]) => {
    line = first?.[2] ?? line;
    return line + 1;
  });
  return { code: outputText.replace(/\/\/# sourceMappingURL=.*$/, ""), lines };
};
