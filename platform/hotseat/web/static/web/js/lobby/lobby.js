import { openDialog } from "../dialogs.js";
import { button, byId, el, icon, part, setText, syncList } from "../dom.js";
import { attempt } from "../feedback.js";
import { field, form } from "../forms.js";
import { gettext, ngettext } from "../i18n.js";
import { sexField, strengthLabel } from "../identity.js";
import { render } from "../render.js";
import { actionList } from "../room/action-list.js";
import { showScreen } from "../room/page.js";
import { redraw } from "../room/redraw.js";
import { updateRoster } from "../room/roster.js";
import { addCompanion } from "../room/shared-phone.js";
import { invitation } from "./invitation.js";
import { updateRules } from "./rules.js";
import { updateTeams } from "./teams.js";

/** @import { MenuItem, Mounted, Seat, Setup, Snapshot } from "../types.js" */
/** @import { LiveRoom } from "../room/room.js" */

const COUPLE = 2;

/** @param {LiveRoom} room @param {Setup} setup @param {Seat} entry @returns {MenuItem[]} */
function orderItems(room, { order, starter, teams }, { seat }) {
  /** @param {Partial<Setup>} changes */
  const save = (changes) => () => room.request(null, "PUT", "/setup", changes);
  const place = order.indexOf(seat);
  /** @param {number} step @param {string} label @param {string} arrow */
  function move(step, label, arrow) {
    const other = order[place + step];
    const swapped = order.map((each) => (each === seat ? other : each === other ? seat : each));
    return other === undefined || teams
      ? []
      : [{ label, icon: arrow, run: save({ order: swapped }) }];
  }
  return [
    seat === starter
      ? {
          label: gettext("Leave the start to chance"),
          icon: "shuffle",
          run: save({ starter: null }),
        }
      : { label: gettext("Let them start"), icon: "flag", run: save({ starter: seat }) },
    ...move(-1, gettext("Move up"), "up"),
    ...move(1, gettext("Move down"), "down"),
  ];
}

/** @param {LiveRoom} room */
function addBot(room) {
  const items = room.game.bots.map((strength) => ({
    label: strengthLabel(strength),
    icon: "bot",
    run: () => room.request(null, "POST", "/bots", { strength }),
  }));
  openDialog(gettext("Add a bot"), actionList(items));
}

/** @param {LiveRoom} room */
async function editDetails(room) {
  const me = await room.api("GET", "/me");
  /** @param {FormData} data */
  async function save(data) {
    await room.api("PUT", "/me", { sex: data.get("sex"), prize: data.get("prize") });
    dialog.close();
  }
  const input = el("input", {
    name: "prize",
    value: me.prize,
    maxlength: 200,
    autocomplete: "off",
  });
  const prize = field(
    gettext("Your prize"),
    input,
    gettext("For a couple: what you get if you win. It is shown at the end."),
  );
  const dialog = openDialog(
    me.name,
    form(gettext("Save"), save, prize, sexField(room.game, me.sex)),
  );
}

/** @param {LiveRoom} room @param {Setup} setup */
function seatTools(room, { max_seats }) {
  const { game, hosting, seated, snapshot } = room;
  const [free, playing] = [seated.length < max_seats, snapshot.you !== null];
  const details = seated.length <= COUPLE ? gettext("Name your prize") : gettext("My details");
  return [
    hosting &&
      free &&
      game.bots.length > 0 &&
      button(gettext("Add a bot"), () => addBot(room), { icon: "bot" }),
    playing &&
      game.uses_decks &&
      button(details, (node) => attempt(node, () => editDetails(room)), { icon: "gift" }),
    playing &&
      free &&
      game.can_share_phone &&
      button(gettext("Share this phone"), () => addCompanion(room), { icon: "phone" }),
    snapshot.event &&
      !room.tv &&
      el(
        "a",
        { class: "button", href: `/e/${snapshot.event}` },
        icon("swap"),
        gettext("Other tables"),
      ),
  ];
}

/** @param {LiveRoom} room */
function startBar(room) {
  const { host } = room.snapshot;
  const missing = room.game.min_players - room.seated.length;
  if (missing > 0) {
    const text = ngettext(
      "Waiting for %(count)s more player…",
      "Waiting for %(count)s more players…",
      missing,
    );
    return el("p", { class: "waiting" }, text);
  }
  if (room.hosting) {
    return button(gettext("Start the game"), (node) => room.request(node, "POST", "/start"), {
      kind: "primary large wide",
      icon: "play",
    });
  }
  const text =
    host === null
      ? gettext("Waiting for a host…")
      : gettext("Waiting for %(name)s to start…", { name: room.name(host) });
  return el("p", { class: "waiting" }, text);
}

/** Returns what updates the game's own panel, which is mounted afresh for each holder of the phone.
 * @param {LiveRoom} room @param {HTMLElement} frame */
function gamePanel(room, frame) {
  /** @type {Mounted | undefined} */
  let panel;
  /** @param {Snapshot} snapshot @param {Snapshot | null} previous */
  return (snapshot, previous) => {
    if (room.table.drawLobby) {
      frame.hidden = snapshot.you === null;
      const content = frame.hidden ? [] : room.table.drawLobby(snapshot, room);
      return render(
        frame,
        el("div", { class: "panel stack", "data-key": snapshot.you }, ...content),
      );
    }
    const carriesOn = previous?.status === "lobby" && previous.you === snapshot.you;
    if (!carriesOn) {
      const root = el("div", { class: "panel stack" });
      panel = snapshot.you === null ? undefined : room.table.lobby?.(root, room);
      frame.replaceChildren(root);
      frame.hidden = !panel;
    }
    panel?.update(snapshot, carriesOn ? previous : null);
  };
}

/** @param {LiveRoom} room */
export function runLobby(room) {
  const lobby = byId("lobby");
  const parts = (/** @type {string} */ name) => part(lobby, name);
  const [roster, count, tools, teams, rules, start, starter] = [
    "roster",
    "count",
    "tools",
    "teams",
    "rules",
    "start",
    "starter",
  ].map(parts);
  const invite = parts("invitation");
  const updateGamePanel = gamePanel(room, parts("game"));
  room.observe((snapshot, previous) => {
    const { setup, you, host } = snapshot;
    if (!setup) {
      // A hidden lobby must not keep the name of a guest who is forgotten later.
      syncList(roster, [], String, () => el("li"));
      for (const panel of [teams, start]) redraw(panel, null, () => []);
      return parts("game").replaceChildren();
    }
    const seats = setup.order.map((seat) => room.seat(seat));
    const situation = [room.hosting, you, host, seats.length, setup.max_seats];
    redraw(invite, null, () => [invitation()]);
    setText(count, `${seats.length} / ${setup.max_seats}`);
    updateRoster(roster, room, seats, (seat) => orderItems(room, setup, seat));
    parts("open-seat").hidden = seats.length >= COUPLE;
    starter.hidden = !room.hosting || seats.length < COUPLE || setup.starter !== null;
    redraw(tools, situation, () => seatTools(room, setup));
    updateTeams(teams, room, setup);
    updateRules(rules, room, setup);
    updateGamePanel(snapshot, previous);
    redraw(start, [situation, host !== null && room.name(host)], () => [startBar(room)]);
    showScreen("lobby");
  });
}
