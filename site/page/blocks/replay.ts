import { button, find, say } from "../dom.ts";
import { fillStage, tools } from "../stage/tools.ts";

/** Beside a puzzle or an exercise it waits to be asked for, since it may give the answer away. */
export function mountReplay(card: HTMLElement): void {
  fillStage(card, async (stage) => {
    const waits = card.closest(".step")?.querySelector(".program[data-task]");
    if (waits) await new Promise<void>((asked) => stage.append(button(say("show_replay"), asked)));
    stage.replaceChildren();
    await tools.replay(stage, JSON.parse(find("script", card).textContent));
    if (waits) find("button", stage).focus();
  });
}
