// As much of Roll20's documented Mod API as the script uses. Reads a game from standard input, and prints what became of it.
const { readFileSync } = require("node:fs");
const { runInNewContext } = require("node:vm");

const game = JSON.parse(readFileSync(0, "utf8"));
const handlers = {};
const chat = [];

const wrapped = (properties) => ({
  id: properties._id,
  get: (name) => properties[name],
  set(name, value) {
    if (name.startsWith("_") || !(name in properties)) throw new Error(`${name} cannot be set`);
    if (typeof value !== "string") throw new Error(`${name} takes a string`);
    properties[name] = value;
  },
});
const campaign = { turnorder: "", initiativepage: false, playerpageid: "page" };
const usual = { _type: "graphic", _subtype: "token", _pageid: "page", layer: "objects", statusmarkers: "" };
const tokens = game.tokens.map((token) => ({ ...usual, ...token }));
const findObjs = (wanted) =>
  tokens.filter((token) => Object.entries(wanted).every(([name, value]) => token[name] === value)).map(wrapped);

runInNewContext(game.script, {
  on: (event, handler) => (handlers[event] = handler),
  Campaign: () => wrapped(campaign),
  findObjs,
  getObj: (_type, _id) => findObjs({ _type, _id })[0],
  playerIsGM: (id) => id === "gm",
  sendChat: (_speaker, text) => chat.push(text),
  state: {},
});
handlers.ready();
for (const message of game.messages) {
  handlers["chat:message"]({ type: message.content.startsWith("!") ? "api" : "general", playerid: "gm", ...message });
}
const markers = Object.fromEntries(tokens.map((token) => [token._id, token.statusmarkers]));
console.log(JSON.stringify({ order: JSON.parse(campaign.turnorder || "null"), markers, chat }));
