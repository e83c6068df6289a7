// What a player sees of a room: the ways in, the invitation, the members, and what has gone wrong.

import { encode } from "uqr";
import type { RoomMember } from "../../../generated.ts";
import { button, make, say } from "../../dom.ts";
import { hasFinger, memory, NAME_KEY } from "../device.ts";
import { HOST } from "./line.ts";
import { invitation, isPrivate, linkTo } from "./locate.ts";
import type { Room } from "./room.ts";
import { TABS } from "./tabs.ts";

/** The relay's limit. */
const MAX_NAME = 20;

export class Door {
  readonly element: HTMLElement;
  readonly #name = make("input", {
    className: "text-field",
    maxLength: MAX_NAME,
    value: memory.recall(NAME_KEY) ?? "",
  });
  readonly #nameField = make("label", {}, make("small", {}, say("room_name")), this.#name);
  readonly #code = make("input", {
    maxLength: 12,
    autocomplete: "off",
    spellcheck: false,
    className: "text-field room-code",
  });
  readonly #open = button(say("room_open"), () => this.room.open(), "primary");
  readonly #accept = button(
    say("room_accept"),
    () => this.room.join(this.room.offers.other ?? ""),
    "primary",
  );
  readonly #byCode: HTMLFormElement;
  readonly #outside: HTMLElement;
  readonly #title = make("summary");
  readonly #invitation = make("div", { className: "room-invitation" });
  readonly #members = make("ol");
  readonly #inside = make("details", {}, this.#title, this.#invitation, this.#members);
  readonly #status = make("p", { role: "status" });
  readonly #inTabs = button(say("room_use_tabs"), () => this.room.open(true));
  readonly #leave = button(say("room_leave"), () => this.room.leave(), "room-leave");
  #notes = new Map<number, string>();
  /** The room that the invitation is for. */
  #shown: string | undefined;

  constructor(readonly room: Room) {
    this.#name.setAttribute("autocomplete", "nickname");
    this.#name.onchange = () => {
      memory.remember(NAME_KEY, this.name);
      room.rename(this.name);
    };
    this.#code.autocapitalize = "characters";
    const codeField = make("label", {}, make("small", {}, say("room_code")), this.#code);
    this.#byCode = make("form", { className: "row" }, codeField, make("button", {}, say("room_join")));
    this.#byCode.onsubmit = (event) => {
      event.preventDefault();
      if (this.#code.value.trim()) room.join(this.#code.value);
      else this.#code.focus();
    };
    this.#outside = make("div", { className: "row" }, this.#accept, this.#open, this.#byCode);
    const parts = [this.#outside, this.#inside, this.#status, this.#inTabs, this.#leave];
    this.element = make("div", { className: "room" }, ...parts);
    // The first click of a double click changes the buttons, so the second would land on another.
    const ignoreRepeat = (event: MouseEvent) => {
      if (event.detail < 2 || !(event.target as Element).closest("button, a, summary")) return;
      event.preventDefault();
      event.stopPropagation();
    };
    this.element.addEventListener("click", ignoreRepeat, { capture: true });
  }

  /** Without what the relay would refuse. */
  get name(): string {
    const plain = this.#name.value.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "");
    return plain.trim().slice(0, MAX_NAME).toWellFormed();
  }

  annotate(notes: [number, string][]): void {
    if (`${notes}` === `${[...this.#notes]}`) return;
    this.#notes = new Map(notes);
    this.#showMembers();
  }

  fold(): void {
    this.#inside.open = false;
  }

  show(): void {
    const { code, isAway, isEntering, offers, problem, whereabouts } = this.room;
    const hadFocus = this.element.contains(document.activeElement);
    this.#outside.hidden = code !== undefined;
    this.#outside.inert = isEntering;
    this.#inside.hidden = code === undefined;
    this.#leave.hidden = code === undefined && !isEntering;
    this.#accept.hidden = !offers.other;
    this.#open.hidden = !whereabouts.relay && !!offers.other;
    this.#open.className = offers.other ? "" : "primary";
    this.#byCode.hidden = !whereabouts.relay;
    this.#inTabs.hidden = !(problem === "relay_down" || isAway) || offers.other === TABS;
    if (code !== this.#shown || !this.#nameField.parentNode) this.#invite(code);
    this.#showMembers();
    const status = this.#sentence();
    if (this.#status.textContent !== status) this.#status.textContent = status;
    this.#status.className = problem || isAway ? "remark bad" : "";
    if (hadFocus && document.activeElement?.closest("[hidden], [inert], body:not(:has(:focus))")) {
      const next = [this.#leave, this.#accept, this.#open].find(({ hidden }) => !hidden);
      next?.focus({ preventScroll: true });
    }
  }

  #sentence(): string {
    const { room } = this;
    if (room.problem) return say(`room_${room.problem}`);
    if (room.isEntering) return say("room_connecting");
    if (room.isAway) return say("room_reconnecting");
    const away = room.members.find((member) => member.away);
    if (away) return say("room_is_away", { name: room.nameOf(away) });
    if (room.leaver) return say("room_has_left", { name: room.nameOf(room.leaver) });
    if (room.code) return "";
    if (room.offers.other) return say("room_offer");
    return room.whereabouts.relay ? "" : say("room_only_tabs");
  }

  #invite(code: string | undefined): void {
    this.#shown = code;
    if (code === undefined) {
      this.#outside.prepend(this.#nameField);
      return;
    }
    this.#inside.open = true;
    this.#title.replaceChildren(
      ...(code === TABS
        ? [say("room_of_tabs")]
        : [`${say("room_code")} `, make("b", { className: "room-code" }, code)]),
    );
    const ownLink = linkTo(code);
    const tab = button(say("room_another_tab"), () => void window.open(ownLink, "_blank", "noopener"));
    const ways = make("div", {}, this.#nameField, tab);
    this.#invitation.replaceChildren(ways);
    const isHost = this.room.id === HOST;
    // A phone puts its other tabs to sleep, so it is offered them only if there is nothing else.
    tab.hidden = !isHost || (hasFinger() && code !== TABS);
    if (isHost && code !== TABS) {
      const link = linkTo(code, this.room.whereabouts.origin);
      if (isPrivate(link)) ways.prepend(make("small", {}, say("room_private_link")));
      ways.prepend(make("a", { href: link, target: "_blank" }, link));
      this.#invitation.prepend(qrCode(link));
    }
    if (invitation()) this.element.scrollIntoView();
  }

  #showMembers(): void {
    const { room } = this;
    const row = (member: RoomMember) => {
      const marks = [
        this.#notes.get(member.id),
        member.id === HOST && say("room_host"),
        member.id === room.id && say("room_you"),
        member.away && say("room_away"),
      ];
      const note = make("small", {}, marks.filter(Boolean).join(" · "));
      return make("li", {}, make("bdi", {}, room.nameOf(member)), " ", note);
    };
    this.#members.replaceChildren(...room.members.map(row));
  }
}

/** One pixel for each module, which the style sheet enlarges. */
function qrCode(link: string): HTMLElement {
  const { size, data } = encode(link, { border: 4 });
  const canvas = make("canvas", { width: size, height: size, role: "img", ariaLabel: say("room_qr") });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  for (const [y, row] of data.entries()) {
    for (const [x, isDark] of row.entries()) {
      context.fillStyle = isDark ? "#000" : "#fff";
      context.fillRect(x, y, 1, 1);
    }
  }
  return canvas;
}
