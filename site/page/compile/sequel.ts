// A program that goes on from another runs inside a function, where `import` and `export` cannot be declared.

import type { AnyNode, ImportDeclaration } from "acorn";
import type { Rewrite } from "../../generated.ts";
import { splice } from "../../runtime/link.ts";
import { parseCode } from "./tree.ts";

/** The module's code with `import()` for its imports, and without its exports. Every line keeps its number. */
export function withoutDeclarations(code: string): string {
  const change = (node: AnyNode): Rewrite[] => {
    const { start, end } = node;
    if (node.type === "ImportDeclaration") return [{ start, end, text: asCalls(node, code) }];
    if (!node.type.startsWith("Export")) return [];
    const inner = "declaration" in node ? node.declaration : undefined;
    if (!inner) return [{ start, end, text: ";" }];
    if (node.type === "ExportNamedDeclaration") return [{ start, end: inner.start, text: ";" }];
    const isNamed = inner.type.endsWith("Declaration") && "id" in inner && inner.id;
    return [
      { start, end: inner.start, text: isNamed ? ";" : ";0," },
      { start: inner.end, end, text: ";" },
    ];
  };
  return splice(code, parseCode(code).program.body.flatMap(change));
}

function asCalls({ source, specifiers }: ImportDeclaration, code: string): string {
  const text = ({ start, end }: AnyNode) => code.slice(start, end);
  const call = `await import(${text(source)});`;
  const whole = specifiers.find(({ type }) => type === "ImportNamespaceSpecifier");
  const fields = specifiers
    .filter((specifier) => specifier !== whole)
    .map(
      (specifier) =>
        `${"imported" in specifier ? text(specifier.imported) : "default"}: ${specifier.local.name}`,
    );
  const named = !whole || fields.length > 0 ? `const { ${fields.join(", ")} } = ${call}` : "";
  return (whole ? `const ${whole.local.name} = ${call}` : "") + named;
}
