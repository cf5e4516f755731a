import { ApiError, api } from "../web/js/api.js";
import { showCarryLink } from "../web/js/carry.js";
import { closeDialogs, confirmDialog, openDialog } from "../web/js/dialogs.js";
import { byId, el } from "../web/js/dom.js";
import { attempt, toast } from "../web/js/feedback.js";
import { forgetHere } from "../web/js/forgetting.js";
import { checkbox, form } from "../web/js/forms.js";
import { gettext } from "../web/js/i18n.js";
import {
  ageField,
  identityFrom,
  keepChoices,
  ownNameField,
  pointToOldSeat,
  rememberName,
  sexAskedKey,
  sexField,
} from "../web/js/identity.js";
import { recall, remember } from "../web/js/storage.js";
import { checkIn, chooseTables, rateCards, rest } from "./check-in.js";
import { keepLive } from "./live.js";

/** @import { GameFacts } from "../web/js/types.js" */
/** @typedef {{id: number, name: string, game: string, room: string | null, taken: number, can_sit: boolean, can_return: boolean, here: boolean, seated: boolean, locked: boolean, status: string}} Table */
/** @typedef {{code: string, you: {name: string, adult: boolean, companions: string[], adult_tables: boolean, next_table: number | null} | null, has_adult_rounds: boolean, tables: Table[]}} Door */

/** @type {{picked: string | null, games: Record<string, GameFacts>}} */
const page = JSON.parse(byId("page").textContent ?? "");

/** @returns {Door} */
function door() {
  return JSON.parse(byId("door").textContent ?? "");
}

/** @param {Table} table @param {boolean} onlyWatch @param {{name?: string, sex?: unknown, bring?: unknown[]}} [identity] */
async function sit(table, onlyWatch, identity = {}) {
  const event = `/events/${door().code}`;
  const waits = !onlyWatch && !offersSeat(table);
  const body = { ...identity, watch: onlyWatch || waits, next_game: waits, cookie: true };
  const { code } = await api("POST", `${event}/tables/${table.id}/seats`, body);
  if (identity.name) rememberName(identity.name);
  if (identity.sex) remember(sexAskedKey(door().code), true);
  remember("draft.choices", null);
  closeDialogs();
  location.assign(`/r/${code}`);
}

/** A lock keeps watchers out too, so the offer is the one for when it is lifted.
 * @param {Table} table */
function offersSeat({ can_sit, can_return, locked, status }) {
  return can_sit || can_return || (locked && status === "lobby");
}

/** @param {Table} table */
function whyNoSeat(table) {
  if (table.can_sit || table.can_return) return "";
  return table.locked
    ? gettext("The host has locked this room. Ask them to unlock it.")
    : gettext("No seat is free at this table just now.");
}

/** @param {Table} table @param {boolean} onlyWatch */
function verbFor(table, onlyWatch) {
  if (onlyWatch) return gettext("Watch");
  if (table.can_return) return gettext("Take my seat back");
  return offersSeat(table) ? gettext("Take a seat") : gettext("Watch, and play next");
}

/** @param {string[]} names */
function companionsField(names) {
  const help = gettext("They share your phone, and keep their own limits.");
  const boxes = names.map((value) => checkbox(value, { name: "bring", value, checked: true }));
  for (const box of boxes) box.setAttribute("translate", "no");
  const legend = el("legend", {}, gettext("Who comes along?"));
  return el("fieldset", {}, legend, el("small", {}, help), ...boxes);
}

/** A lobby asks for itself, but a game that has begun cannot. Nothing is ticked, so that an answer
 * from another browser stands. @param {Table} table @param {boolean} onlyWatch */
async function latecomersSex({ room, status, game, can_sit }, onlyWatch) {
  const isLate = !onlyWatch && can_sit && ["playing", "paused"].includes(status);
  const wasAsked = recall(sexAskedKey(door().code), false);
  if (!isLate || wasAsked || !page.games[game].profile.includes("sex")) return null;
  const field = sexField(await api("GET", `/rooms/${room}/door`), "");
  return field && keepChoices(field);
}

/** @param {Table} table @param {boolean} onlyWatch */
function placeForSex(table, onlyWatch) {
  const place = el("div", { hidden: true });
  attempt(null, async () => place.replaceWith((await latecomersSex(table, onlyWatch)) || place));
  return place;
}

/** What must be asked or said before this guest goes to that table.
 * @param {Table} table @param {boolean} onlyWatch @param {boolean} askName */
function questions(table, onlyWatch, askName, isAdult = false) {
  const { you, tables } = door();
  const game = page.games[table.game];
  const running = tables.find(
    ({ seated, status }) => seated && ["playing", "paused"].includes(status),
  );
  const warning =
    running &&
    gettext(
      "You will leave the game at “%(table)s”. If it goes on without you, you can return to your seat.",
      {
        table: running.name,
      },
    );
  const getsASeat = !onlyWatch && offersSeat(table);
  // The server brings along those whom the round sent with them.
  const isSent = you?.next_table === table.id;
  const companions = (getsASeat && !isSent && game.can_share_phone && you?.companions) || [];
  return [
    warning && el("p", { class: "notice" }, warning),
    (askName || !you) && ownNameField(you?.name),
    !you?.adult && ageField(game, isAdult),
    companions.length > 0 && companionsField(companions),
  ].filter(Boolean);
}

/** @param {Table} table @param {boolean} onlyWatch */
function ask(table, onlyWatch, askName = false, isAdult = false) {
  /** @param {FormData} data */
  async function submit(data) {
    const { name, ...identity } = identityFrom(data);
    const current = door().tables.find(({ id }) => id === table.id) ?? table;
    // The seat went while they typed, and they have not asked to watch.
    if (!onlyWatch && offersSeat(table) && !offersSeat(current) && !current.seated)
      return ask(current, onlyWatch, askName, identity.adult);
    const sitting = sit(current, onlyWatch, {
      ...identity,
      name: data.has("name") ? name : undefined,
      bring: data.getAll("bring"),
    });
    if (!door().you) return sitting.catch(pointToOldSeat);
    return data.has("name") ? sitting : sitting.catch((error) => askAgain(table, onlyWatch, error));
  }
  closeDialogs();
  const note = !onlyWatch && whyNoSeat(table);
  openDialog(
    table.name,
    note && el("p", { class: "notice" }, note),
    form(
      verbFor(table, onlyWatch),
      submit,
      ...questions(table, onlyWatch, askName, isAdult),
      placeForSex(table, onlyWatch),
    ),
  );
}

/** Someone who came in by the room's own code may have this guest's name.
 * @param {Table} table @param {boolean} onlyWatch @param {unknown} error */
function askAgain(table, onlyWatch, error) {
  const isAboutName = error instanceof ApiError && error.code.includes("name");
  if (!isAboutName) throw error;
  ask(table, onlyWatch, true);
  toast(error.message, "bad");
}

/** @param {HTMLElement} button */
function choose(button) {
  const table = door().tables.find(({ id }) => String(id) === button.dataset.table);
  if (!table) return;
  const onlyWatch = "watch" in button.dataset;
  if (questions(table, onlyWatch, false).length) return ask(table, onlyWatch);
  attempt(button, async () => {
    if (await latecomersSex(table, onlyWatch)) return ask(table, onlyWatch);
    await sit(table, onlyWatch).catch((error) => askAgain(table, onlyWatch, error));
  });
}

/** @param {HTMLElement} button */
async function forget(button) {
  const label = gettext("Leave and forget me");
  const text = gettext(
    "You leave your table. Your name, and anything else you entered, is erased at once from every table and from the standings.",
  );
  if (!(await confirmDialog(label, text, label))) return;
  if (!(await attempt(button, () => api("DELETE", `/events/${door().code}/me?forget=true`))))
    return;
  forgetHere();
  location.reload();
}

function findOldSeat() {
  const inUse = door().tables.filter(({ taken }) => taken);
  const text = inUse.length
    ? gettext("Open the table where you sat, and ask its host for your seat there.")
    : gettext("Nobody is at any table just now. Take a new seat.");
  openDialog(
    gettext("Move your seat to this device"),
    el("p", {}, text),
    el(
      "p",
      { class: "muted" },
      gettext(
        "If you still have your old browser, tap “Move to another browser” there. That needs no host.",
      ),
    ),
    ...inUse.map(({ room, name }) => el("a", { class: "button", href: `/r/${room}` }, name)),
  );
}

/** A table's sign was scanned. Coming back to this page must not offer it again. */
function followSign() {
  history.replaceState(null, "", `/e/${door().code}`);
  const table = door().tables.find(({ id }) => String(id) === page.picked);
  if (!table) toast(gettext("That table is no longer part of this event."), "bad");
  else if (table.here) location.assign(`/r/${table.room}`);
  else ask(table, false);
}

byId("live").addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  if ("table" in button.dataset) choose(button);
  else if ("forget" in button.dataset) forget(button);
  else if ("carry" in button.dataset) showCarryLink(button, `/events/${door().code}`);
  else if ("otherDevice" in button.dataset) findOldSeat();
  else if ("checkIn" in button.dataset) checkIn(door(), Object.values(page.games));
  else if ("adultTables" in button.dataset) chooseTables(door(), Object.values(page.games));
  else if ("rate" in button.dataset) attempt(button, () => rateCards(door()));
  else if ("resting" in button.dataset)
    attempt(button, () => rest(door(), button.dataset.resting === "true"));
});
if (location.hash === "#rate" && door().you) {
  history.replaceState(null, "", location.pathname);
  attempt(null, () => rateCards(door()));
}
if (page.picked) followSign();
keepLive({ page: "guest", everyMs: 3000 });
