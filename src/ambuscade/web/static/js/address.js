/**
 * A path on the server, marked with whose page this is: one browser may hold the GM's key and players' keys at once.
 * @param {string} path
 */
export function address(path) {
  const url = new URL(path, location.href);
  url.searchParams.set("as", document.body.dataset.viewer || "");
  return url.href;
}
