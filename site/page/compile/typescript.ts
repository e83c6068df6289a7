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
    const { code: id, start = 0, length = 0, messageText } = error;
    return { id, start, end: start + length, message: ts.flattenDiagnosticMessageText(messageText, "\n") };
  }
  let line = 0;
  const lines = decode(JSON.parse(sourceMapText ?? "").mappings).map(([first]) => {
    line = first?.[2] ?? line;
    return line + 1;
  });
  return { code: outputText.replace(/\/\/# sourceMappingURL=.*$/, ""), lines };
};
