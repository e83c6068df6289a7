/** JSON that Rust can read: half of a surrogate pair becomes U+FFFD, as it does when Node prints one. */
export function toJson(message: object): string {
  const json = JSON.stringify(message);
  if (!json.includes("\\ud")) return json;
  return JSON.stringify(message, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
}
