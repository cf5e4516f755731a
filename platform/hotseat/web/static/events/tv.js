import { byId, fill } from "../web/js/dom.js";
import { keepLive } from "./live.js";

const TURN_PAGE_MS = 8000;

function gone() {
  fill(byId("live"));
  byId("revoked").hidden = false;
}

/** Nobody can scroll a TV, so a long list of tables turns its own pages. */
function turnPage() {
  const list = document.querySelector(".tv-tables");
  if (!list) return;
  const { top, bottom } = list.getBoundingClientRect();
  const boxes = [...list.children].map((table) => table.getBoundingClientRect());
  const next = boxes.find((box) => box.bottom > bottom + 1 && box.top > top + 1);
  list.scrollTo({ top: next ? list.scrollTop + next.top - top : 0 });
}

addEventListener("hashchange", () => location.reload());
setInterval(turnPage, TURN_PAGE_MS);
keepLive({ page: "tv", everyMs: 2000, token: location.hash.slice(1), gone });
