// In a downloaded page. Chrome has one `localStorage` for all files on a disk, so a `clear()` here would erase the
// learner's work in a course that is read from disk too.

import { createStorage } from "../../web/inside/storage.ts";

if (location.protocol === "file:") {
  const [shared, key] = [localStorage, `page ${location.pathname}`];
  const items = new Map<string, string>(JSON.parse(shared.getItem(key) ?? "[]"));
  const value = createStorage(items, () => shared.setItem(key, JSON.stringify([...items])));
  Object.defineProperty(window, "localStorage", { value });
}
