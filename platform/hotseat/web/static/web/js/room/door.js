import { ApiError, api } from "../api.js";
import { carryForm } from "../carry.js";
import { button, byId, el, focus, part } from "../dom.js";
import { attempt } from "../feedback.js";
import { forgetButton } from "../forgetting.js";
import { checkbox, form, handleSubmit } from "../forms.js";
import { gettext } from "../i18n.js";
import {
  adoptNameField,
  ageField,
  identityFrom,
  keepChoices,
  ownNameField,
  pointToOldSeat,
  rememberName,
  sexAskedKey,
  sexField,
} from "../identity.js";
import { render } from "../render.js";
import { remember } from "../storage.js";
import { page, showScreen } from "./page.js";

/** @import { Child } from "../dom.js" */
/** @typedef {{status: string, locked: boolean, can_sit: boolean, left_as: string | null, can_forget: boolean, profile: string[]}} Door */

const { code, game } = page;

/** @param {Child[]} content */
function showDoor(...content) {
  const body = byId("door-body");
  // A form starts afresh, with nothing typed or refused.
  if (content.some((child) => child instanceof HTMLFormElement)) render(body);
  render(body, ...content);
  showScreen("door");
  focus(body.querySelector("[autofocus]"));
}

/** @param {string} text */
export function showWaiting(text) {
  showDoor(el("p", { class: "waiting", role: "status" }, text));
}

/** A module that failed to load is not fetched again until the page is. @param {unknown} error */
export function showFailure(error) {
  showDoor(
    el("p", { role: "alert" }, gettext("Something went wrong. Please try again.")),
    button(gettext("Reload"), () => location.reload()),
  );
  console.error(error);
}

/** @param {string} advice Who can answer. */
export function showKnocking(advice) {
  /** @param {Element} node */
  async function giveUp(node) {
    if (await attempt(node, () => api("DELETE", `/rooms/${code}/me`))) location.reload();
  }
  showDoor(
    el("p", { class: "waiting" }, gettext("Waiting for the host to let you in…")),
    el("p", { role: "status" }, advice),
    button(gettext("Stop waiting"), giveUp),
    el("a", { class: "button", href: "/" }, gettext("Start a new game")),
  );
}

/** @param {string} reason @param {HTMLElement} [wayOn] */
export function showShutOut(reason, wayOn) {
  const again = el("a", { class: "button", href: `/r/${code}` }, gettext("Join again"));
  const title =
    page.mode === "tv"
      ? gettext("This screen is not connected")
      : gettext("You are no longer in this room");
  showDoor(
    el("h2", {}, title),
    el("p", { role: "alert" }, reason),
    page.mode !== "tv" && (wayOn || again),
    el("a", { class: "button primary", href: "/" }, gettext("Back to the first page")),
  );
}

/** The room turns this device away for good. @param {{code: string, message: string}} refusal */
export function showRefusal(refusal) {
  // A damaged room cannot be joined again, but it can still be asked to forget.
  showShutOut(refusal.message, refusal.code === "damaged_room" ? forgetButton(code) : undefined);
}

export async function offerForgetting() {
  if ((await lookAtDoor()).can_forget) byId("door-body").append(forgetButton(code));
}

/** @returns {Promise<Door>} */
function lookAtDoor() {
  const open = { status: "lobby", locked: false, can_sit: true, left_as: null, can_forget: false };
  return api("GET", `/rooms/${code}/door`).catch(() => ({ ...open, profile: [] }));
}

/** @param {Door} door */
function whyNoSeat({ status, locked, can_sit, left_as }) {
  if (left_as) return gettext("You left this game. Keep your name, and you get your seat back.");
  if (locked) return gettext("The host has locked this room. Ask them to unlock it.");
  if (can_sit)
    return status === "lobby" ? "" : gettext("The game has begun. You will join between turns.");
  if (status === "lobby") return gettext("Every seat is taken, but you can watch.");
  if (status === "finished") return gettext("This game is over. You can play the next one.");
  return gettext("The game has begun. You can watch now, and play the next one.");
}

/** A lock keeps watchers out too, so the form is the one for when it is lifted.
 * @param {Door} door */
function offersSeat({ can_sit, left_as, locked, status }) {
  return can_sit || left_as !== null || (locked && status === "lobby");
}

/** room.css shows the one that fits the form's last box. @param {boolean} seated */
function verbs(seated) {
  const play = seated ? gettext("Take a seat") : gettext("Watch, and play next");
  return [
    el("span", { class: "to-play" }, play),
    el("span", { class: "to-watch" }, gettext("Watch")),
  ];
}

/** @param {Door} door @param {() => void} entered @returns {(data: FormData) => Promise<void>} */
function joining(door, entered) {
  const seated = offersSeat(door);
  return async (data) => {
    const identity = identityFrom(data);
    const wishes = { watch: !seated || data.has("watch"), next_game: data.has("next_game") };
    try {
      await api("POST", `/rooms/${code}/seats`, { ...identity, ...wishes, cookie: true });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status !== 409 || error.code === "name_taken") pointToOldSeat(error);
      // The room may have moved on while they typed.
      const now = await lookAtDoor();
      if (!seated || now.can_sit || now.locked) throw error;
      return showJoinForm({ ...now, left_as: null }, entered, data);
    }
    await requireCookie();
    rememberName(identity.name);
    if (identity.sex) remember(sexAskedKey(code), true);
    entered();
  };
}

/** Change join_form.html with this.
 * @param {Door} door @param {() => void} entered @param {FormData} [typed] */
function showJoinForm(door, entered, typed) {
  const seated = offersSeat(door);
  const note = whyNoSeat(door);
  const node = form(
    verbs(seated),
    joining(door, entered),
    ownNameField(door.left_as || undefined),
    sexField(door),
    ageField(game, typed && typed.has("adult")),
    seated
      ? checkbox(gettext("I only want to watch"), { name: "watch" })
      : checkbox(gettext("Seat me for the next game"), { name: "next_game", checked: true }),
  );
  showDoor(
    note && el("p", { class: "notice", role: typed && "alert" }, note),
    keepChoices(node),
    button(gettext("I was playing on another device"), () => askForOldSeat(entered), {
      kind: "quiet",
      icon: "phone",
    }),
    door.can_forget && forgetButton(code, entered),
  );
  // So that Enter sends this form, as it sent the one before.
  if (typed) focus(byId("door-body").querySelector("[name=name]"));
}

/** Resolves once this device has joined, has asked the host for its old seat, or must look again.
 * @returns {Promise<void>} */
export async function askToEnter() {
  const door = await lookAtDoor();
  return new Promise((entered) => showJoinForm(door, entered));
}

/** Like `askToEnter`, with the form that came in the HTML. Its elements stay, and so do the focus
 * and the phone's keyboard. @param {Door} door @returns {Promise<void>} */
export function adoptJoinForm(door) {
  const body = byId("door-body");
  const node = /** @type {HTMLFormElement} */ (body.querySelector("form"));
  return new Promise((entered) => {
    adoptNameField(/** @type {HTMLInputElement} */ (node.querySelector("[name=name]")));
    keepChoices(node);
    handleSubmit(node, part(node, "send"), part(node, "problem"), joining(door, entered));
    part(body, "old-seat").onclick = () => askForOldSeat(entered);
    body.removeAttribute("data-early");
    const pressed = body.querySelector("[aria-busy]");
    if (!(pressed instanceof HTMLElement)) return;
    pressed.removeAttribute("aria-busy");
    pressed.click();
  });
}

/** Without this, a browser that drops cookies would be shown the same form for ever. */
async function requireCookie() {
  const refusal = await api("GET", `/rooms/${code}/me`).then(
    () => null,
    (error) => error,
  );
  if (!refusal || refusal.status !== 401) return;
  throw new ApiError("no_cookie", gettext("Your browser did not keep our cookie."), 401);
}

/** @param {() => void} done */
function askForOldSeat(done) {
  /** @param {FormData} data */
  async function claim(data) {
    const { name, adult } = identityFrom(data);
    await api("POST", `/rooms/${code}/claims`, { name, adult, cookie: true });
    rememberName(name);
    done();
  }
  showDoor(
    el("h2", {}, gettext("Move your seat to this device")),
    el(
      "p",
      { class: "muted" },
      gettext("The host will be asked to agree. Your other device is then signed out."),
    ),
    el(
      "p",
      { class: "muted" },
      gettext(
        "If you still have your old browser, tap “Move to another browser” there. That needs no host.",
      ),
    ),
    form(
      gettext("Ask the host"),
      claim,
      ownNameField(undefined, gettext("The name you played under")),
      ageField(game),
    ),
    button(gettext("Back"), done, { kind: "quiet", icon: "back" }),
  );
}

/** The link works once, so it waits for a tap: a chat app's preview must not use it up.
 * @param {"return" | "carry"} kind @returns {Promise<void>} */
export function followLink(kind) {
  return new Promise((done) => {
    /** @param {FormData} data */
    async function follow(data) {
      const body = { secret: location.hash.slice(1), adult: data.has("adult"), cookie: true };
      await api("POST", `/rooms/${code}/${kind}`, body);
      history.replaceState(null, "", `/r/${code}`);
      done();
    }
    const welcome = () => [
      el("h2", {}, gettext("Welcome back")),
      form(gettext("Take my seat back"), follow, ageField(game)),
    ];
    showDoor(
      ...(kind === "carry" ? carryForm(follow, ageField(game)) : welcome()),
      el("a", { class: "button quiet", href: `/r/${code}` }, gettext("Go to the room")),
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
