// What a guest says about themselves: that they are here, and what rounds may do with them.

import { namedText, wordingOf } from "../games/spicify/wording.js";
import { allItems, api } from "../web/js/api.js";
import { formDialog, openDialog } from "../web/js/dialogs.js";
import { el } from "../web/js/dom.js";
import { attempt } from "../web/js/feedback.js";
import { checkbox, choices } from "../web/js/forms.js";
import { gettext } from "../web/js/i18n.js";
import {
  ageField,
  identityFrom,
  ownNameField,
  pointToOldSeat,
  rememberName,
} from "../web/js/identity.js";
import { render } from "../web/js/render.js";
import { refresh } from "./live.js";

/** @import { GameFacts } from "../web/js/types.js" */
/** @import { Door } from "./tables.js" */

/** Age is asked only of those who want the adults' tables.
 * @param {Door} door @param {GameFacts[]} games */
function adultFields({ you, has_adult_rounds }, games) {
  const game = games.find(({ adults_only }) => adults_only);
  if (!has_adult_rounds || !game) return [];
  const details = el("div", { class: "stack" });
  /** @param {{target: HTMLInputElement}} event */
  function onchange({ target }) {
    render(details, target.checked && !you?.adult && game && ageField(game));
  }
  const label = gettext("Seat me at adults’ tables too");
  const help = gettext("You can change your mind, or sit a round out, at any time.");
  const box = { name: "adult_tables", checked: you?.adult_tables, onchange };
  return [checkbox(label, box, help), details];
}

/** @param {Door} door @param {GameFacts[]} games */
export function checkIn(door, games) {
  /** @param {FormData} data */
  async function send(data) {
    const identity = identityFrom(data);
    const wish = door.has_adult_rounds ? data.has("adult_tables") : undefined;
    const body = { ...identity, adult_tables: wish, cookie: true };
    await api("POST", `/events/${door.code}/guests`, body).catch(pointToOldSeat);
    rememberName(identity.name);
    refresh();
  }
  const fields = [ownNameField(door.you?.name), ...adultFields(door, games)];
  formDialog(gettext("Check in"), gettext("Check in"), send, ...fields);
}

/** @param {Door} door @param {GameFacts[]} games */
export function chooseTables(door, games) {
  /** @param {FormData} data */
  async function send(data) {
    const { adult } = identityFrom(data);
    const body = { adult, adult_tables: data.has("adult_tables") };
    await api("PATCH", `/events/${door.code}/me`, body);
    refresh();
  }
  formDialog(gettext("Adults only"), gettext("Save"), send, ...adultFields(door, games));
}

/** @param {Door} door @param {boolean} resting */
export async function rest(door, resting) {
  await api("PATCH", `/events/${door.code}/me`, { resting });
  refresh();
}

/** Each tap is saved by itself. @param {string} code @param {string} [companion] */
async function ratingRows(code, companion) {
  const cards = await allItems(`/events/${code}/cards`, companion ? { companion } : {});
  /** @type {[string, string][]} */
  const options = ["1", "2", "3", "4", "5"].map((stars) => [stars, stars]);
  const rows = cards.map(({ id, stars, ...card }, place) => {
    const { challenge } = wordingOf(card);
    const row = choices(namedText(challenge), `card-${place}`, options, String(stars));
    row.lang = challenge.language || "";
    row.addEventListener("change", async ({ target }) => {
      const input = /** @type {HTMLInputElement} */ (target);
      const path = `/events/${code}/cards/${encodeURIComponent(id)}/rating`;
      if (!(await attempt(null, () => api("PUT", path, { stars: Number(input.value), companion }))))
        input.checked = false;
    });
    return row;
  });
  const lead = rows.length
    ? gettext("From 1 (poor) to 5 (great). Your ratings carry no name.")
    : gettext("Nothing yet.");
  return [el("p", {}, lead), ...rows];
}

/** On a shared phone, each person rates in turn. @param {Door} door */
export async function rateCards({ code, you }) {
  const list = el("div", { class: "stack" }, ...(await ratingRows(code)));
  if (!you?.companions.length) return openDialog(gettext("Rate the cards"), list);
  /** @type {[string, string][]} */
  const others = you.companions.map((name) => [name, name]);
  const who = choices(gettext("Who is rating?"), "rater", [["", you.name], ...others], "");
  who.addEventListener("change", ({ target }) => {
    const input = /** @type {HTMLInputElement} */ (target);
    list.replaceChildren();
    attempt(null, async () => {
      const rows = await ratingRows(code, input.value || undefined);
      if (input.checked) list.replaceChildren(...rows);
    });
  });
  return openDialog(gettext("Rate the cards"), who, list);
}
