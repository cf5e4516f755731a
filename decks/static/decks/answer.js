// The page that follows a form tells whether it was saved. This is no module, so that it has run
// before "Saved" shows: whoever then leaves at once is not offered their saved work again.
(() => {
  // forms.js writes this as a form is sent.
  const SENT = "hotseat-sent";
  const page = /** @type {HTMLScriptElement} */ (document.currentScript).dataset;
  const sent = JSON.parse(sessionStorage.getItem(SENT) ?? "null");
  sessionStorage.removeItem(SENT);
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (!page.user || arrival?.type !== "navigate" || document.referrer !== sent?.from) return;
  // Without a redirect, the page may hold the same form again. forms.js looks once it is there.
  if (!arrival.redirectCount) page.answers = sent.key;
  else if (!page.messages?.includes("error")) localStorage.removeItem(sent.key);
})();
