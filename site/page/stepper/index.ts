// Step through: records a run of a program, and lets the learner go back and forth in it.

import { button, make, say } from "../dom.ts";
import { type Request, record } from "./session.ts";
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
  // The run starts before the dialog is laid out, so that both happen at once.
  const recording = record(request, closing.signal);
  document.body.append(dialog);
  dialog.showModal();
  const session = await recording.catch((error) => {
    dialog.close();
    throw error;
  });
  if (!dialog.open) return;
  if (!session.steps.some(({ isStop }) => isStop)) {
    const { halt, failure } = session.ending;
    body.replaceChildren(
      make("p", { className: "story" }, halt ? say(halt) : (failure?.text ?? say("step_nothing"))),
    );
    return;
  }
  const view = new View(session);
  body.replaceChildren(...view.parts);
  view.start();
  view.next.focus();
  dialog.onkeydown = (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.altKey && view.press(event)) event.preventDefault();
  };
}
