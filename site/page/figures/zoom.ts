// Pictures and diagrams open large on a click, or on Enter.

import { all, button, make, say } from "../dom.ts";

/** A phone scrolls a picture up to this many pixels wide, since one that only fits would be no larger than before. */
const READABLE = 900;

export function wireZoom(): void {
  for (const picture of all(".step :is(img, .diagram):not(a *, label *, summary *, [alt=''])")) {
    picture.classList.add("zooms");
    picture.tabIndex = 0;
    picture.onclick = () => zoom(picture);
    picture.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      zoom(picture);
    };
  }
}

function zoom(picture: HTMLElement): void {
  const drawing = picture.querySelector("svg");
  const { currentSrc: src, alt, naturalWidth } = picture as HTMLImageElement;
  const large = drawing
    ? make("figure", { className: "diagram" }, drawing.cloneNode(true))
    : make("img", { src, alt });
  const { width, height } = (drawing ?? picture).getBoundingClientRect();
  const own = Math.min(drawing?.viewBox.baseVal.width ?? naturalWidth, READABLE);
  large.style.width = `max(${Math.max(own, width)}px, min(90vw, ${(85 * width) / height}vh))`;
  const close = () => dialog.close();
  const dialog = make(
    "dialog",
    { className: "zoom", ariaLabel: say("zoomed"), onclick: close },
    button(say("close"), close),
    large,
  );
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}
