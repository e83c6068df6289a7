/** A URL from which the browser loads this code. A page opened from disk has no other way to load a module. */
export function urlOfCode(code: string): string {
  return URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
}
