// Tells when a learner is at the page, so that what only they will need stays out of its first load.

export const learnerArrives = new Promise((resolve) => {
  for (const sign of ["pointermove", "pointerdown", "keydown", "wheel", "focusin"])
    addEventListener(sign, resolve, { once: true, passive: true });
});
