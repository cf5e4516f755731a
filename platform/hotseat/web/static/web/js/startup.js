// Says why a page cannot run: its browser is too old, or its scripts did not arrive.
// No module and no new syntax, since this must run where nothing else does. It comes before the
// page's other deferred scripts, so that it hears of their failure.
(function () {
  var TV_RETRY_MS = 5000;
  var isTv = document.body.classList.contains("tv");
  var supports = function (/** @type {string} */ condition) {
    return !!window.CSS && CSS.supports(condition);
  };
  // These features came with the versions in scripts/floors/support.js.
  var canShowTable = supports("(width: min(1px, 2px))") && "ListFormat" in Intl;
  var canPlay = supports("selector(:has(*))") && "HTMLDialogElement" in window;
  var tooOld = /** @type {HTMLElement} */ (document.getElementById("old-browser"));
  if (canShowTable) tooOld.setAttribute("data-suits-tv", "yes");
  tooOld.hidden = isTv ? canShowTable : canPlay;

  var notice = /** @type {HTMLElement} */ (document.getElementById("not-loaded"));
  if (!notice || !tooOld.hidden || !document.querySelector("script[type=module]")) return;

  /** A module that failed to load is not fetched again until the page is. */
  function reload() {
    location.reload();
  }

  /** Nobody reloads a TV. It asks first, since the browser's own error page would never retry. */
  function reloadOnceServed() {
    setTimeout(function () {
      fetch(location.href, { cache: "no-store" }).then(function (response) {
        if (response.status < 500) reload();
        else reloadOnceServed();
      }, reloadOnceServed);
    }, TV_RETRY_MS);
  }

  /** @param {Event} event */
  function showFailure(event) {
    var script = event.target;
    // Extensions and apps' browsers add scripts of their own, which the page can do without.
    var isOurs = script instanceof HTMLScriptElement && script.src.startsWith(location.origin);
    if (!isOurs || !notice.hidden) return;
    notice.hidden = false;
    if (isTv) reloadOnceServed();
  }

  /** @type {HTMLElement} */ (notice.querySelector("button")).onclick = reload;
  document.addEventListener("error", showFailure, true);
})();
