// Counts down every `[data-ends]`, by the server's time: a TV's own clock is often wrong.
let aheadMs = 0;

/** @param {Response} response */
export function setClock(response) {
  setServerTime(Date.parse(response.headers.get("Date") || ""));
}

/** @param {number} serverMs */
export function setServerTime(serverMs) {
  // The header has whole seconds, so following each one would make the clock jump.
  if (Math.abs(serverMs - Date.now() - aheadMs) > 3000) aheadMs = serverMs - Date.now();
}

export function drawClocks() {
  for (const node of document.querySelectorAll(/** @type {"b"} */ ("[data-ends]"))) {
    const left = Math.max(0, Math.ceil(Number(node.dataset.ends) - (Date.now() + aheadMs) / 1000));
    node.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  }
}

setInterval(drawClocks, 500);
