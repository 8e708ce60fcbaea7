// Calls the server. A failure becomes an Error whose message can be shown as it is.
export const PATIENCE_MS = 20_000;

export function get(parts, query = {}, signal = null) {
  const given = Object.entries(query).filter(([, value]) => value);
  return call(parts, `?${new URLSearchParams(given)}`, { signal });
}

export function post(parts, body = {}) {
  const headers = { "Content-Type": "application/json" };
  const signal = AbortSignal.timeout(PATIENCE_MS);
  return call(parts, "", { method: "POST", headers, body: JSON.stringify(body), signal });
}

async function call(parts, search, options) {
  const address = `api/${parts.map(encodeURIComponent).join("/")}${search}`;
  const response = await fetch(address, options).catch(unanswered);
  if (response.ok) return response.json().catch(unanswered);
  const { error } = await response.json().catch(() => ({}));
  throw new Error(error ?? `The viewer could not do that (HTTP ${response.status}).`);
}

function unanswered() {
  throw new Error("The viewer does not answer. Is `greenwhite serve` still running?");
}
