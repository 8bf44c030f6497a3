// Ambuscade for Roll20: sets the turn tracker from the line that "Copy for Roll20" gives.
// Paste this file into the game's Mod scripts. MIT licence.

on("ready", () => {
  "use strict";

  const FORMAT = "1";
  // Surprised and flat-footed. Any other token marker's name will do.
  const MARKERS = { s: "screaming", f: "broken-shield" };

  const folded = (name) => String(name || "").toLowerCase().replace(/[\s"“”]/g, "").replace(/’/g, "'");
  const kindOf = (name) => name.replace(/ \d+$/, "");
  const isVisible = (token) => token.get("layer") === "objects";

  // Chat would roll or expand some characters in a name, and show others as HTML.
  const whisper = (text) => {
    const safe = text.replace(/[^\w ,.:\u00a0-\uffff-]/g, (character) => `&#${character.charCodeAt(0)};`);
    sendChat("Ambuscade", `/w gm ${safe}`, null, { noarchive: true });
  };

  /** The rows, or null if the line was damaged. */
  function rowsIn(words) {
    try {
      const rows = words.slice(0, -1).map((word) => word.split(",").map(decodeURIComponent));
      if (words[words.length - 1] !== "end" || rows.some((row) => row.length !== 4)) return null;
      return rows.map(([name, label, count, marks]) => ({ name, label, count, marks, token: null }));
    } catch (error) {
      return null;
    }
  }

  function pageFor(message) {
    const selected = (message.selected || []).map((one) => getObj(one._type, one._id)).find(Boolean);
    return selected ? selected.get("_pageid") : Campaign().get("playerpageid");
  }

  /** A token with the creature's own name wins. Then tokens all called "Goblin" are dealt to Goblin 1, Goblin 2... */
  function findTokens(rows, page) {
    const free = findObjs({ _type: "graphic", _subtype: "token", _pageid: page })
      .filter((token) => isVisible(token) || token.get("layer") === "gmlayer")
      .sort((one, other) => isVisible(other) - isVisible(one) || (one.id < other.id ? -1 : 1));
    const creatures = rows.filter((row) => row.name);
    creatures.sort((one, other) => one.name.length - other.name.length || (one.name < other.name ? -1 : 1));
    for (const nameOf of [(row) => row.name, (row) => kindOf(row.name)]) {
      for (const row of creatures.filter((one) => !one.token)) {
        const index = free.findIndex((token) => folded(token.get("name")) === folded(nameOf(row)));
        if (index >= 0) [row.token] = free.splice(index, 1);
      }
    }
  }

  const markersOn = (token) => String(token.get("statusmarkers") || "").split(",").filter(Boolean);

  /** Takes off only the markers that this script put on. */
  function mark(rows) {
    for (const { id, marker } of (state.Ambuscade || {}).marked || []) {
      const token = getObj("graphic", id);
      if (token) token.set("statusmarkers", markersOn(token).filter((one) => one !== marker).join(","));
    }
    state.Ambuscade = { marked: [] };
    for (const { token, marks } of rows.filter((row) => row.token)) {
      for (const [letter, marker] of Object.entries(MARKERS)) {
        if (marks.includes(letter) && !markersOn(token).some((one) => one.split("@")[0] === marker)) {
          token.set("statusmarkers", [...markersOn(token), marker].join(","));
          state.Ambuscade.marked.push({ id: token.id, marker });
        }
      }
    }
  }

  function turnOf({ token, label, count, marks }, page) {
    const pr = count === "" ? "" : Number(count);
    if (token) return { id: token.id, pr, custom: "", _pageid: page };
    const notes = [marks.includes("s") && "surprised", marks.includes("f") && "flat-footed"].filter(Boolean);
    const text = label.replace(/</g, "‹").replace(/>/g, "›") + (notes.length ? ` (${notes.join(", ")})` : "");
    return { id: "-1", pr, custom: text, _pageid: page };
  }

  on("chat:message", (message) => {
    const [command, format, ...words] = String(message.content).trim().split(/\s+/);
    if (message.type !== "api" || command !== "!ambuscade" || !playerIsGM(message.playerid)) return;
    if (/^\d+$/.test(format) && format !== FORMAT) {
      whisper("This line is for another version of the script. Install the one that came with your Ambuscade.");
      return;
    }
    const rows = format === FORMAT ? rowsIn(words) : null;
    if (!rows) {
      whisper("That line is not whole, so nothing was changed. Press Copy for Roll20 and paste all of it.");
      return;
    }
    const page = pageFor(message);
    findTokens(rows, page);
    mark(rows);
    Campaign().set("turnorder", JSON.stringify(rows.map((row) => turnOf(row, page))));
    if (rows.length && !Campaign().get("initiativepage")) Campaign().set("initiativepage", page);
    const missing = rows.filter((row) => row.name && !row.token).map((row) => row.name);
    const done = rows.length ? "The turn order is set." : "The turn order is cleared.";
    whisper(missing.length ? `${done} These have no token here, and are text rows: ${missing.join(", ")}.` : done);
  });
});
