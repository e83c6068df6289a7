/** `console.table`. */

import type { Host } from "../host.ts";
import { newView, show } from "./inspect.ts";
import { peek } from "./iterators.ts";
import { type Bag, contentsOf, hasOwn, isObject, kindOf, typedName } from "./kind.ts";
import { widthOf } from "./text.ts";
import { DEFAULTS } from "./view.ts";

/** A heading, then a cell for each row. It has holes where a row lacks the property. */
type Column = string[];

/** An object's rows in a box, with only the chosen properties if there is a choice. */
export function table(data: Bag, chosen: string[] | undefined, host: Host): string {
  const columns = collectionColumns(data, host) ?? propertyColumns(data, chosen, host);
  const widths = columns.map((column) =>
    column.reduce((most, cell) => Math.max(most, widthOf(cell, host)), 0),
  );
  const rule = (joints: string) =>
    joints[0] + widths.map((width) => "─".repeat(width + 2)).join(joints[1]) + joints[2];
  const rows = (columns[0] as Column).map((_, row) => {
    const cells = widths.map((width, index) => {
      const cell = columns[index]?.[row] ?? "";
      return cell + " ".repeat(width - widthOf(cell, host));
    });
    return `│ ${cells.join(" │ ")} │`;
  });
  return [rule("┌┬┐"), rows[0], rule("├┼┤"), ...rows.slice(1), rule("└┴┘")].join("\n");
}

/** The columns of a Map, a Set or one of their iterators. */
function collectionColumns(data: Bag, host: Host): Column[] | undefined {
  const kind = host.proxyTarget?.(data) ? "Object" : kindOf(data);
  let items: unknown[];
  let keyed = kind === "Map";
  if (kind === "Map" || kind === "Set") {
    items = Array.from(contentsOf(kind, data));
  } else if (kind === "Map Iterator" || kind === "Set Iterator") {
    const left = peek(data);
    if (!left) host.doubt("the contents of an iterator");
    keyed = kind === "Map Iterator" && !!left?.entries;
    items = (left?.entries && !keyed ? left.items.flat() : left?.items) ?? [];
  } else {
    return undefined;
  }
  const column = (heading: string, pick: (item: unknown[], index: number) => unknown) => [
    heading,
    ...items.map((item, index) => cellText(pick(item as unknown[], index), host)),
  ];
  const indices = column("(iteration index)", (_, index) => index);
  if (!keyed) return [indices, column("Values", (item) => item)];
  return [indices, column("Key", (item) => item[0]), column("Values", (item) => item[1])];
}

function propertyColumns(data: Bag, chosen: string[] | undefined, host: Host): Column[] {
  const indices = ["(index)", ...Object.keys(data)];
  // An object, not a Map: columns with whole numbers for names come first.
  const named: Record<string, Column> = Object.create(null);
  const values = ["Values"];
  for (let row = 1; row < indices.length; row++) {
    const item = data[indices[row] as string] as Bag;
    const primitive = Object(item) !== item;
    if (primitive && !chosen) {
      values[row] = cellText(item, host);
      continue;
    }
    for (const key of chosen ?? Object.keys(item)) {
      const column = named[key] ?? [String(key)];
      named[key] = column;
      if (!primitive && hasOwn(item, key)) column[row] = cellText(item[key], host);
    }
  }
  return [indices, ...Object.values(named), ...(values.length > 1 ? [values] : [])];
}

function cellText(value: unknown, host: Host): string {
  const large =
    isObject(value) && !Array.isArray(value) && !typedName(value) && Object.keys(value).length > 2;
  const view = newView(host, {
    ...DEFAULTS,
    depth: large ? -1 : 0,
    maxArrayLength: 3,
    breakLength: Infinity,
  });
  const text = show(view, value, 0);
  if (view.stacks) host.doubt("an error in a table");
  return text;
}
