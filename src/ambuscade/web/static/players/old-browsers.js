// A classic script in the oldest syntax, since it must run where the modules cannot.
(function () {
  // Televisions before Chromium 86 lack only this.
  Element.prototype.replaceChildren = Element.prototype.replaceChildren || /** @this {Element} */ function () {
    this.textContent = "";
    this.append.apply(this, Array.prototype.slice.call(arguments));
  };

  // A module that a browser cannot read fails without a word, and the page would never change.
  window.addEventListener("load", function () {
    if (document.body.hasAttribute("data-started") && customElements.get("battle-map")) return;
    /** @type {HTMLElement} */ (document.getElementById("too-old")).removeAttribute("hidden");
  });
})();
