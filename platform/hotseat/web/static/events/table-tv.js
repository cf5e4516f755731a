import { api } from "../web/js/api.js";
import { byId } from "../web/js/dom.js";

const status = byId("connecting");
const headers = { Authorization: `Bearer ${location.hash.slice(1)}` };

addEventListener("hashchange", () => location.reload());
api("POST", String(status.dataset.route), undefined, headers).then(
  ({ url }) => location.replace(url),
  (error) => status.replaceChildren(error.message),
);
