import { box, button } from "../dom.js";

/** Tiles in a dialog. Choosing one closes it. @param {import("../types.js").MenuItem[]} items */
export function actionList(items) {
  const tiles = items.map(({ label, icon, run }) => {
    /** @param {HTMLElement} node */
    const choose = (node) => {
      const dialog = node.closest("dialog");
      if (dialog) dialog.close();
      run();
    };
    return button(label, choose, { icon, kind: "quiet" });
  });
  return box("action-list", ...tiles);
}
