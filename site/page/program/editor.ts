// CodeMirror, made to look exactly like the HTML that it replaces.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { javascriptLanguage, typescriptLanguage } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import {
  Annotation,
  EditorState,
  type Extension,
  StateEffect,
  StateField,
  type Text,
} from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";

import type { LineNote } from "./notes.ts";

import "./editor.css";

export type Editor = ReturnType<typeof createEditor>;

/** By the ending of a file. */
export const GRAMMARS: Record<string, Extension> = {
  js: javascriptLanguage,
  json: javascriptLanguage,
  ts: typescriptLanguage,
};

/** The classes of `src/render/highlight.rs`. */
const colours = tagHighlighter([
  { tag: [tags.keyword, tags.tagName], class: "k" },
  { tag: [tags.number, tags.bool, tags.null], class: "n" },
  { tag: [tags.string, tags.regexp, tags.escape], class: "s" },
  { tag: tags.comment, class: "c" },
  {
    tag: [
      tags.attributeName,
      tags.function(tags.variableName),
      tags.function(tags.propertyName),
      tags.function(tags.definition(tags.variableName)),
    ],
    class: "f",
  },
]);

/** Decorates some lines. That follows edits, or goes at the first one. */
function lineClass(followsEdits: boolean) {
  const choose = StateEffect.define<LineNote[]>();
  const decorate = (doc: Text, notes: LineNote[]) =>
    Decoration.set(
      notes
        .filter(({ line }) => line <= doc.lines)
        .map(({ line, className, text }) =>
          Decoration.line({ class: className, attributes: text ? { "data-note": text } : {} }).range(
            doc.line(line).from,
          ),
        ),
    );
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(set, { effects, changes, newDoc }) {
      const chosen = effects.find((effect) => effect.is(choose));
      if (chosen) return decorate(newDoc, chosen.value);
      return followsEdits || changes.empty ? set.map(changes) : Decoration.none;
    },
    provide: (self) => EditorView.decorations.from(self),
  });
  return { choose, field };
}

const [marked, error, noted] = [lineClass(true), lineClass(false), lineClass(false)];
const inClass = (className: string, lines: number[]) => lines.map((line) => ({ line, className, text: "" }));
/** On a change that the page made, not the learner. */
const fromPage = Annotation.define<boolean>();

const SETUP = [
  lineNumbers(),
  history(),
  closeBrackets(),
  bracketMatching(),
  indentOnInput(),
  syntaxHighlighting(colours),
  marked.field,
  error.field,
  noted.field,
  EditorState.tabSize.of(4),
  EditorView.editorAttributes.of({ class: "live" }),
  // The page runs the program on Mod-Enter, so the editor must not make a line of it.
  keymap.of([
    ...closeBracketsKeymap,
    ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
    ...historyKeymap,
  ]),
];

/** Files end in a line break, which the editor would show as one more line. */
const withoutEnd = (text: string) => text.replace(/\n$/, "");

export function createEditor(
  text: string,
  language: string,
  marks: number[],
  label: string,
  onEdit: (text: string) => void,
) {
  const listener = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
    if (docChanged && !transactions.some((change) => change.annotation(fromPage))) onEdit(`${state.doc}\n`);
  });
  const attributes = EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
  const grammar = GRAMMARS[language.replace(/^m/, "")] ?? [];
  // Tab indents only after a click or another key, and until Esc. So it passes through an editor that it only reached.
  let isWriting = false;
  const tab = [
    EditorView.domEventObservers({
      keydown({ key }) {
        if (key !== "Tab" && key !== "Shift") isWriting = key !== "Escape";
      },
      mousedown() {
        isWriting = true;
      },
      blur() {
        isWriting = false;
      },
    }),
    keymap.of([
      {
        key: "Tab",
        run: (view) => isWriting && indentMore(view),
        shift: (view) => isWriting && indentLess(view),
      },
    ]),
  ];
  const view = new EditorView({
    doc: withoutEnd(text),
    extensions: [SETUP, tab, grammar, listener, attributes],
  });
  view.dispatch({ effects: marked.choose.of(inClass("marked", marks)) });

  /** Scrolls the code to a line, and leaves the page where it is. */
  const reveal = (line: number | undefined) => {
    if (!line || line > view.state.doc.lines) return;
    const { scrollTop, clientHeight } = view.scrollDOM;
    const { top, bottom } = view.lineBlockAt(view.state.doc.line(line).from);
    if (top < scrollTop || bottom > scrollTop + clientHeight)
      view.scrollDOM.scrollTop = top - clientHeight / 2;
  };
  return {
    element: view.dom,
    /** Scrolls to where the HTML before it was. */
    takeOver: (left: number, top: number) => view.scrollDOM.scrollTo(left, top),
    set(text: string, marks: number[]) {
      if (`${view.state.doc}` === withoutEnd(text)) return;
      const changes = { from: 0, to: view.state.doc.length, insert: withoutEnd(text) };
      view.dispatch({
        changes,
        effects: marked.choose.of(inClass("marked", marks)),
        annotations: fromPage.of(true),
      });
      reveal(marks[0]);
    },
    markError(line: number | undefined) {
      view.dispatch({ effects: error.choose.of(inClass("error", line ? [line] : [])) });
      reveal(line);
    },
    /** An edit calls this while the editor is still busy with it. */
    annotate: (notes: LineNote[]) => queueMicrotask(() => view.dispatch({ effects: noted.choose.of(notes) })),
    /** Takes the focus, with the cursor at `point`, and the keys that were pressed meanwhile. */
    focus(point: { x: number; y: number } | undefined, typed: string) {
      const anchor = (point && view.posAtCoords(point)) ?? 0;
      view.dispatch({
        changes: { from: anchor, insert: typed },
        selection: { anchor: anchor + typed.length },
      });
      view.focus();
      isWriting = !!point || !!typed;
    },
  };
}
