// The host reads the cards that guests have sent them, one at a time.
import { allItems } from "../web/js/api.js";
import { openDialog } from "../web/js/dialogs.js";
import { box, button, el, fill, focus } from "../web/js/dom.js";
import { attempt } from "../web/js/feedback.js";
import { field } from "../web/js/forms.js";
import { gettext } from "../web/js/i18n.js";
import { loadStyles } from "./desk.js";
import { isTagged, termFields, untaggedNote } from "./host-terms.js";

/** @import { LiveRoom } from "../web/js/room/room.js" */
/** @import { OwnCard, Submission, Topic } from "./types.js" */

/** @param {Submission} sent @param {Topic[]} topics
 * @param {(verdict: object, pressed: Element) => unknown} decide */
function review(sent, topics, decide) {
  const { text, penalty_text, heat, partner, clothes, revision } = sent;
  /** @type {OwnCard} */
  const card = { text, heat, partner, clothes };
  const note = el("input", { maxlength: 200, autocomplete: "off", dir: "auto" });
  /** @param {string} decision @param {string} label @param {string} [kind] */
  function answer(decision, label, kind) {
    const terms = () => ({
      ...card,
      topics: isTagged(card) ? card.topics : null,
      note: note.value,
    });
    return button(label, (node) => decide({ ...terms(), revision, decision }, node), { kind });
  }
  const marks = el("div", { class: "stack" });
  fill(marks, ...termFields(card, topics, marks));
  return [
    el(
      "div",
      { class: "guest-card stack tight", tabindex: -1 },
      el("p", { class: "guest-card-text", dir: "auto" }, text),
      penalty_text && el("p", {}, `${gettext("Forfeit")}: `, el("bdi", {}, penalty_text)),
    ),
    marks,
    el("p", { class: "notice cold small" }, untaggedNote()),
    field(gettext("A note for its writer (optional)"), note),
    answer("approve", gettext("Add it to the game"), "primary"),
    answer("changes", gettext("Ask for changes")),
    answer("reject", gettext("Leave it out")),
  ];
}

/** @param {LiveRoom} room @param {() => Promise<Submission[]>} load */
export async function openReviews(room, load) {
  const [first, topics] = await Promise.all([load(), allItems("/topics"), loadStyles()]);
  const body = box("stack");
  const dialog = openDialog(gettext("A guest’s card"), body);
  /** @param {Submission[]} waiting */
  function show([sent]) {
    if (!sent) return dialog.close();
    /** @param {object} verdict @param {Element} pressed */
    async function decide(verdict, pressed) {
      await attempt(pressed, () => room.ownApi("POST", `/reviews/${sent.id}`, verdict));
      await attempt(null, async () => {
        const now = await load();
        // After a failure the same card still waits, with all that was marked.
        if (!now.some(({ id, revision }) => id === sent.id && revision === sent.revision))
          show(now);
      });
    }
    fill(body, ...review(sent, topics, decide));
    focus(body.querySelector("div"));
  }
  show(first);
}
