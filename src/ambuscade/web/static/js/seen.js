// What the sender was looking at. It goes with each command, so that the table can refuse one that came too late.
import { live } from "./socket.js";

/** Nobody reads a change and answers it in less than this, in milliseconds. */
const READING_TIME = 400;

/** @typedef {{seen?: string, step?: number}} Seen The turn and, for the GM, the latest step. */

/** @type {Seen} */
let shown = {};
/** @type {{before: Seen, at: number} | null} */
let byPhone = null;

/** @param {() => boolean} isOwnChange */
export function followTheTable(isOwnChange) {
  document.addEventListener("drawn", () => {
    const latest = live.data.get("latest");
    const now = { seen: live.data.get("turn"), step: latest?.step };
    if (now.step !== shown.step) byPhone = latest?.by_phone && !isOwnChange() ? { before: shown, at: performance.now() } : null;
    shown = now;
  });
}

/** What a phone did just before the GM's press cannot be what the press was about. @param {number} pressed @returns {Seen} */
export const seenAt = (pressed) => (byPhone && pressed < byPhone.at + READING_TIME ? byPhone.before : shown);

/** The table's name for an open question, such as "save Wren". @param {string} question @returns {string} */
export const asking = (question) => live.data.get("open-questions")?.[question] ?? "closed";
