// Every page loads this, and other modules import what they need from it.
import { live } from "./socket.js";

export { address } from "./address.js";
export { confirmed, copy, placeBeside, runFrom } from "./hooks.js";
export { onKey } from "./keys.js";
export { filled, inQuotes, quoted } from "./lines.js";
export { morph } from "./morph.js";
export { post, run, settled, tell } from "./requests.js";
export { toast } from "./toast.js";
export { live };

export const onPiece = live.onPiece.bind(live);

if (live.name) live.start();
