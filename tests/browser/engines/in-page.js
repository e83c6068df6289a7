// What a learner does, as a script that runs inside the page. It needs no round trip for each click, and so is
// quick and the same in every browser.

/** The script that calls one of `learner`'s methods. */
export const script = (method, ...args) => `(${learner})().${method}(...${JSON.stringify(args)})`;

/** It is sent as text, so it can use nothing around it. */
function learner() {
  /** Only something that hangs takes this long. */
  const PATIENCE_MS = 180_000;
  const phrases = JSON.parse(document.getElementById("page.text").textContent);
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];

  /** Waits until `look` finds something, and gives that. */
  async function until(what, look) {
    for (const start = Date.now(); Date.now() - start < PATIENCE_MS; ) {
      const found = look();
      if (found) return found;
      await new Promise((resolve) => setTimeout(resolve, 4));
    }
    throw new Error(`${location.href}: waited in vain for ${what}`);
  }

  /** Opens the step that a card is in. */
  async function visit(card) {
    const step = card.closest(".step");
    if (document.documentElement.dataset.page !== "lesson" || step.matches(".current")) return;
    location.hash = step.querySelector(".prose > h2").id;
    await until("the step", () => step.matches(".current"));
  }

  /** Presses a control that starts a run, and gives what the page then shows. */
  async function press(card, control) {
    const remark = () => card.querySelector(".result .remark");
    const last = remark();
    control.click();
    await until("the run to end", () => remark() && remark() !== last);
    return {
      printed: card.querySelector(".output").textContent,
      said: remark().textContent,
      marked: all(".pane .error", card).map((line) => line.textContent.trim()),
    };
  }

  /** The same for a web program, which may end with nothing to say. `isPlayed` also plays its actions. */
  async function pressInPage(card, control, isPlayed) {
    // The card has its preview's buttons once that has opened by itself.
    card.scrollIntoView();
    await until("the preview", () => card.querySelector(".viewport iframe"));
    for (const next of [control, isPlayed && card.querySelector("[data-do=actions]")].filter(Boolean)) {
      next.click();
      await new Promise((resolve) => setTimeout(resolve));
      await until("the run to end", () => !card.matches(".running"));
    }
    return {
      printed: card.querySelector(".output").textContent,
      said: card.querySelector(".result .remark")?.textContent ?? "",
      advice: all(".result .remark", card)
        .slice(1)
        .map((remark) => remark.textContent)
        .join(" "),
      marked: all(".pane .error", card).map((line) => line.textContent.trim()),
    };
  }

  /** Selects all the code in the editor, and pastes over it. */
  async function write(card, code, file = "main") {
    const pane = card.querySelector(`[data-file=${file}]`);
    pane.dispatchEvent(new Event("reveal", { bubbles: true }));
    // A window without the focus gets no focus events of its own.
    pane.dispatchEvent(new FocusEvent("focusin"));
    const editor = await until("the editor", () => pane.querySelector(".cm-content"));
    const modifier = navigator.platform.startsWith("Mac") ? "metaKey" : "ctrlKey";
    editor.dispatchEvent(new KeyboardEvent("keydown", { key: "a", [modifier]: true }));
    editor.dispatchEvent(Object.assign(new Event("paste"), { clipboardData: { getData: () => code } }));
  }

  /** The output that the build put in a program's or an edit's card, and what its badge calls it. */
  function promised(card) {
    const { classList } = card.querySelector(".badge");
    return {
      output: card.querySelector(".terminal samp").textContent,
      standing: ["verified", "engine-defined", "sample"].find((name) => classList.contains(name)),
      remark: phrases.same,
    };
  }

  async function* runsOf(card) {
    const run = card.querySelector("[data-do=run]");
    const isWeb = card.matches(".web");
    const start = (control) =>
      isWeb ? pressInPage(card, control, !card.dataset.task) : press(card, control);
    if (card.dataset.task === "exercise") {
      // A draft would keep the preview closed.
      if (isWeb) await start(run);
      for (const code of all(".solution code", card))
        await write(card, code.textContent, code.closest("[data-part]")?.dataset.part);
      const remark = phrases.tests_all.replace(/{\w+}/g, all(".tests li", card).length);
      yield { what: "the solution", standing: "verified", remark, ...(await start(run)) };
      return;
    }
    const giveUp = () => all("button", card).find((button) => button.textContent === phrases.give_up);
    const control = card.dataset.task ? await until("the puzzle", giveUp) : run;
    yield { what: "the program", isWeb, ...promised(card), ...(await start(control)) };
    for (const edit of all(`[data-edit="${card.dataset.program}"]`)) {
      const what = `edit ${edit.dataset.version}`;
      yield { what, isWeb, ...promised(edit.closest(".edit")), ...(await start(edit)) };
    }
  }

  /** Presses a control that opens the stepper, and gives what `look` finds there. */
  async function inStepper(control, look) {
    control.click();
    const dialog = await until("the stepper", () => document.querySelector(".stepper"));
    const story = () => dialog.querySelector(".story").textContent;
    await until("the recording", () => story() !== phrases.step_recording);
    const texts = (selector) => all(selector, dialog).map((part) => part.textContent);
    const found = look(
      (key) => {
        dialog.dispatchEvent(new KeyboardEvent("keydown", { key }));
        return {
          story: story(),
          printed: texts(".prints > :is(button, .uncaught:not(:empty))").join("\n"),
          isTail: texts(".prints > i").length > 0,
          limit: texts(".limit")[0],
          waiting: texts(".queues li"),
          arrows: all(".dot", dialog).map((dot) => dot.ariaLabel),
        };
      },
      Number(dialog.querySelector("input")?.max),
    );
    dialog.close();
    await until("the stepper to close", () => !dialog.isConnected);
    return found;
  }

  return {
    /** Runs every program, puzzle, try-it edit and solution, step by step. `isStepping` steps through each too. */
    async runAll(isStepping) {
      const runs = [];
      for (const card of all(".program")) {
        await visit(card);
        for await (const run of runsOf(card)) {
          const control = isStepping && card.querySelector(".actions [data-do=step]");
          runs.push({
            step: location.hash,
            ...run,
            ...(control && { stepped: await inStepper(control, (press) => press("End")) }),
          });
        }
      }
      // A translation of this lesson would open with the last edit.
      localStorage.clear();
      return runs;
    },

    /** Runs each code in the place of the first program, and gives what it prints and how its lines are marked. */
    async runEach(codes) {
      const [card, runs] = [document.querySelector(".program"), []];
      for (const code of codes) {
        await write(card, code);
        const { printed } = await press(card, card.querySelector("[data-do=run]"));
        const notes = all(".cm-line", card).flatMap((row, index) =>
          ["claimed", "broken"]
            .filter((kind) => row.classList.contains(kind))
            .map((kind) => `${index + 1} ${kind}`),
        );
        runs.push({ printed, notes });
      }
      localStorage.clear();
      return runs;
    },

    /** Runs this code in the place of the first program. */
    async runEdited(code) {
      const card = document.querySelector(".program");
      await write(card, code);
      const shown = await press(card, card.querySelector("[data-do=run]"));
      // The page keeps a draft, which the next visit must not find.
      localStorage.clear();
      return shown;
    },

    /** Runs each set of parts in the first web program, and gives what the page shows of each. */
    async runPages(pages) {
      const [card, runs] = [document.querySelector(".web"), []];
      const run = card.querySelector("[data-do=run]");
      await pressInPage(card, run);
      for (const parts of pages) {
        for (const [file, code] of Object.entries(parts)) await write(card, code, file);
        // An edit of the HTML refreshes the preview by itself, unless Run comes first.
        runs.push(await pressInPage(card, run));
      }
      localStorage.clear();
      return runs;
    },

    /** Steps through this code in the place of the first program, and gives what each step shows. */
    async stepEdited(code) {
      const card = document.querySelector(".program");
      await write(card, code);
      const steps = await inStepper(card.querySelector("[data-do=step]"), (press, length) =>
        Array.from({ length }, (_, index) => press(index ? "ArrowRight" : "Home")),
      );
      localStorage.clear();
      return steps;
    },

    /** Opens each game, and gives what the page says of those that draw nothing. */
    async openGames() {
      const faults = [];
      for (const card of all(".play")) {
        await visit(card);
        await until("the game", () => card.querySelector(".game, .remark"));
        if (card.querySelector(".remark")) faults.push(card.querySelector(".stage").textContent);
      }
      return faults;
    },

    /**
     * Holds the right arrow in the first game, then makes each edit, and then goes back to tick 2. After each, it gives
     * the tick, the colour of the first pixel and what the page says. An edit comes with the words to wait for.
     */
    async changeGame(edits) {
      const card = document.querySelector(".play");
      const [screen, slider] = [
        await until("the game", () => card.querySelector(".screen")),
        card.querySelector("[type=range]"),
      ];
      const look = () => ({
        tick: slider.valueAsNumber,
        pixel: [...card.querySelector(".game").getContext("2d").getImageData(0, 0, 1, 1).data].join(),
        said: card.querySelector(".news").textContent,
      });
      const isIdle = () => !card.querySelector("[aria-busy]") && slider.value === slider.max;
      screen.dispatchEvent(new KeyboardEvent("keydown", { code: "ArrowRight" }));
      await until("five ticks", () => slider.valueAsNumber >= 5);
      screen.dispatchEvent(new KeyboardEvent("keydown", { code: "Escape" }));
      await until("the pause", isIdle);
      const seen = [look()];
      card.querySelector(".source").open = true;
      await until("the code", () => card.querySelector(".pane > .live, .cm-content"));
      for (const [code, words] of edits) {
        const before = look();
        await write(card, code);
        await until(
          code,
          () => (words ? look().said.includes(words) : look().pixel !== before.pixel) && isIdle(),
        );
        seen.push(look());
      }
      slider.value = 2;
      slider.dispatchEvent(new Event("input"));
      await until("tick 2", () => !card.querySelector("[aria-busy]"));
      localStorage.clear();
      return [...seen, look()];
    },

    /** Presses the first Download, and gives the file that the browser is asked to save. */
    async download() {
      const link = await new Promise((resolve) => {
        HTMLAnchorElement.prototype.click = function () {
          resolve(this);
        };
        document.querySelector("[data-do=download]").click();
      });
      const bytes = await (await fetch(link.href)).arrayBuffer();
      return { name: link.download, bytes: [...new Uint8Array(bytes)] };
    },
  };
}
