import { openDialog } from "../dialogs.js";
import { button, byId, el } from "../dom.js";
import { choices, form } from "../forms.js";
import { gettext } from "../i18n.js";
import { ageField, identityFrom, nameField, sexField } from "../identity.js";
import { avatar } from "../people.js";
import { lastOf } from "../values.js";
import { follow } from "./redraw.js";

/** @import { LiveRoom } from "./room.js" */

const RETRY_MS = 50;

/** @param {LiveRoom} room @param {{profile: string[]}} [asked] */
export function addCompanion(room, asked = room.game) {
  /** @param {FormData} data */
  async function add(data) {
    await room.ownApi("POST", "/companions", identityFrom(data));
    dialog.close();
  }
  const dialog = openDialog(
    gettext("Share this phone"),
    el(
      "p",
      { class: "muted" },
      gettext(
        "Hand it over, so that they fill this in themselves. In the game, everyone gives their own answers.",
      ),
    ),
    form(gettext("Take a seat"), add, nameField(""), sexField(asked), ageField(room.game)),
  );
}

/** @param {LiveRoom} room @param {number} seat */
function askToPass(room, seat) {
  const name = room.name(seat);
  const takeOver = () => room.speakFor(seat) && dialog.close();
  const dialog = openDialog(
    gettext("Pass the phone to %(name)s", { name }),
    avatar(room.seat(seat)),
    button(gettext("I am %(name)s", { name }), takeOver, { kind: "gold large wide" }),
    button(gettext("Not yet"), () => dialog.close(), { kind: "quiet" }),
  );
  dialog.classList.add("pass", "stage");
  return dialog;
}

/** The seat on this phone that play waits for, if somebody else holds it. @param {LiveRoom} room */
function nextHolder(room) {
  const { status, awaited, you } = room.snapshot;
  if (status !== "playing" || you === null || awaited.includes(you)) return undefined;
  return room.snapshot.me.carries.find((seat) => awaited.includes(seat));
}

/** @param {LiveRoom} room */
function switcher(room) {
  /** @type {[string, string][]} */
  const people = room.onThisPhone.map(({ seat, name }) => [String(seat), name]);
  const pills = choices(gettext("Playing as"), "holder", people, String(room.snapshot.you));
  pills.addEventListener("click", (event) => {
    if (!(event.target instanceof HTMLInputElement)) return;
    if (!room.speakFor(Number(event.target.value))) event.preventDefault();
  });
  return pills;
}

/** @param {LiveRoom} room */
function sharesScreen({ table, snapshot }) {
  return Boolean(table.sharesScreen && table.sharesScreen(snapshot));
}

/** The phone speaks for whoever is asked, once for each question: somebody who then taps their own
 * name, say to set their limits, keeps it. @param {LiveRoom} room */
function followQuestions(room) {
  let followed = "";
  let retry = 0;
  function review() {
    clearTimeout(retry);
    const { game_number, awaited, view } = room.snapshot;
    const question = JSON.stringify([game_number, awaited, lastOf(view.log || [])]);
    const next = nextHolder(room);
    if (next === undefined) followed = question;
    if (next === undefined || followed === question || !sharesScreen(room)) return;
    // An open dialog belongs to the present holder, and so does an action that is under way.
    if (document.querySelector("dialog[open]") || !room.connection.speakFor(next))
      retry = setTimeout(review, RETRY_MS);
  }
  room.observe(review);
}

/** @param {LiveRoom} room */
export function runSharedPhone(room) {
  follow(room, byId("holder"), () => [room.onThisPhone.length > 1 && switcher(room)]);
  followQuestions(room);
  /** @type {HTMLDialogElement | undefined} */
  let prompt;
  /** @type {number | undefined} */
  let promptedFor;
  room.observe(({ you }, previous) => {
    const next = sharesScreen(room) ? undefined : nextHolder(room);
    if (next === promptedFor) return;
    promptedFor = next;
    if (prompt) prompt.close();
    // Whoever has just taken the phone on purpose, say to veto, is not told to pass it back.
    if (next !== undefined && (!previous || previous.you === you)) prompt = askToPass(room, next);
  });
}
