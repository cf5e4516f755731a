import { api } from "../web/js/api.js";
import { carryForm } from "../web/js/carry.js";
import { byId } from "../web/js/dom.js";

const { code } = byId("carry").dataset;

async function follow() {
  await api("POST", `/events/${code}/carry`, { secret: location.hash.slice(1), cookie: true });
  location.replace(`/e/${code}`);
}

// Changing the language comes back to this page, which still needs its secret.
for (const form of document.forms) form.action += location.hash;
byId("carry").append(...carryForm(follow));
