import { address, toast } from "../js/shell.js";

/** A fragment's HTML. After a failure, which is shown, it is null. @param {string} path */
export async function fetched(path) {
  try {
    const response = await fetch(address(path));
    if (response.ok) return await response.text();
    toast((await response.json()).error);
  } catch {
    toast("The table did not answer.");
  }
  return null;
}
