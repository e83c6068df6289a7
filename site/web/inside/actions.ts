// `click`, `type`, `press`, `wait` and `reload`: what a lesson does to a page in the learner's place.

import type { Global } from "../../runtime/host.ts";
import { isField, Keyboard, keyOf } from "./keys.ts";
import { clickOn, coverOf } from "./pointer.ts";
import { realDelay } from "./scheduler.ts";

/** In real milliseconds, so that a learner can follow: before an action, and between two keys. */
const PAUSE = { action: 500, key: 50 };
/** Fields that take a value whole, since a part of one is no value. */
const PICKED =
  "[type=range], [type=color], [type=date], [type=time], [type=datetime-local], [type=month], [type=week]";

/** What the actions need from the run around them. */
export interface Stage {
  readonly page: Global;
  /** Whether a learner is watching. */
  isShown: boolean;
  /** Lets this much virtual time pass. */
  sleep(ms: number): Promise<void>;
  /** Lets the page finish what an action began. */
  settle(): Promise<void>;
  /** Keeps virtual time still until some real work is done. */
  hold<T>(work: Promise<T>): Promise<T>;
  reload(): Promise<void>;
  /** Sends the events of one click or key. */
  act(send: () => void): void;
  /** The output rests on a way in which actions differ from a learner's own input. */
  unreal(problem: string): void;
  /** Lets the microtasks run out. */
  breathe(): Promise<void>;
}

const nameOf = (target: string | HTMLElement) =>
  typeof target === "string" ? `"${target}"` : "this element";

export function createActions(stage: Stage) {
  let queue: Promise<unknown> = Promise.resolve();
  /** What the page has thrown during the action that is going on. */
  let errors: unknown[] | undefined;
  let keys: Keyboard | undefined;
  const keyboard = () => {
    if (keys?.page !== stage.page) keys = new Keyboard(stage.page);
    return keys;
  };
  const pause = (ms: number) => stage.isShown && stage.hold(realDelay(ms));

  /** One action at a time. An error gets the stack of the call, which has the lesson's line. */
  const action =
    <Args extends unknown[]>(act: (...args: Args) => Promise<unknown>) =>
    (...args: Args): Promise<void> => {
      const { stack } = new Error();
      const done = queue.then(async () => {
        errors = [];
        try {
          await act(...args).catch((error) => Promise.reject(Object.assign(error, { stack })));
          await stage.settle();
          if (errors.length > 0) throw errors[0];
        } finally {
          errors = undefined;
        }
      });
      // A test may catch the error, and go on.
      const mine = done.then();
      queue = done.catch(() => {});
      return mine;
    };

  async function find(target: string | HTMLElement): Promise<HTMLElement> {
    const element =
      typeof target === "string" ? stage.page.document.querySelector<HTMLElement>(target) : target;
    if (!element)
      throw new Error(
        typeof target === "string" ? `No element matches "${target}".` : "There is no such element.",
      );
    if (element.getClientRects().length === 0 || stage.page.getComputedStyle(element).visibility === "hidden")
      throw new Error(`Nobody could use ${nameOf(target)}: it is hidden.`);
    if (!stage.isShown) return element;
    const { top, bottom } = element.getBoundingClientRect();
    if (top < 0 || bottom > stage.page.innerHeight) stage.page.scrollBy(0, top - stage.page.innerHeight / 3);
    const ring = new stage.page.KeyframeEffect(
      element,
      { outline: ["3px solid #e8590c", "3px solid #e8590c"] },
      PAUSE.action,
    );
    const shown = new stage.page.Animation(ring);
    shown.pause();
    await pause(PAUSE.action);
    shown.cancel();
    return element;
  }

  async function click(target: string | HTMLElement): Promise<void> {
    const element = await find(target);
    // A preview has another size than the page that was checked.
    const cover = !stage.isShown && coverOf(element);
    if (cover)
      throw new Error(`Nobody could click ${nameOf(target)}: a <${cover.localName}> would get the click.`);
    stage.act(() => clickOn(element, stage.page, keyboard()));
  }

  async function type(target: string | HTMLElement, value: unknown): Promise<void> {
    const [element, text] = [await find(target), `${value}`];
    keyboard().focus(element);
    if (element.localName === "select") return choose(element as HTMLSelectElement, text);
    if (!isField(element) && !element.isContentEditable)
      throw new Error(`Nobody could type in ${nameOf(target)}.`);
    if (element.matches(`${PICKED}, [type=number]`)) return keyboard().write(text, true);
    for (const character of text) {
      const key = keyOf(character === "\n" ? "Enter" : character);
      stage.act(() => keyboard().down(key));
      await stage.breathe();
      stage.act(() => keyboard().up(key));
      await stage.breathe();
      await pause(PAUSE.key);
    }
    const { value: typed = "", minLength } = element as HTMLInputElement;
    if (typed && typed.length < minLength)
      stage.unreal("a browser would refuse this text for its `minlength`, if a learner had typed it");
  }

  function choose(select: HTMLSelectElement, text: string): void {
    const option = [...select.options].find(({ label, value }) => label === text || value === text);
    if (!option) throw new Error(`The list has no option "${text}".`);
    option.selected = true;
    for (const type of ["input", "change"])
      select.dispatchEvent(new stage.page.Event(type, { bubbles: true }));
  }

  async function press(name: string, heldMs = 0): Promise<void> {
    const key = keyOf(`${name}`);
    await pause(PAUSE.action / 2);
    stage.act(() => keyboard().down(key));
    await (heldMs > 0 ? stage.sleep(heldMs) : stage.breathe());
    stage.act(() => keyboard().up(key));
  }

  async function wait(ms: number): Promise<void> {
    if (!(ms >= 0 && ms < Infinity)) throw new Error("`wait` takes a number of milliseconds.");
    await stage.sleep(ms);
  }

  async function reload(): Promise<void> {
    await pause(PAUSE.action);
    await stage.reload();
  }

  const tools = {
    click: action(click),
    type: action(type),
    press: action(press),
    wait: action(wait),
    reload: action(reload),
  };
  return {
    tools,
    /** Waits for those that were not awaited. */
    finish: () => queue,
    /** Makes the action that is going on throw this. False if there is none. */
    blame: (thrown: unknown) => !!errors?.push(thrown),
  };
}
