// The parts that the widgets are built from. Colours come from the page's theme.

const STYLE = `
.net { display: grid; gap: .85rem; font-size: .875rem; line-height: 1.4; }
.net > * { min-width: 0; }
.net p { margin: 0; }
.net .row { column-gap: .75rem; }
.net select {
  min-height: 2.5rem; margin-left: .5rem; padding: 0 .6rem; font: inherit;
  border: 1px solid var(--line); border-radius: 8px; background: var(--card); color: var(--text);
}
.net .player { margin: 0 -1rem; }
.net-flush { margin-bottom: -1rem; }
.net-faint { color: var(--faint); }
.net-totals { width: 100%; max-width: 22rem; margin: 0; font-variant-numeric: tabular-nums; overflow-wrap: anywhere; }
.net-totals :last-child:is(th, td) { text-align: right; }
.net-screen { position: relative; padding: .5rem; border-radius: 8px; background: var(--terminal); }
.net-screen canvas { display: block; width: 100%; margin: auto; }
.net canvas:is(.game, .net-screen *) { image-rendering: pixelated; outline: 1px solid #46536b; }
.net-banner {
  position: absolute; top: 50%; left: 50%; translate: -50% -50%; width: max-content; max-width: 90%;
  padding: .5rem 1rem; border: 1px solid #9aa6b7; border-radius: 8px;
  background: #1b212b; color: #fff; font-weight: 600; text-align: center;
}
.net-count { top: 24%; padding: 0 1rem; font-size: 2rem; opacity: .8; }
.net-banner:empty { padding: 0; border: 0; }
.net-columns { display: grid; grid-auto-flow: column; grid-auto-columns: minmax(0, 1fr); gap: .5rem; }
.net-peers { padding: 0 .5rem; font-size: .8125rem; font-variant-numeric: tabular-nums; }
.net-peers > * { display: grid; gap: .3rem; align-content: start; }
.net-peers button { padding: 0 .25rem; font-size: .8125rem; }
.net-state { min-height: 2.8em; font-weight: 600; color: var(--bad); }
.net-state[data-status=running] { color: var(--good); }
.net-state:is([data-status=ready], [data-status=paused], [data-status=over]) { color: var(--faint); }
.net-state[data-status=waiting] { color: var(--warm); }
.net-sliders { display: grid; grid-template-columns: repeat(auto-fit, minmax(8.5rem, 1fr)); gap: .25rem 1rem; }
.net-sliders input { display: block; width: 100%; height: 2rem; margin: 0; }
`;

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** The root of a widget. */
export const styled = (...children) => make("div", { className: "net" }, make("style", {}, STYLE), ...children);

export const button = (text, onclick, className = "") => make("button", { type: "button", onclick, className }, text);

/** A labelled list to choose from. */
export function choice(text, values, chosen, nameOf = String) {
  const options = values.map((value) => make("option", { value, selected: value === chosen }, nameOf(value)));
  const select = make("select", { ariaLabel: text }, ...options);
  return { select, label: make("label", {}, text, select) };
}

/** Sets a text only if it differs, since a screen reader announces every change. */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
