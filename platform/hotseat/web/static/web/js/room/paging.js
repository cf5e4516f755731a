const PAGE_MS = 8000;
const OVERLAP = 0.2;

/** Nobody scrolls a TV, so a column that is too long turns its own pages. A pointer holds it. */
export function turnPages() {
  const columns = () => document.querySelectorAll(".lobby-column, .result-columns > :last-child");
  let timer = 0;
  function begin() {
    clearInterval(timer);
    for (const column of columns()) column.scrollTop = 0;
    timer = setInterval(() => {
      for (const column of columns()) if (!column.matches(":hover")) turn(column);
    }, PAGE_MS);
  }
  // Each screen opens on its first page, which holds the players or the series, for a whole turn.
  new MutationObserver(begin).observe(document.body, { attributeFilter: ["data-screen"] });
  begin();
}

/** @param {Element} column */
function turn(column) {
  const { scrollTop, scrollHeight, clientHeight } = column;
  const atEnd = scrollTop + clientHeight >= scrollHeight - 1;
  column.scrollTo({ top: atEnd ? 0 : scrollTop + clientHeight * (1 - OVERLAP) });
}
