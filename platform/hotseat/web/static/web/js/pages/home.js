import { api } from "../api.js";
import { closeDialogs, openDialog } from "../dialogs.js";
import { byId } from "../dom.js";
import { forgetButton } from "../forgetting.js";
import { choices, form } from "../forms.js";
import { gettext } from "../i18n.js";
import { ageField, identityFrom, ownNameField, rememberName, strengthLabel } from "../identity.js";
import { recall, remember } from "../storage.js";

/** @import { GameFacts } from "../types.js" */

const USUAL_BOTS = "2";

/** @param {GameFacts} game @param {FormData} data @param {string[]} bots */
async function createRoom(game, data, bots = []) {
  const identity = identityFrom(data);
  const { code } = await api("POST", "/rooms", { game: game.id, ...identity, bots, cookie: true });
  if (identity.name !== gettext("Guest")) rememberName(identity.name);
  if (bots.length) await api("POST", `/rooms/${code}/start`, {});
  location.assign(`/r/${code}`);
}

/** @param {GameFacts} game */
function hostRoom(game) {
  const fields = [ownNameField(), ageField(game)];
  openDialog(
    gettext("Host %(game)s", { game: game.name }),
    form(gettext("Open the room"), (data) => createRoom(game, data), ...fields),
  );
}

/** @param {GameFacts} game */
function playBots(game) {
  const counts = Array.from({ length: game.max_players - 1 }, (_, index) => String(index + 1));
  /** @param {FormData} data */
  const bots = (data) => Array(Number(data.get("count"))).fill(data.get("strength"));
  openDialog(
    gettext("Play against bots"),
    form(
      gettext("Deal me in"),
      (data) => createRoom(game, data, bots(data)),
      ownNameField(recall("name", gettext("Guest"))),
      choices(
        gettext("How many bots?"),
        "count",
        counts.map((n) => [n, n]),
        USUAL_BOTS,
      ),
      choices(
        gettext("How good?"),
        "strength",
        game.bots.map((bot) => [bot, strengthLabel(bot)]),
        game.bots[0],
      ),
      ageField(game),
    ),
  );
}

async function offerLastRoom() {
  const code = recall("room", "");
  const link = byId("last-room");
  link.hidden = !code;
  if (!code) return;
  link.setAttribute("href", `/r/${code}`);
  link.textContent = gettext("Back to room %(code)s", { code });
  // Its place is taken at once, or the answer would move the buttons below from under a finger.
  link.style.visibility = "hidden";
  if (await doorOf("room")) link.style.visibility = "";
}

/** @param {string} key Under which the room's code is remembered. */
function doorOf(key) {
  return api("GET", `/rooms/${recall(key, "")}/door`).catch((error) => {
    // A damaged room cannot be entered, but it can still be asked to forget.
    if (error.code === "damaged_room" && key === "left") return { can_forget: true };
    // Each look at a room that is gone would count as a wrong guess.
    if (error.status === 404) remember(key, null);
  });
}

async function offerForgetting() {
  const code = recall("left", "");
  if (!code) return;
  const door = await doorOf("left");
  if (door?.can_forget) byId("last-room").after(forgetButton(code));
}

/** @type {GameFacts[]} */
const games = JSON.parse(byId("games").textContent ?? "");
for (const game of games) {
  const card = document.querySelector(`[data-game="${game.id}"]`);
  card?.querySelector("[data-start=room]")?.addEventListener("click", () => hostRoom(game));
  card?.querySelector("[data-start=bots]")?.addEventListener("click", () => playBots(game));
}
offerLastRoom();
offerForgetting();
// Back may bring this page as it was left, with a filled-in form that would open a second room.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  closeDialogs();
  offerLastRoom();
});
