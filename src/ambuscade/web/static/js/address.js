/**
 * A path on the server, marked with whose page this is: one browser may hold the GM's key and players' keys at once.
 * A preparing page says so too, since its encounter may not be the one on the table.
 * @param {string} path
 */
export function address(path) {
  const url = new URL(path, location.href);
  url.searchParams.set("as", document.body.dataset.viewer || "");
  if ("preparing" in document.body.dataset) url.searchParams.set("preparing", "1");
  return url.href;
}
