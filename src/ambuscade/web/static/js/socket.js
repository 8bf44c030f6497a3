// Keeps a live screen up to date, through sleep, lost Wi-Fi and restarts of the server.
// Televisions load this file and those that it imports, so they keep to what Chromium 76 can run.
import { address } from "./address.js";
import { morph, morphRows } from "./morph.js";
import { toast } from "./toast.js";

const HEARTBEAT = 4000;
const GRACE = 1200;

/**
 * @typedef {object} Update
 * @property {Record<string, string>} [html]
 * @property {Record<string, {changed: Record<string, string>, order?: string[]}>} [rows]
 * @property {Record<string, any>} [data]
 * @property {Record<string, object>} [fields] Changes to data that was sent before.
 * @property {number} [pong]
 * @property {string} [error]
 */

export class LiveScreen {
  /** @type {Record<string, any>} What this page has told the server, such as who is selected. */
  state = {};
  /** @type {Map<string, any>} The latest of each JSON piece. */
  data = new Map();
  /** @type {Map<string, ((value: any) => void)[]>} */
  #listeners = new Map();
  /** @type {Map<number, () => void>} */
  #awaited = new Map();
  /** @type {WebSocket | null} */
  #socket = null;
  #heartbeat = 0;
  #pings = 0;
  #failures = 0;
  #isHeard = false;
  #retry = 0;
  #grace = 0;

  /** @param {string} name @param {(isCutOff: boolean) => void} [showCutOff] */
  constructor(name, showCutOff = () => {}) {
    this.name = name;
    this.showCutOff = showCutOff;
  }

  start() {
    this.stop();
    this.#heartbeat = setInterval(this.#beat, HEARTBEAT);
    document.addEventListener("visibilitychange", this.#comeBack);
    addEventListener("online", this.#connect);
    addEventListener("offline", this.#lost);
    this.#connect();
  }

  stop() {
    clearInterval(this.#heartbeat);
    document.removeEventListener("visibilitychange", this.#comeBack);
    removeEventListener("online", this.#connect);
    removeEventListener("offline", this.#lost);
    this.#drop();
  }

  /** Call `listener` with a JSON piece, now and whenever it changes. @param {string} name @param {(value: any) => void} listener */
  onPiece(name, listener) {
    this.#listeners.set(name, [...(this.#listeners.get(name) || []), listener]);
    if (this.data.has(name)) listener(this.data.get(name));
  }

  /** Change the state that the screen is drawn from. Resolves once the page shows it. @param {Record<string, any>} change */
  tell(change) {
    Object.assign(this.state, change);
    return this.#ask({ state: this.state });
  }

  /** Resolves once the page shows all that has happened so far, or is known to be cut off. */
  caughtUp() {
    return this.#ask({});
  }

  /** @param {object} message @returns {Promise<void>} */
  #ask = (message) => {
    if (!this.#socket || this.#socket.readyState !== WebSocket.OPEN) return Promise.resolve();
    this.#socket.send(JSON.stringify({ ...message, ping: ++this.#pings }));
    return new Promise((resolve) => this.#awaited.set(this.#pings, resolve));
  };

  /** A phone drops its sockets without a word, so a page that comes back trusts nothing. */
  #comeBack = () => document.hidden || this.#connect();

  #connect = () => {
    this.#drop();
    const socket = (this.#socket = new WebSocket(address(`/socket/${this.name}`).replace("http", "ws")));
    this.#isHeard = true;
    socket.onopen = () => this.tell({});
    socket.onmessage = (event) => this.#apply(JSON.parse(event.data));
    socket.onclose = () => this.#lost();
  };

  #drop = () => {
    clearTimeout(this.#retry);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#answer(Infinity);
  };

  #beat = () => {
    if (!this.#socket) return;
    if (!this.#isHeard) return this.#lost();
    this.#isHeard = false;
    this.caughtUp();
  };

  #lost = () => {
    this.#drop();
    this.#grace = this.#grace || setTimeout(() => this.showCutOff(true), GRACE);
    this.#retry = setTimeout(() => this.#connect(), Math.min(2000, 200 * 2 ** this.#failures++));
    // A socket cannot tell a revoked key from a dead network.
    // Not at once: a GM who has just revoked every key is still being handed the new one.
    if (this.#failures < 2) return;
    fetch(address("/socket")).then((reply) => reply.status === 401 && location.reload(), () => {});
  };

  /** @param {number} pong */
  #answer = (pong) => {
    for (const [ping, resolve] of this.#awaited) {
      if (ping > pong) break;
      this.#awaited.delete(ping);
      resolve();
    }
  };

  /** @param {Update} update */
  #apply = ({ html = {}, rows = {}, data = {}, fields = {}, pong = 0, error }) => {
    this.#isHeard = true;
    clearTimeout(this.#grace);
    this.#failures = this.#grace = 0;
    this.showCutOff(false);
    for (const [id, content] of Object.entries(html)) {
      const element = document.getElementById(id);
      if (element) morph(element, content);
    }
    for (const [id, { changed, order }] of Object.entries(rows)) {
      const list = document.getElementById(id);
      if (list) morphRows(list, changed, order);
    }
    this.#answer(pong);
    for (const [name, changed] of Object.entries(fields)) data[name] = { ...this.data.get(name), ...changed };
    for (const [name, value] of Object.entries(data)) this.data.set(name, value);
    for (const [name, value] of Object.entries(data)) (this.#listeners.get(name) || []).forEach((listener) => listener(value));
    if (error) toast(error);
    document.body.dataset.live = "";
    const names = Object.keys({ ...html, ...rows, ...data });
    if (names.length) document.dispatchEvent(new CustomEvent("drawn", { detail: names }));
  };
}

/** This page's screen. On a page that has none, it never connects. */
export const live = new LiveScreen(document.body.dataset.screen || "", (isCutOff) => {
  /** @type {HTMLElement} */ (document.getElementById("cut-off")).hidden = !isCutOff;
});
