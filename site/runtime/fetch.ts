// `fetch`, for the course's own files. The artifact carries those that the program names.

import type { DataFiles } from "../generated.ts";
import type { Global } from "./host.ts";
import { resolve } from "./link.ts";

/** How long an answer takes, on the program's clock. */
const LATENCY_MS = 10;

/** What the run does about a request for anything else, and about a response that is printed. */
export interface Rules {
  refuse(problem: string): never;
  printed(): void;
}

export function createFetch(global: Global, data: DataFiles | null, rules: Rules) {
  const { Promise: NativePromise, JSON: NativeJson } = global;

  function respond(address: string, text: string | null) {
    const type = /\.json$/i.test(address) ? "application/json" : "text/plain";
    const read = <T>(work: () => T) =>
      new NativePromise<T>((done) => {
        if (response.bodyUsed) throw new global.Error("The body of this response has been read already");
        response.bodyUsed = true;
        done(work());
      });
    const missing = () => {
      throw new global.SyntaxError(`The course has no file ${address}, and its answer of 404 is not JSON`);
    };
    const response = {
      ok: text !== null,
      status: text === null ? 404 : 200,
      statusText: text === null ? "Not Found" : "OK",
      bodyUsed: false,
      headers: { get: (name: string) => (/^content-type$/i.test(name) && text !== null ? type : null) },
      text: () => read(() => text ?? ""),
      json: () => read(() => (text === null ? missing() : NativeJson.parse(text))),
      clone: (): object => respond(address, text),
      [Symbol.for("nodejs.util.inspect.custom")]() {
        rules.printed();
        return `Response { status: ${response.status} }`;
      },
    };
    return response;
  }

  return function fetch(url: unknown, options?: { method?: string }) {
    const address = `${url}`.replace(/[?#].*/, "");
    const text = data && !/^\/|:/.test(address) ? data.files[resolve(address, data.home)] : undefined;
    if (text === undefined || !/^GET$/i.test(options?.method ?? "GET"))
      return rules.refuse(
        `\`fetch\` can only read a file of the course that the program names in a plain string, and not \`${url}\``,
      );
    return new NativePromise((done) => global.setTimeout(() => done(respond(address, text)), LATENCY_MS));
  };
}
