// What is always in reach: the veto, one's limits, and hiding the screen.
import { part, setText } from "../../web/js/dom.js";
import { gettext } from "../../web/js/i18n.js";
import { hideScreen } from "./curtain.js";
import { openLimits } from "./limits.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Snapshot, Update } from "./types.js" */

/** @param {HTMLElement} table @param {Room} room @returns {Update} */
export function mountTools(table, room) {
  const [veto, limits, promise] = [
    part(table, "veto"),
    part(table, "limits"),
    part(table, "promise"),
  ];
  veto.addEventListener("click", () => {
    const offer = vetoOffer(room.snapshot);
    if (offer) room.act({ type: "veto", at: offer.at }, veto);
  });
  limits.addEventListener("click", () => openLimits(room));
  part(table, "hide").addEventListener("click", hideScreen);
  part(table, "dock").hidden = room.tv;
  return (snapshot) => {
    for (const node of [veto, limits, promise]) node.hidden = snapshot.you === null;
    veto.setAttribute("aria-disabled", String(!vetoOffer(snapshot)));
    setText(promise, vetoPromise(snapshot));
  };
}

/** @param {Snapshot} snapshot */
function vetoOffer({ actions }) {
  return actions.find(({ type }) => type === "veto");
}

/** @param {Snapshot} snapshot */
function vetoPromise({ view }) {
  return view.teams.flatMap(({ seats }) => seats).length > 2
    ? gettext("A veto is free, and nobody sees who gave it.")
    : gettext("A veto is free. With two players, it is obvious who gave it.");
}
