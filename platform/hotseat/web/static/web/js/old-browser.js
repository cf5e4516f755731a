// No module and no new syntax, since this must run where nothing else does.
// The features below came with the versions in scripts/floors/support.js.
(function () {
  var supports = function (/** @type {string} */ condition) {
    return !!window.CSS && CSS.supports(condition);
  };
  var canShowTable = supports("(width: min(1px, 2px))") && "ListFormat" in Intl;
  var canPlay = supports("selector(:has(*))") && "HTMLDialogElement" in window;
  var notice = document.getElementById("old-browser");
  if (!notice) return;
  if (canShowTable) notice.setAttribute("data-suits-tv", "yes");
  notice.hidden = document.body.classList.contains("tv") ? canShowTable : canPlay;
})();
