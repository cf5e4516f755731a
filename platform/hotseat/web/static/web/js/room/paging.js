const PAGE_MS = 8000;
const OVERLAP = 0.2;

/** Nobody scrolls a TV, so a column that is too long turns its own pages. A pointer holds it. */
export function turnPages() {
  setInterval(() => {
    const columns = document.querySelectorAll(".lobby-column, .result-columns > :last-child");
    for (const column of columns) if (!column.matches(":hover")) turn(column);
  }, PAGE_MS);
}

/** @param {Element} column */
function turn(column) {
  const { scrollTop, scrollHeight, clientHeight } = column;
  const atEnd = scrollTop + clientHeight >= scrollHeight - 1;
  column.scrollTo({ top: atEnd ? 0 : scrollTop + clientHeight * (1 - OVERLAP) });
}
