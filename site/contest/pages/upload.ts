// The Upload page.

import { find, remark, say } from "../../page/dom.ts";

/** What is said of each field that is not filled in as it should be. */
const PROBLEMS = { file: "upload_no_file", name: "upload_bad_name", author: "upload_bad_author" };

export function wireUpload(form: HTMLFormElement): void {
  const field = (name: string) => find<HTMLInputElement>(`[name=${name}]`, form);
  const [answer, send] = [find("[role=status]", form), find<HTMLButtonElement>("button", form)];
  const refuse = (reason: string) => answer.replaceChildren(remark("bad", say("upload_refused", { reason })));
  let suggested = "";
  field("file").onchange = () => {
    const isUntouched = field("name").value === suggested;
    suggested = (field("file").files?.[0]?.name ?? "")
      .replace(/\.\w+$/, "")
      .replace(/[^\w-]+/g, "-")
      .slice(0, 25);
    if (isUntouched) field("name").value = suggested;
  };

  /** Says whether the server took it. */
  async function upload(): Promise<boolean> {
    const labels = new URLSearchParams({ name: field("name").value, author: field("author").value });
    // One byte past the limit is enough for the server to say so.
    const body = field("file").files?.[0]?.slice(0, 100_001);
    try {
      const response = await fetch(`upload?${labels}`, { method: "POST", body });
      const text = (await response.text()).trim();
      if (response.ok) answer.replaceChildren(remark("good", `${text}.`));
      else refuse(text);
      return response.ok;
    } catch {
      refuse(say("upload_failed"));
      return false;
    }
  }

  // What has been sent is not sent again until the form has changed, as it would be by a double click.
  form.oninput = () => {
    send.ariaDisabled = null;
  };
  form.noValidate = true;
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (send.ariaDisabled) return;
    const [name, problem] = Object.entries(PROBLEMS).find(([name]) => !field(name).validity.valid) ?? [];
    if (name && problem) {
      refuse(say(problem));
      return field(name).focus();
    }
    send.ariaDisabled = "true";
    const isTaken = await upload();
    find(".follow", form).hidden = !isTaken;
    if (!isTaken) send.ariaDisabled = null;
  };
}
