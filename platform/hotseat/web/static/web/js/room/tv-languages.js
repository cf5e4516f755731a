import { formDialog } from "../dialogs.js";
import { field, select } from "../forms.js";
import { gettext } from "../i18n.js";
import { TV_LANGUAGES } from "../languages.js";
import { recall, remember } from "../storage.js";

/** @import { SetupInWords } from "../types.js" */
/** @import { LiveRoom } from "./room.js" */

/** Lets a TV show each card in one language, or in two. @param {LiveRoom} room */
export async function chooseTvLanguages(room) {
  /** @type {SetupInWords} */
  const { languages } = await room.ownApi("GET", "/setup");
  /** @type {[string, string][]} */
  const options = languages.map(({ code, name }) => [code, name]);
  const [one, two] = recall(TV_LANGUAGES, ["", ""]);
  const first = select([["", gettext("As this screen")], ...options], one);
  const second = select([["", gettext("No second language")], ...options], two);
  function save() {
    remember(TV_LANGUAGES, [first.value, second.value]);
    room.redraw();
  }
  const fields = [
    field(gettext("First language"), first),
    field(gettext("Second language"), second),
  ];
  formDialog(gettext("Card languages"), gettext("Save"), save, ...fields);
}
