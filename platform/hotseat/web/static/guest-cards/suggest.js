import { api } from "../web/js/api.js";
import { byId } from "../web/js/dom.js";
import { attempt } from "../web/js/feedback.js";
import { Desk } from "./desk.js";

const root = byId("desk");
const route = `/decks/${root.dataset.deck}/suggestions`;

attempt(null, async () => {
  const desk = await Desk.open({
    call: (method, path, body) => api(method, route + path, body && { ...body, adult: true }),
    key: route,
    isRoom: false,
  });
  root.append(desk);
});
