// A classic script in the page's head, so that the theme is set before anything is painted.
(() => {
  const root = document.documentElement;
  const STORED = "ambuscade-theme";

  document.addEventListener("click", (event) => {
    if (!(event.target instanceof Element) || !event.target.closest("[data-theme-toggle]")) return;
    root.dataset.theme = root.dataset.theme === "light" ? "dark" : "light";
    remembering(() => localStorage.setItem(STORED, root.dataset.theme || "dark"));
  });
  remembering(() => (root.dataset.theme = localStorage.getItem(STORED) || "dark"));

  /** A browser may forbid storage, and then the theme lasts as long as the page. @param {() => void} action */
  function remembering(action) {
    try {
      action();
    } catch {}
  }
})();
