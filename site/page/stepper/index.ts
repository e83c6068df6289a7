// Step through: records a run of a program, and lets the learner go back and forth in it.

import { button, make, say } from "../dom.ts";
import { prepare, type Request } from "./session.ts";
import { View } from "./view.ts";

import "./stepper.css";

export async function open(request: Request): Promise<void> {
  if (document.querySelector(".stepper")) return;
  const closing = new AbortController();
  const body = make(
    "div",
    { className: "panes" },
    make("p", { className: "story", role: "status" }, say("step_recording")),
  );
  const close = button(say("close"), () => dialog.close(), "quiet tools");
  const dialog = make(
    "dialog",
    { className: "stepper live", ariaLabel: say("step_through") },
    make(
      "div",
      { className: "bar" },
      make("h2", {}, say("step_through")),
      make("small", {}, say("step_keys")),
      close,
    ),
    body,
  );
  dialog.onclose = () => {
    closing.abort();
    dialog.remove();
  };
  const record = prepare(request);
  let view: View | undefined;
  async function show(inside?: number): Promise<void> {
    // Keys must not move a view that is about to be replaced.
    view = undefined;
    const session = await record(inside, closing.signal).catch((error) => {
      dialog.close();
      throw error;
    });
    // Another recording has taken its place, or the dialog is closed.
    if (session.ending.halt === "stopped") return;
    if (session.steps.length === 0) {
      const { halt, failure } = session.ending;
      const text = halt ? say(halt) : (failure?.text ?? say("step_nothing"));
      return body.replaceChildren(make("p", { className: "story" }, text));
    }
    view = new View(session, show);
    body.replaceChildren(...view.parts);
    view.start(inside);
    view.next.focus();
  }
  dialog.onkeydown = (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.altKey && view?.press(event)) event.preventDefault();
  };
  document.body.append(dialog);
  dialog.showModal();
  await show();
}
