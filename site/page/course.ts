// The script of an index page: how far each lesson is, and where to go on.

import { all, find, make, say } from "./dom.ts";
import { root } from "./lazy.ts";
import { isDone } from "./progress.ts";
import { type Progress, Store } from "./storage/store.ts";

showProgress(new Store(root.pathname, () => {}));

// Firefox gives each file on a disk a storage of its own.
if (location.protocol === "file:" && navigator.userAgent.includes("Firefox/"))
  document.querySelector(".resume")?.after(make("p", { className: "notice" }, say("storage_by_file")));

/** The URL and title of where to go on from a lesson, past those that are done. */
function firstUnfinished(from: Progress, records: Progress[]): [string, string] | undefined {
  if (!isDone(from)) return [from.url, from.title];
  const others = records.filter((other) => other !== from);
  const next = others.find(({ url }) => url.split("#")[0] === from.next?.[0]);
  return next ? firstUnfinished(next, others) : (from.next ?? undefined);
}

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
    isDone(last) && isListed(key ?? "")
      ? [...later, ...links].find((link) => !isDone(progressOf(link)))
      : undefined;
  const following =
    isListed(key ?? "") && isDone(last) ? undefined : firstUnfinished(last, [...byLesson.values()]);
  resume.hidden = !onward && !following;
  const [url, title] = following ?? ["", ""];
  resume.href = onward?.href ?? root + url;
  find("small", resume).textContent = say("continue");
  find("strong", resume).textContent = onward
    ? (onward.querySelector("strong") ?? onward).textContent
    : title;
}
