import { load } from "../lazy.ts";
import type { Adapter } from "../program/adapter.ts";
import type { Program } from "../program/program.ts";
import type { Preview } from "../web/card.ts";

/** Mounts a web program. `mount` gets the adapter that runs it in its preview. */
export function withPreview(mount: (adapter: Adapter) => Program | undefined): void {
  let preview: Preview | undefined;
  const loadAnswers = () => program.page.answerables && load("answers");
  const start = async () => {
    const [{ Preview }, answers] = await Promise.all([load("web"), loadAnswers()]);
    if (preview) return preview;
    answers?.lend(program, () => preview?.follow());
    preview = new Preview(program);
    return preview;
  };
  const program = mount({
    runner: async () => (await start()).run,
    async download() {
      const [{ download }, answers] = await Promise.all([load("standalone"), loadAnswers(), start()]);
      return download(program.code, answers?.lentTo(program));
    },
  }) as Program;
  start();
}
