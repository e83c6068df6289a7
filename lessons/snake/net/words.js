// A peer's state, as a player should hear it.

const REFUSALS = {
  content: "The host has another version of the game. Reload the page on both sides.",
  hero: "The host does not know your hero",
  full: "The room is full",
  started: "That game has already started",
};

/** `nameOf` gives the name of a slot. */
export function describe({ status, waitingFor, desyncStep, reason }, nameOf) {
  if (status === "waiting") return `Waiting for ${waitingFor.map(nameOf).join(" and ")}`;
  if (status === "desync") return `Desync found at ${desyncStep ? `tick ${desyncStep}` : "the end"}`;
  if (status === "refused") return REFUSALS[reason];
  return {
    lobby: "In the lobby",
    ready: "Ready",
    running: "Running",
    paused: "Paused",
    over: "Game over",
    left: "Left the game",
    removed: "Dropped by the host",
    hostLeft: "The host is gone",
  }[status];
}
