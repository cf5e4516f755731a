import { api } from "../web/js/api.js";
import { byId } from "../web/js/dom.js";
import { remember } from "../web/js/storage.js";

const RETRY_MS = 5000;
const status = byId("connecting");
const headers = { Authorization: `Bearer ${location.hash.slice(1)}` };

/** Nobody reloads a TV, so only a link that is wrong makes it give up. */
function connect() {
  api("POST", String(status.dataset.route), undefined, headers).then(
    ({ url }) => {
      remember("draft.table-tv", {
        room: new URL(url, location.href).pathname,
        link: location.href,
      });
      location.replace(url);
    },
    (error) => {
      status.textContent = error.message;
      if (![401, 404].includes(error.status)) setTimeout(connect, RETRY_MS);
    },
  );
}

addEventListener("hashchange", () => location.reload());
connect();
