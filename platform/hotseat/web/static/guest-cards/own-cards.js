import { box, button, el } from "../web/js/dom.js";
import { gettext } from "../web/js/i18n.js";

/** @import { Submission } from "./types.js" */

/** @param {Submission} card @returns {[words: string, tone: string]} */
export function statusOf({ status, tonight, library, reviewer, left_out }) {
  if (status === "pending" && reviewer === "host") return [gettext("Waiting for the host"), ""];
  if (status === "pending") {
    return [tonight ? gettext("Waiting for review") : gettext("Waiting for the library"), ""];
  }
  if (status === "changes") return [gettext("Changes asked"), "gold"];
  if (status === "rejected") return [gettext("Not accepted"), "bad"];
  if (status === "withdrawn") return [gettext("Withdrawn"), ""];
  if (left_out) return [gettext("Approved, but not dealt"), "gold"];
  if (!tonight) return [gettext("Approved for the deck"), "good"];
  const words = library
    ? gettext("Approved, for the library too")
    : gettext("Approved for tonight");
  return [words, "good"];
}

/**
 * @param {Submission} card
 * @param {{revise(card: Submission): void, withdraw(card: Submission, button: Element): void}} actions
 */
export function ownCard(card, { revise, withdraw }) {
  const [words, tone] = statusOf(card);
  const grounds = card.status === "pending" ? [] : [card.reason_in_words, card.note];
  if (card.left_out) grounds.push(gettext("This table’s rules leave out cards like this one."));
  const kind = card.status === "changes" ? "primary" : "";
  return el(
    "li",
    { class: "guest-card stack tight", "data-key": card.id },
    el("p", {}, el("span", { class: `badge ${tone}` }, words)),
    el("p", { class: "guest-card-text" }, card.text),
    ...grounds.map((line) => line && el("p", { class: "small muted" }, line)),
    box(
      "row",
      card.can_revise && button(gettext("Revise"), () => revise(card), { icon: "pencil", kind }),
      card.can_withdraw &&
        button(gettext("Withdraw"), (node) => withdraw(card, node), {
          icon: "trash",
          kind: "quiet",
        }),
    ),
  );
}
