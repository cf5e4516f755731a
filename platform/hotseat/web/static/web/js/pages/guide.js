// The guided first game: the game's real table, fed with views that its engine played in advance.
import { ApiError } from "../api.js";
import { button, byId, el } from "../dom.js";
import { announce } from "../feedback.js";
import { gettext } from "../i18n.js";
import { render } from "../render.js";
import { runClocks } from "../room/clocks.js";
import { LiveRoom } from "../room/room.js";
import { remember } from "../storage.js";

/** @import { GameFacts, GameModule, Json, Snapshot } from "../types.js" */
/** @typedef {Pick<Snapshot, "view" | "actions" | "awaited">} Frame */
/** @typedef {{text: string, move: Json, before: Frame, after: Frame[]}} Lesson */

const BEAT_MS = 1400;

/** @type {{game: GameFacts, lessons: Lesson[], ending: string}} */
const { game, lessons, ending } = JSON.parse(byId("page").textContent ?? "");
const [tutor] = game.characters;
const seats = [
  { seat: 0, name: gettext("Guest"), bot: false, presence: "here" },
  {
    seat: 1,
    name: tutor?.name ?? gettext("Bot"),
    bot: true,
    presence: "here",
    character: tutor?.id,
  },
];
let [step, version, isYourMove] = [0, 0, true];

/** @param {Frame} frame @returns {Json} */
function snapshotOf(frame) {
  const people = { you: 0, me: { id: 0, carries: [0] }, seats, watchers: [] };
  return { ...frame, ...people, version: ++version, status: "playing", game_number: 1 };
}

/** @param {LiveRoom} room */
function coach(room) {
  const lesson = lessons[step];
  const count = gettext("Move %(step)s of %(steps)s", { step: step + 1, steps: lessons.length });
  const { log = [] } = room.snapshot.view;
  const happened = log.length ? room.table.describe(log[log.length - 1], room) : "";
  if (lesson)
    return [
      el("b", { class: "badge gold", title: count }, `${step + 1}/${lessons.length}`),
      el("p", {}, isYourMove ? lesson.text : happened),
    ];
  const cameFromRoom = new URLSearchParams(location.search).get("room")?.match(/^\w+$/);
  const leave = () => location.assign(cameFromRoom ? `/r/${cameFromRoom[0]}` : "/");
  return [el("p", {}, ending), button(gettext("Play for real"), leave, { kind: "primary" })];
}

/** @param {LiveRoom} room @param {Lesson} lesson */
async function playOut(room, { after }) {
  for (const frame of after) {
    room.show(snapshotOf(frame));
    const wait = room.table.sceneMs?.(room) || BEAT_MS;
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
  const next = lessons[++step];
  isYourMove = true;
  if (!next) remember(`played.${game.id}`, true);
  if (next) room.show(snapshotOf(next.before));
  else room.redraw();
  announce(next?.text ?? ending);
}

async function main() {
  const loaded = await import(`../../../games/${game.id}/table.js`).catch(console.error);
  // The page names the table among its scripts, so startup.js tells of its failure.
  if (!loaded) return;
  /** @type {GameModule} */
  const table = loaded.default;
  /** @param {Json} action */
  async function act(action) {
    const lesson = lessons[step];
    if (!lesson || !isYourMove) return;
    if (Object.keys(lesson.move).some((key) => action[key] !== lesson.move[key]))
      throw new ApiError("not_the_lesson", `${gettext("Not that one.")} ${lesson.text}`, 409);
    isYourMove = false;
    playOut(room, lesson);
  }
  const connection = /** @type {Json} */ ({ act, now: () => Date.now() / 1000 });
  const room = new LiveRoom(game, table, connection, snapshotOf(lessons[0].before));
  document.body.dataset.screen = "play";
  room.observe((snapshot, previous) => {
    render(byId("coach"), ...coach(room));
    render(byId("table"), ...table.draw(snapshot, room));
    if (snapshot !== previous) table.react?.(snapshot, previous, room);
  });
  runClocks(room);
}
main();
