import { ApiError, api } from "../api.js";
import { button, byId, el } from "../dom.js";
import { checkbox, form } from "../forms.js";
import { gettext } from "../i18n.js";
import { ageField, identityFrom, nameField, pointToOldSeat, sexField } from "../identity.js";
import { recall, remember } from "../storage.js";
import { page, showScreen } from "./page.js";

/** @import { Child } from "../dom.js" */

const { code, game } = page;

/** @param {Child[]} content */
function showDoor(...content) {
  byId("door-body").replaceChildren(...content.flatMap((child) => child || []));
  showScreen("door");
  byId("door-body")
    .querySelector(/** @type {"input"} */ ("[autofocus]"))
    ?.focus();
}

/** @param {string} text */
export function showWaiting(text) {
  if (byId("door-body").textContent === text) return;
  showDoor(el("p", { class: "waiting", role: "status" }, text));
}

/** @param {string} reason */
export function showShutOut(reason) {
  const title =
    page.mode === "tv"
      ? gettext("This screen is not connected")
      : gettext("You are no longer in this room");
  showDoor(
    el("h2", {}, title),
    el("p", { role: "alert" }, reason),
    page.mode !== "tv" && el("a", { class: "button", href: `/r/${code}` }, gettext("Join again")),
    el("a", { class: "button primary", href: "/" }, gettext("Back to the first page")),
  );
}

/** @param {{status: string, locked: boolean, can_sit: boolean}} door */
function whyNoSeat({ status, locked, can_sit }) {
  if (locked) return gettext("The host has locked this room. Ask them to unlock it.");
  if (can_sit)
    return status === "lobby" ? "" : gettext("The game has begun. You will join between turns.");
  if (status === "lobby") return gettext("Every seat is taken, but you can watch.");
  return gettext("The game has begun. You can watch now, and play the next one.");
}

/** Resolves once this device has joined, or has asked the host for its old seat.
 * @returns {Promise<void>} */
export async function askToEnter() {
  const door = await api("GET", `/rooms/${code}/door`).catch(() => ({
    status: "lobby",
    can_sit: true,
  }));
  return new Promise((entered) => {
    /** @param {FormData} data */
    async function join(data) {
      const watch = !door.can_sit || data.has("watch");
      const identity = identityFrom(data);
      const wishes = { watch, next_game: data.has("next_game"), cookie: true };
      await api("POST", `/rooms/${code}/seats`, { ...identity, ...wishes }).catch(pointToOldSeat);
      await requireCookie();
      remember("name", identity.name);
      entered();
    }
    const note = whyNoSeat(door);
    showDoor(
      note && el("p", { class: "notice" }, note),
      form(
        door.can_sit ? gettext("Take a seat") : gettext("Watch"),
        join,
        nameField(recall("name", "")),
        sexField(game),
        ageField(game),
        door.can_sit
          ? checkbox(gettext("I only want to watch"), { name: "watch" })
          : checkbox(gettext("Seat me for the next game"), { name: "next_game", checked: true }),
      ),
      button(gettext("I was playing on another device"), () => askForOldSeat(entered), {
        kind: "quiet",
        icon: "phone",
      }),
    );
  });
}

/** Without this, a browser that drops cookies would be shown the same form for ever. */
async function requireCookie() {
  const refusal = await api("GET", `/rooms/${code}/me`).then(
    () => null,
    (error) => error,
  );
  if (refusal?.status !== 401) return;
  throw new ApiError("no_cookie", gettext("Your browser did not keep our cookie."), 401);
}

/** @param {() => void} done */
function askForOldSeat(done) {
  /** @param {FormData} data */
  async function claim(data) {
    const { name, adult } = identityFrom(data);
    await api("POST", `/rooms/${code}/claims`, { name, adult, cookie: true });
    done();
  }
  showDoor(
    el("h2", {}, gettext("Move your seat to this device")),
    el(
      "p",
      { class: "muted" },
      gettext("The host will be asked to agree. Your other device is then signed out."),
    ),
    form(
      gettext("Ask the host"),
      claim,
      nameField(recall("name", ""), gettext("The name you played under")),
      ageField(game),
    ),
    button(gettext("Back"), done, { kind: "quiet", icon: "back" }),
  );
}

/** The link works once, so it waits for a tap: a chat app's preview must not use it up.
 * @returns {Promise<void>} */
export function redeemReturnLink() {
  return new Promise((done) => {
    /** @param {FormData} data */
    async function redeem(data) {
      const secret = location.hash.slice(1);
      await api("POST", `/rooms/${code}/return`, {
        secret,
        adult: data.has("adult"),
        cookie: true,
      });
      history.replaceState(null, "", `/r/${code}`);
      done();
    }
    showDoor(
      el("h2", {}, gettext("Welcome back")),
      form(gettext("Take my seat back"), redeem, ageField(game)),
    );
  });
}

/** A TV asks before it shows an adults' game. @returns {Promise<unknown>} */
export async function confirmScreen() {
  if (!game.adults_only) return;
  return new Promise((done) => {
    const adults = checkbox(gettext("Everyone who can see this screen is 18 or older"), {
      required: true,
    });
    showDoor(
      el("h2", {}, gettext("This game is for adults")),
      form(gettext("Show the table"), async () => done(true), adults),
    );
  });
}
