import { box, button, byId, el, icon } from "../dom.js";
import { announce } from "../feedback.js";
import { gettext } from "../i18n.js";
import { reviewsNotice } from "../lobby/own-cards.js";
import { recall, remember } from "../storage.js";
import { get } from "../values.js";
import { follow } from "./redraw.js";
import { roundNotice } from "./rounds.js";

/** @import { LiveRoom } from "./room.js" */
/** @typedef {{key: string, icon: string, text: string, answers?: [string, (button: Element) => unknown][]}} Notice */

/** @param {LiveRoom} room @returns {Notice[]} */
function pause(room) {
  if (room.snapshot.status !== "paused") return [];
  /** @type {Notice["answers"]} */
  const answers = room.hosting
    ? [[gettext("Resume"), (node) => room.request(node, "POST", "/resume")]]
    : [];
  return [{ key: "pause", icon: "pause", text: gettext("The game is paused."), answers }];
}

/** @param {LiveRoom} room @param {number} id @param {string} text @returns {Notice} */
function question(room, id, text) {
  /** @param {boolean} approve @returns {(button: Element) => unknown} */
  const answer = (approve) => (node) => room.request(node, "POST", `/claims/${id}`, { approve });
  return {
    key: `claim-${id}`,
    icon: "phone",
    text,
    answers: [
      [gettext("Let them in"), answer(true)],
      [gettext("Refuse"), answer(false)],
    ],
  };
}

/** @param {LiveRoom} room @returns {Notice[]} */
function claims(room) {
  const { claims, watcher_claims, host } = room.snapshot;
  if (!room.hosting) {
    return claims
      .filter(({ seat }) => seat === host)
      .map(({ id, seat }) => ({
        key: `claim-${id}`,
        icon: "phone",
        text: gettext(
          "Another device asks for the seat of %(name)s, who hosts. Once their old device has been disconnected for a minute, the next host can answer.",
          { name: room.name(seat) },
        ),
      }));
  }
  return [
    ...claims.map(({ id, seat }) => {
      const text = gettext("Another device asks for the seat of %(name)s. Is it really them?", {
        name: room.name(seat),
      });
      return question(room, id, text);
    }),
    ...watcher_claims.map(({ id, watcher }) => {
      const text = gettext("Another device asks to watch as %(name)s. Is it really them?", {
        name: get(room.watcher(watcher), "name") || "",
      });
      return question(room, id, text);
    }),
  ];
}

/** @param {LiveRoom} room @returns {Notice[]} */
function absences(room) {
  const { status, awaited } = room.snapshot;
  const absent = awaited.filter((seat) => room.seat(seat).presence === "disconnected");
  return (status === "playing" ? absent : []).map((seat) => ({
    key: `absent-${seat}`,
    icon: "wifi",
    text: gettext("Waiting for %(name)s, who is disconnected.", { name: room.name(seat) }),
    answers: room.hosting
      ? [[gettext("Skip"), (node) => room.request(node, "POST", "/skip", { seat })]]
      : [],
  }));
}

/** @param {LiveRoom} room @returns {Notice[]} */
function watching(room) {
  const { me, setup, locked, status, host } = room.snapshot;
  const watcher = room.watcher(me.id);
  if (room.tv || !watcher) return [];
  /** @param {string} text @param {Notice["answers"]} answers */
  const notice = (text, answers = []) => [{ key: "watching", icon: "eye", text, answers }];
  if (status === "finished" && host === null && !room.hosting) {
    return notice(gettext("Every player has left."), [
      [gettext("Host the next game"), (node) => room.request(node, "POST", "/rematch")],
    ]);
  }
  if (watcher.next_game)
    return notice(gettext("You are watching, and get a seat in the next game if one is free."));
  if (locked || room.hosting) return notice(gettext("You are watching."));
  const seatIsFree = setup && room.seated.length < setup.max_seats;
  return notice(gettext("You are watching."), [
    [
      seatIsFree ? gettext("Take a seat") : gettext("Seat me for the next game"),
      (node) => room.request(node, "PUT", "/me", { next_game: true }),
    ],
  ]);
}

/** @param {LiveRoom} room @returns {Notice[]} */
function announcement(room) {
  const { code, announcement } = room.snapshot;
  const key = `${code}-${announcement && announcement.n}`;
  if (!announcement || (!room.tv && recall("announcement", "") === key)) return [];
  const dismiss = () => {
    remember("announcement", key);
    room.redraw();
  };
  /** @type {Notice["answers"]} */
  const answers = room.tv ? [] : [[gettext("Got it"), dismiss]];
  return [{ key, icon: "megaphone", text: announcement.text, answers }];
}

/** @param {Notice} notice */
function drawNotice({ key, icon: name, text, answers = [] }) {
  const buttons = answers.map(([label, answer]) => button(label, answer));
  const row = buttons.length > 0 && box("row", ...buttons);
  return el("div", { class: "notice", "data-key": key }, icon(name), el("p", {}, text), row);
}

/** @param {LiveRoom} room */
export function runNotices(room) {
  /** @type {Notice[]} */
  let notices = [];
  follow(room, byId("notices"), () => {
    const said = notices.map(({ key, text }) => key + text);
    notices = [announcement, roundNotice, pause, claims, absences, watching, reviewsNotice].flatMap(
      (kind) => kind(room),
    );
    for (const { key, text } of notices) if (!said.includes(key + text)) announce(text);
    return notices.map(drawNotice);
  });
}
