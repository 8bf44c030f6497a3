// Commands and other requests. They go one at a time, in the order given.
import { address } from "./address.js";
import { noteRequest } from "./presses.js";
import { asking, followTheTable, seenAt } from "./seen.js";
import { live } from "./socket.js";
import { toast } from "./toast.js";

/** @typedef {{ok: boolean, error: string | null} & Record<string, any>} Reply */

const RETRIES = [150, 500, 1000, 2000];
const PATIENCE = 10_000;
/** People press these many times, quickly, and mean each press. */
const REPEATABLE = ["undo", "redo"];
const UNREACHABLE = "The table did not answer. When it is back, check whether that went through.";

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let queued = 0;
let telling = 0;
let outages = 0;
/** @type {{what: unknown, reply: Promise<Reply>, isLeaving: boolean} | null} */
let newest = null;

const isSending = () => queued > 0;
export const isBusy = () => queued + telling > 0;

/** Resolves once every request so far has been answered, and the page shows the result. */
export const settled = () => queue;

followTheTable(isSending);
// The Back button can bring a page back just as it was left.
addEventListener("pageshow", () => (newest = null));

/**
 * Run a table command, or several that must go together. A refusal is shown as a toast, unless `quiet`.
 * With `answers`, such as "save Wren", it is refused if that question is no longer the one that the page was showing.
 * @param {string | string[]} lines
 * @param {{quiet?: boolean, answers?: string}} [options]
 */
export function run(lines, { quiet = false, answers } = {}) {
  const [line, ...then] = [lines].flat();
  const id = Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("-");
  const pressed = performance.now();
  const [seenAtFirst, question] = [seenAt(pressed), answers ? asking(answers) : undefined];
  const request = async () => {
    // The GM's quick keys each mean one more turn, or one more step back.
    const seen = document.body.dataset.viewer === "gm" ? seenAt(pressed) : seenAtFirst;
    for (const pause of RETRIES) {
      const reply = await send("/api/commands", { line, then, id, answers: question, ...seen }, PATIENCE);
      if (reply) return reply;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
    return null;
  };
  if (!REPEATABLE.includes(line)) return once(JSON.stringify(lines), () => inTurn(quiet, request));
  newest = null;
  return inTurn(quiet, request);
}

/**
 * POST JSON, or a file as it is, once. A reply with `go` loads that page, and one with `message` shows it.
 * @param {string} path
 * @param {object | Blob} [body]
 * @param {{quiet?: boolean}} [options]
 */
export function post(path, body = {}, { quiet = false } = {}) {
  return once(body instanceof Blob ? body : JSON.stringify([path, body]), async () => {
    const reply = await inTurn(quiet, () => send(path, body));
    if (reply.ok && reply.message) toast(reply.message, "good");
    if (reply.ok && reply.go) location.assign(reply.go);
    return reply;
  });
}

/** Change the state that the screen is drawn from. A key that is pressed meanwhile waits for the new screen. @param {Record<string, any>} change */
export function tell(change) {
  const shown = live.tell(change);
  telling++;
  queue = Promise.all([queue, shown.then(() => telling--)]);
  return shown;
}

/** The same request again, before the first is answered, is the same intention. @param {unknown} what @param {() => Promise<Reply>} request */
function once(what, request) {
  if (newest && newest.what === what && (isSending() || newest.isLeaving)) return newest.reply;
  const made = { what, reply: request(), isLeaving: false };
  newest = made;
  made.reply.then((reply) => (made.isLeaving = Boolean(reply.ok && reply.go)));
  noteRequest(made.reply);
  return made.reply;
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
