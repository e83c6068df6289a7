import { load } from "../lazy.ts";
import type { Adapter, Program } from "../program/program.ts";
import type { Preview } from "../web/card.ts";

/** Mounts a web program. `mount` gets the adapter that runs it in its preview. */
export function withPreview(mount: (adapter: Adapter) => Program | undefined): void {
  let preview: Preview | undefined;
  const start = async () => {
    const { Preview } = await load("web");
    preview ??= new Preview(program as Program);
    return preview;
  };
  const program = mount({ runner: async () => (await start()).run });
  start();
}
