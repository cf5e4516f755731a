import { gettext, ngettext, signed } from "../../web/js/i18n.js";
import { labelIn } from "../../web/js/languages.js";
import { teamName as lobbyName } from "../../web/js/lobby/teams.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Line, LogEvent, Term } from "./types.js" */

export { TEAM_TONES } from "../../web/js/lobby/teams.js";

/** A couple's "teams" go by their players' names. @param {number} team @param {Room} room */
export function teamName(team, room) {
  const { view, result } = room.snapshot;
  if (view.couple) return room.name(((result && result.teams[team]) || view.teams[team].seats)[0]);
  return lobbyName(team);
}

/** @param {number} points */
export function scoreText(points) {
  return String(points).replace("-", "−");
}

/** @param {Line} line @param {Room} room */
export function outcomeWords({ outcome, seat, partner }, room) {
  const names = { name: room.name(seat), partner: partner === null ? "" : room.name(partner) };
  return {
    done:
      partner === null
        ? gettext("%(name)s did it.", names)
        : gettext("%(name)s and %(partner)s did it.", names),
    forfeit: gettext("%(name)s did the forfeit.", names),
    refused: gettext("%(name)s refused.", names),
    declined: gettext("%(partner)s declined.", names),
    no_partner: gettext("%(name)s found no partner.", names),
    vetoed: gettext("The card was vetoed."),
    set_aside: gettext("The card was set aside."),
    withdrawn: gettext("The card was taken out of the game."),
    correction: gettext("The host corrected the score."),
  }[outcome];
}

/** The shipped presets' labels are translated. An organiser's translation comes first.
 * @param {string} original @param {import("./types.js").View} view */
export function bonusWords(original, view) {
  const label = labelIn(original, view);
  if (label === "In a silly accent") return gettext("In a silly accent");
  return label === "Blindfolded" ? gettext("Blindfolded") : label;
}

/** @param {Term} term @param {Room} room */
export function termWords({ kind, seat = 0, count = 0, label = "" }, room) {
  return {
    reward: gettext("Reward"),
    rule: labelIn(label, room.snapshot.view),
    garments: garmentTerm(room.name(seat), count),
    cap: gettext("Cap on clothing"),
    bonus: bonusWords(label, room.snapshot.view),
    floor: gettext("Never below zero"),
    refusal: gettext("Refusal"),
    penalty: gettext("Forfeit"),
  }[kind];
}

/** @param {string} name @param {number} count */
function garmentTerm(name, count) {
  if (count > 0) {
    return ngettext(
      "%(name)s: %(count)s more garment off",
      "%(name)s: %(count)s more garments off",
      count,
      { name },
    );
  }
  return ngettext(
    "%(name)s: %(count)s garment kept on",
    "%(name)s: %(count)s garments kept on",
    -count,
    { name },
  );
}

/** @param {LogEvent} event @param {Room} room */
function describeEnd(event, room) {
  const gains = event.points.flatMap((points, team) =>
    points ? [`${teamName(team, room)} ${signed(points)}`] : [],
  );
  return [outcomeWords(event, room), gains.join(", ")].join(" ").trim();
}

/** @param {LogEvent} event @param {Room} room @returns {string | null} */
export function describe(event, room) {
  if (event.type === "ended") return describeEnd(event, room);
  const name = room.name(event.seat);
  if (event.type === "arrived")
    return gettext("%(name)s joins %(team)s.", { name, team: teamName(event.team, room) });
  /** @type {Record<string, string>} */
  const sentences = {
    drew:
      event.heat === "hot"
        ? gettext("%(name)s drew a hot card.", { name })
        : gettext("%(name)s drew a cold card.", { name }),
    accepted: gettext("%(name)s accepted.", { name }),
    chose_forfeit: gettext("%(name)s chose the forfeit.", { name }),
    asked: gettext("%(partner)s was asked to join.", { partner: room.name(event.partner || 0) }),
    joined: gettext("%(name)s joined in.", { name }),
    declined: gettext("%(partner)s declined.", { partner: name }),
    no_answer: gettext("%(name)s did not answer.", { name }),
    no_opponent: gettext("No partner was found in the other team."),
    skipped: gettext("%(name)s was skipped.", { name }),
    left: gettext("%(name)s left the game.", { name }),
    hot_opened: gettext("The hot piles are open."),
    card_added: gettext("A guest’s card joins the piles."),
    corrected: gettext("The host corrected the score."),
  };
  return sentences[event.type] || null;
}
