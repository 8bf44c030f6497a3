// Commands and other requests. They go one at a time, in the order given.
import { address } from "./address.js";
import { live } from "./socket.js";
import { toast } from "./toast.js";

/** @typedef {{ok: boolean, error: string | null} & Record<string, any>} Reply */

const RETRIES = [150, 500, 1000, 2000];
const PATIENCE = 10_000;
const UNREACHABLE = "The table did not answer. When it is back, check whether that went through.";

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let queued = 0;
let outages = 0;

export const isBusy = () => queued > 0;

/** Resolves once every request so far has been answered, and the page shows the result. */
export const settled = () => queue;

/**
 * Run a table command. A refusal is shown as a toast, unless `quiet`.
 * @param {string} line
 * @param {{quiet?: boolean}} [options]
 */
export function run(line, { quiet = false } = {}) {
  const id = Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("-");
  const seenAtFirst = live.data.get("turn");
  return inTurn(quiet, async () => {
    // The GM's quick presses each mean one more turn. A player's double tap does not.
    const seen = document.body.dataset.viewer === "gm" ? live.data.get("turn") : seenAtFirst;
    for (const pause of RETRIES) {
      const reply = await send("/api/commands", { line, id, seen }, PATIENCE);
      if (reply) return reply;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
    return null;
  });
}

/**
 * POST JSON, or a file as it is, once. A reply with `go` loads that page, and one with `message` shows it.
 * @param {string} path
 * @param {object | Blob} [body]
 * @param {{quiet?: boolean}} [options]
 */
export async function post(path, body = {}, { quiet = false } = {}) {
  const reply = await inTurn(quiet, () => send(path, body));
  if (reply.ok && reply.message) toast(reply.message, "good");
  if (reply.ok && reply.go) location.assign(reply.go);
  return reply;
}

/** @param {boolean} quiet @param {() => Promise<Reply | null>} request @returns {Promise<Reply>} */
function inTurn(quiet, request) {
  const outagesAtFirst = outages;
  queued++;
  const answered = queue.then(async () => {
    // What was pressed during an outage must not all happen minutes later.
    const reply = outages === outagesAtFirst ? await request() : null;
    if (reply) await live.caughtUp();
    else if (outages === outagesAtFirst) outages++;
    queued--;
    if (!reply?.ok && !quiet) toast(reply?.error ?? UNREACHABLE);
    return reply ?? { ok: false, error: UNREACHABLE };
  });
  queue = answered;
  return answered;
}

/** @param {string} path @param {object | Blob} body @param {number} [patience] @returns {Promise<Reply | null>} */
async function send(path, body, patience) {
  const isFile = body instanceof Blob;
  const giveUp = new AbortController();
  const timer = patience && setTimeout(() => giveUp.abort(), patience);
  try {
    const response = await fetch(address(path), {
      method: "POST",
      headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json", Prefer: "return=minimal" },
      body: isFile ? body : JSON.stringify(body),
      signal: giveUp.signal,
    });
    return { ok: response.ok, error: null, ...(await response.json()) };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}
