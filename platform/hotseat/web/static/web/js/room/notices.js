import { button, byId, el, icon, syncList } from "../dom.js";
import { announce } from "../feedback.js";
import { gettext } from "../i18n.js";
import { recall, remember } from "../storage.js";

/** @import { LiveRoom } from "./room.js" */
/** @typedef {{key: string, icon: string, text: string, answers?: [string, (button: Element) => unknown][]}} Notice */

const TV_READING_MS = 60_000;

/** @param {LiveRoom} room @returns {Notice[]} */
function pause(room) {
  if (room.snapshot.status !== "paused") return [];
  /** @type {Notice["answers"]} */
  const answers = room.hosting
    ? [[gettext("Resume"), (node) => room.request(node, "POST", "/resume")]]
    : [];
  return [{ key: "pause", icon: "pause", text: gettext("The game is paused."), answers }];
}

/** @param {LiveRoom} room @returns {Notice[]} */
function claims(room) {
  return (room.hosting ? room.snapshot.claims : []).map(({ id, seat }) => ({
    key: `claim-${id}`,
    icon: "phone",
    text: gettext("Another device asks for the seat of %(name)s. Is it really them?", {
      name: room.name(seat),
    }),
    answers: [
      [
        gettext("Let them in"),
        (node) => room.request(node, "POST", `/claims/${id}`, { approve: true }),
      ],
      [
        gettext("Refuse"),
        (node) => room.request(node, "POST", `/claims/${id}`, { approve: false }),
      ],
    ],
  }));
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

/** @param {LiveRoom} room @param {Element} node */
async function goBackToTheDoor(room, node) {
  if (await room.request(node, "DELETE", "/me")) location.reload();
}

/** @param {LiveRoom} room @returns {Notice[]} */
function watching(room) {
  const { me, watchers, setup, locked } = room.snapshot;
  const watcher = watchers.find(({ id }) => id === me.id);
  if (room.tv || !watcher) return [];
  const text = watcher.next_game
    ? gettext("You are watching, and get a seat in the next game if one is free.")
    : gettext("You are watching.");
  const seatIsFree = setup && !locked && !room.hosting && room.seated.length < setup.max_seats;
  /** @type {Notice["answers"]} */
  const answers = seatIsFree
    ? [[gettext("Take a seat"), (node) => goBackToTheDoor(room, node)]]
    : [];
  return [{ key: "watching", icon: "eye", text, answers }];
}

/** @param {LiveRoom} room @param {() => void} refresh @returns {Notice[]} */
function announcement(room, refresh) {
  const { code, announcement } = room.snapshot;
  const key = `${code}-${announcement?.n}`;
  if (!announcement || recall("announcement", "") === key) return [];
  const dismiss = () => {
    remember("announcement", key);
    refresh();
  };
  if (room.tv)
    setTimeout(() => room.snapshot.announcement?.n === announcement.n && dismiss(), TV_READING_MS);
  return [
    {
      key,
      icon: "megaphone",
      text: announcement.text,
      answers: room.tv ? [] : [[gettext("Got it"), dismiss]],
    },
  ];
}

/** @param {Notice} notice */
function drawNotice({ icon: name, text, answers = [] }) {
  announce(text);
  const buttons = answers.map(([label, answer]) => button(label, answer));
  const row = buttons.length > 0 && el("div", { class: "row" }, ...buttons);
  return el("div", { class: "notice" }, icon(name), el("p", {}, text), row);
}

/** @param {LiveRoom} room */
export function runNotices(room) {
  const list = byId("notices");
  function refresh() {
    const notices = [announcement, pause, claims, absences, watching].flatMap((kind) =>
      kind(room, refresh),
    );
    syncList(list, notices, ({ key, answers }) => `${key}:${answers?.length}`, drawNotice);
  }
  room.observe(refresh);
}
