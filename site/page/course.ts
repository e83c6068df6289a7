// The script of an index page: how far each lesson is, and where to go on.

import { all, find, make, say } from "./dom.ts";
import { root } from "./lazy.ts";
import { isDone } from "./progress.ts";
import { Store } from "./storage/store.ts";

showProgress(new Store(root.pathname, () => {}));

function showProgress(store: Store): void {
  const records = store.list("progress").sort(([, a], [, b]) => b.at - a.at);
  const under = (folder = "") => records.filter(([key]) => key.startsWith(folder));
  const byLesson = new Map(records);
  const links = all<HTMLAnchorElement>("[data-lesson]");
  const progressOf = (link: HTMLElement) => byLesson.get(link.dataset.lesson ?? "");

  for (const link of links) {
    const progress = progressOf(link);
    if (!progress) continue;
    link.className = isDone(progress) ? "done" : "begun";
    link.style.setProperty("--done", `${progress.done / progress.steps}turn`);
    const state = link.querySelector(".state") ?? link.appendChild(make("small", { className: "state" }));
    state.textContent = isDone(progress) ? say("done") : `${progress.done}/${progress.steps}`;
  }
  for (const label of all("[data-course]")) {
    const done = under(label.dataset.course).filter(([, progress]) => isDone(progress)).length;
    if (!done) continue;
    label.append(` · ${say("lessons_done", { done })}`);
    label.style.setProperty("--done", `${(100 * done) / Number(label.dataset.count)}%`);
  }

  // A theme may leave this link out.
  const resume = document.querySelector<HTMLAnchorElement>(".resume");
  if (!resume) return;
  const isListed = (key: string) => links.some((link) => link.dataset.lesson === key);
  // A lesson of this folder that is not listed has been removed.
  const [key, last] =
    under(resume.dataset.folder).find(
      ([key]) => isListed(key) || key.includes("/", resume.dataset.folder?.length),
    ) ?? [];
  if (!last) return;
  const later = links.slice(links.findIndex((link) => link.dataset.lesson === key) + 1);
  const onward =
    isDone(last) && isListed(key ?? "") ? later.find((link) => !isDone(progressOf(link))) : undefined;
  const following = isDone(last) && !isListed(key ?? "") ? last.next : undefined;
  const [url, title] = following ?? [last.url, last.title];
  resume.hidden = false;
  resume.href = onward?.href ?? root + url;
  find("small", resume).textContent = say("continue");
  find("strong", resume).textContent = onward
    ? (onward.querySelector("strong") ?? onward).textContent
    : title;
}
