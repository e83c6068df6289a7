// Loads the units that `src/compile/package.rs` makes of a package's files, each when it is first needed.

import type { Module } from "../generated.ts";
import type { Global } from "./host.ts";
import { BRIDGE } from "./link.ts";

/** Starts the path of an import that leads into a package. */
export const PACKAGE = "package:";

type Exports = Record<string, unknown>;

/** A unit that has started to run. Only CommonJS has a `module`. */
interface Loaded {
  namespace?: Exports;
  module?: { exports: Exports };
}

/** Gives a unit's code, or what its `script` evaluates to, or else the exports of a module that the runtime has itself. */
export type Source = (id: string) => string | { factory: Factory } | { exports: object } | null | undefined;

/** Takes what a unit sees under the names of `SCOPE`. */
type Factory = (...scope: unknown[]) => (...args: unknown[]) => void;

/** The globals that a package sees otherwise than a program does. */
const SCOPE = "process, global, navigator, WebSocket, Buffer, exports, require, module";

export const scriptOf = (code: string) => `(function (${SCOPE}) { return ${code} })`;

const { create, defineProperty, getOwnPropertyNames, keys } = Object;

/** With `inPage`, packages see the browser's `navigator` and `WebSocket`. */
export function createPackages(global: Global, source: Source, inPage = false) {
  const { Function: NativeFunction } = global;
  const units: Record<string, Loaded> = create(null);
  // Bundlers give a package this much of `process`.
  const scope = [{ env: { NODE_ENV: "development" } }, global, ...(inPage ? [navigator, WebSocket] : [])];
  let depth = 0;

  function load(id: string): Loaded {
    const known = units[id];
    if (known) return known;
    const code = id === "empty" ? { exports: {} } : source(id);
    if (!code) throw new global.Error(`A package needs "${id}", which a page does not have`);
    const unit: Loaded = {};
    units[id] = unit;
    if (typeof code !== "string" && "exports" in code) return Object.assign(unit, { module: code });
    depth++;
    try {
      const factory: Factory =
        typeof code === "string" ? new NativeFunction(`return ${scriptOf(code)}`)() : code.factory;
      const body = factory(...scope);
      if (body.length === 1) body(toolsFor(unit));
      else {
        const exports = new global.Object() as Exports;
        unit.module = { exports };
        body.call(exports, exports, require, unit.module);
      }
      return unit;
    } catch (error) {
      delete units[id];
      throw error;
    } finally {
      depth--;
    }
  }

  function require(id: string): unknown {
    const { module, namespace } = load(id);
    return module ? module.exports : namespace;
  }

  /** As in Node, the default export of CommonJS is all of its exports. */
  function namespaceOf(id: string): Exports {
    const unit = load(id);
    if (unit.namespace) return unit.namespace;
    const [namespace, exports] = [create(null), () => unit.module?.exports as Exports];
    define(namespace, "default", exports);
    for (const name of getOwnPropertyNames(Object(exports()))) define(namespace, name, () => exports()[name]);
    unit.namespace = namespace;
    return namespace;
  }

  function toolsFor(unit: Loaded) {
    const namespace: Exports = create(null);
    unit.namespace = namespace;
    return {
      meta: {},
      import: namespaceOf,
      export(getters: Record<string, () => unknown>) {
        for (const name of keys(getters)) define(namespace, name, getters[name] as () => unknown);
      },
      /** Exports another unit's names, and loads it only when one is read. Without the list, that is at once. */
      forward(id: string, pairs: [name: string, taken: string | null][] | null) {
        const all = () =>
          keys(namespaceOf(id)).flatMap((name) => (name === "default" ? [] : [[name, name] as const]));
        for (const [name, taken] of pairs ?? all())
          define(namespace, name, () => (taken === null ? namespaceOf(id) : namespaceOf(id)[taken]));
      },
    };
  }

  function namesIn(id: string): string[] {
    try {
      return keys(namespaceOf(id));
    } catch {
      // It fails again when the module runs, where the error belongs.
      return [];
    }
  }

  return {
    isLoading: () => depth > 0,
    /** What a facade calls. */
    take(id: string, name?: string): unknown {
      const namespace = namespaceOf(id);
      if (name === undefined || name in namespace) return name && namespace[name];
      throw new global.SyntaxError(`${id} has no export named "${name}"`);
    },
    /** The module at a package's path. It has only the exports that these modules import, so no others are loaded. */
    facade(path: string, modules: Module[]): string {
      const id = path.slice(PACKAGE.length);
      const imports = modules.flatMap((module) => module.imports).filter((place) => place.path === path);
      const names = new Set(imports.flatMap(({ names }) => names ?? namesIn(id)));
      const take = (...args: string[]) => `${BRIDGE}.take(${JSON.stringify([id, ...args]).slice(1, -1)})`;
      const line = (name: string, index: number) =>
        `const e${index} = ${take(name)}; export { e${index} as ${name} };`;
      return `${take()};${[...names]
        .filter((name) => /^[$\w]+$/.test(name) && !/^\d/.test(name))
        .map(line)
        .join("")}`;
    },
  };
}

export type Packages = ReturnType<typeof createPackages>;

/** The paths of the packages that these modules import. */
export function packagesIn(modules: Pick<Module, "imports">[]): Set<string> {
  return new Set(
    modules
      .flatMap(({ imports }) => imports.map(({ path }) => path))
      .filter((path) => path.startsWith(PACKAGE)),
  );
}

/** The first of two exports with one name stands, as a module's own does over that of an `export *`. */
function define(namespace: Exports, name: string, get: () => unknown): void {
  if (!(name in namespace)) defineProperty(namespace, name, { get, enumerable: true });
}
