import { ApiError, api } from "../api.js";
import { closeDialogs } from "../dialogs.js";
import { byId } from "../dom.js";
import { toast } from "../feedback.js";
import { gettext } from "../i18n.js";
import { runLobby } from "../lobby/lobby.js";
import { runSeenCards } from "../lobby/repeats.js";
import { render } from "../render.js";
import { remember } from "../storage.js";
import { runAlerts } from "./alerts.js";
import { runClocks } from "./clocks.js";
import { Connection } from "./connection.js";
import {
  adoptJoinForm,
  askToEnter,
  confirmScreen,
  followLink,
  offerForgetting,
  showFailure,
  showKnocking,
  showRefusal,
  showShutOut,
  showWaiting,
} from "./door.js";
import { eraseLostNames } from "./forgetting.js";
import { runMenu } from "./menu.js";
import { runNotices } from "./notices.js";
import { page } from "./page.js";
import { turnPages } from "./paging.js";
import { plainTable } from "./plain-table.js";
import { runPlay } from "./play.js";
import { runReactions } from "./reactions.js";
import { LiveRoom } from "./room.js";
import { followRound, followTable } from "./rounds.js";
import { runSeries } from "./series.js";
import { runSharedPhone } from "./shared-phone.js";
import { showStatus } from "./status.js";

/** @import { GameModule, Snapshot } from "../types.js" */

const ASK_AGAIN_MS = 1500;

/** Takes this device through the door, however long that needs. @returns {Promise<Snapshot>} */
async function gainEntry() {
  if (page.door) await adoptJoinForm(page.door);
  let knocked = false;
  for (;;) {
    try {
      return await api("GET", `/rooms/${page.code}`);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (knocked && error.status === 401) toast(gettext("The host did not agree."), "bad");
      knocked = error.code === "awaiting_host";
      if (error.status === 401 && (await followRound(page.code))) await new Promise(() => {});
      if (error.status === 401) await askToEnter();
      else await waitOut(error);
    }
  }
}

/** @param {ApiError} error */
function waitOut(error) {
  if (error.status === 404) return new Promise(() => showRefusal(error));
  if (error.code === "awaiting_host") showKnocking(error.message);
  else showWaiting(error.message);
  return new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
}

/** @param {LiveRoom} room */
function runRoom(room) {
  const parts = [runPlay, runLobby, runNotices, runAlerts, runClocks, runSharedPhone, runMenu];
  for (const run of parts) run(room);
  runSeries(room);
  runSeenCards(room);
  runReactions(room);
  eraseLostNames(room);
  if (room.tv) turnPages();
}

/** @param {import("./connection.js").Complaint} complaint */
async function shutOut({ code, message }) {
  closeDialogs();
  byId("room").remove();
  byId("room-tools").remove();
  if (code !== "unauthenticated") return showRefusal({ code, message });
  if (page.mode === "tv" && followTable()) return;
  if (page.mode === "tv")
    return showShutOut(gettext("This link is mistyped, or the host has switched it off."));
  remember("room", null);
  remember("left", page.code);
  if (await followRound(page.code)) return;
  showShutOut(gettext("You left, the host removed you, or your seat moved to another device."));
  offerForgetting();
}

/** @param {GameModule} table @param {string | undefined} token @param {Snapshot | null} first */
function connect(table, token, first) {
  /** @type {LiveRoom | undefined} */
  let room;
  /** @param {Snapshot} snapshot */
  function show(snapshot) {
    if (room) return room.show(snapshot);
    room = new LiveRoom(page.game, table, connection, snapshot);
    runRoom(room);
  }
  const connection = new Connection(page.code, token, {
    snapshot: show,
    status: showStatus,
    shutOut,
  });
  connection.start();
  if (first) show(first);
}

/** @returns {Promise<GameModule>} */
async function loadTable() {
  const own = page.game.has_pages && (await import(`../../../games/${page.game.id}/table.js`));
  return { ...plainTable, ...own.default };
}

async function main() {
  const loading = loadTable();
  // Its failure is shown where it is awaited.
  loading.catch(() => {});
  // The stylesheets that early.js adds are in by then.
  const styled = page.door && new Promise((done) => addEventListener("load", done));
  if (page.mode === "tv") {
    const secret = location.hash.slice(1).toUpperCase();
    // With no token the socket would fall back on a seat's cookie, and show that player's hand.
    if (!secret) return showShutOut(gettext("Ask the host for the TV link: it is in their menu."));
    await confirmScreen();
    return connect(await loading, `hsr_${page.code}_${secret}`, null);
  }
  if (page.mode !== "play") await followLink(page.mode);
  const snapshot = await gainEntry();
  remember("room", page.code);
  const [table] = await Promise.all([loading, styled]);
  render(byId("door-body"));
  connect(table, undefined, snapshot);
}

// A TV, return or carry link keeps its secret after the #, where a change by itself loads nothing.
if (page.mode !== "play") {
  addEventListener("hashchange", () => location.reload());
  for (const form of document.forms) form.action += location.hash;
}
main().catch(showFailure);
