import { find } from "../elements.js";
import { offerOf } from "./offers.js";

/** Where not all of it fits, scrolls to your buttons for your turn, and else to the table.
 * @param {import("../../web/js/types.js").Room} room */
export function frameTable(room) {
  const view = room.local("framing", () => ({ atButtons: false }));
  // A frame later, a first game's hint has taken its place.
  requestAnimationFrame(() => {
    const wanted = !!offerOf(room.snapshot, "pass") && !document.querySelector(".spicy-moment");
    if (wanted === view.atButtons) return;
    view.atButtons = wanted;
    const dock = wanted && find("dock");
    if (dock) dock.scrollIntoView({ block: "nearest" });
    else scrollTo({ top: 0 });
  });
}
