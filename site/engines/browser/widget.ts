// Mounts one widget as a lesson would, and tells the checker what it threw.

import type { Artifact, Failure } from "../../generated.ts";
import { find } from "../../page/dom.ts";
import { load } from "../../page/lazy.ts";
import { tools } from "../../page/stage/tools.ts";
import { framesOf } from "../../runtime/stack.ts";

/** How many frames a widget may take to mount, and how many it is watched for afterwards. */
const FRAMES = { mounting: 120, mounted: 3 };

/** After a request that was refused, an error may be nothing but its result. */
let wasRefused = false;
const refuse = () => {
  wasRefused = true;
};
addEventListener("securitypolicyviolation", refuse);
addEventListener("error", ({ target }) => target !== window && refuse(), true);
const { fetch: request } = window;
window.fetch = (...args) =>
  request(...args).catch((error) => {
    refuse();
    throw error;
  });
Object.assign(window, { alert() {}, confirm: () => false, prompt: () => null });

async function frames(count: number): Promise<void> {
  for (let left = count; left > 0; left--) await new Promise(requestAnimationFrame);
}

self.onmessage = async ({
  data: { artifact, units },
  ports: [port],
}: MessageEvent<{ artifact: Artifact; units: Record<string, string> }>) => {
  self.onmessage = null;
  const [errors, urls] = [[] as unknown[], new Map<string, string>()];
  addEventListener("error", ({ error }) => error && errors.push(error));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(reason));
  const { importArtifact } = await load("player");
  const mounted = importArtifact(artifact, units, urls)
    .then((widget) => widget.mount(find(".stage"), tools))
    .catch((thrown) => errors.push(thrown));
  await Promise.race([mounted, frames(FRAMES.mounting)]);
  await frames(FRAMES.mounted);

  const place = ({ path: url, line }: Failure["frames"][0]) => {
    const module = [...artifact.modules, artifact.entry].find(({ path }) => urls.get(path) === url);
    return module ? [{ path: module.path, line: module.lines[line - 1] ?? line }] : [];
  };
  const detail = `Uncaught ${String(errors[0])}`;
  const failure: Failure = {
    kind: "uncaught",
    text: detail,
    detail,
    frames: framesOf(errors[0]).flatMap(place),
  };
  port?.postMessage(errors.length > 0 && !wasRefused ? failure : null);
};
