// The editor of a web program's card, which also knows HTML and CSS.

import { css } from "@codemirror/lang-css";
import { html } from "@codemirror/lang-html";
import { GRAMMARS } from "../program/editor.ts";

export { createEditor } from "../program/editor.ts";

Object.assign(GRAMMARS, { html: html(), css: css() });
