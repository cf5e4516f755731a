/** @import { Room } from "../../web/js/types.js" */
/** @import { Update } from "./types.js" */

/** The row of quiet buttons under the table.
 * @param {HTMLElement} row @param {Room} room @returns {Update} */
export function mountExtras(row, room) {
  return ({ you }) => {
    row.hidden = room.tv || you === null;
  };
}
