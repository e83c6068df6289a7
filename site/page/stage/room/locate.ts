// Finds the relay, and makes the links that lead into a room.

import type { PageData } from "../../../generated.ts";
import { embedded } from "../../dom.ts";
import { root } from "../../lazy.ts";

const PARAMETER = "room";
const PATIENCE = 10_000;

export interface Whereabouts {
  relay: string | undefined;
  /** Where other devices find the page's own server, if that is a relay. */
  origin: string;
}

/** The page's own server if that is a relay, and otherwise the one in the settings. */
export async function locate(): Promise<Whereabouts> {
  const ask = () => fetch(location.href, { method: "HEAD", signal: AbortSignal.timeout(PATIENCE) });
  const response = location.protocol === "file:" ? undefined : await ask().catch(() => undefined);
  const own = response?.headers.get("tickbook-relay");
  if (!own) return { relay: embedded<PageData>("data").relay, origin: "" };
  const origin = new URL(isPrivate(location.href) ? own : "/", location.href).origin;
  return { relay: root.href.replace(/^http/, "ws"), origin };
}

/** Whether an address leads only to the computer that it is opened on. */
export function isPrivate(url: string): boolean {
  return /^(|(.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(new URL(url).hostname);
}

/** This step of this page, with a room to join. */
export function linkTo(code: string, origin = ""): string {
  const url = new URL(origin + location.pathname + location.hash, location.href);
  url.searchParams.set(PARAMETER, code);
  return url.href;
}

/** The room that the page's address invites to. */
export function invitation(): string | null {
  return new URLSearchParams(location.search).get(PARAMETER);
}

/** Keeps a reload from joining that room again. */
export function forgetInvitation(): void {
  const url = new URL(location.href);
  url.searchParams.delete(PARAMETER);
  if (invitation() !== null) history.replaceState(history.state, "", url);
}
