import { originProblem } from "../api.js";
import { byId, part } from "../dom.js";
import { gettext } from "../i18n.js";
import { render } from "../render.js";
import { socketUrl } from "../room/connection.js";

const PATIENCE_MS = 10_000;

/** @param {string} name @param {string | null} problem */
function report(name, problem) {
  const item = byId(`check-${name}`);
  item.dataset.state = problem ? "bad" : "good";
  render(part(item, "verdict"), problem ?? gettext("It works."));
  if (problem) part(item, "advice").hidden = false;
}

async function cookieProblem() {
  const response = await fetch("/check/cookie").catch(() => null);
  return response?.ok ? null : gettext("Your browser did not keep our cookie.");
}

/** No room has this code, but the server's saying so proves the connection.
 * @returns {Promise<string | null>} */
function socketProblem() {
  const socket = new WebSocket(socketUrl("CHECK"));
  return new Promise((resolve) => {
    const fail = async () =>
      resolve((await originProblem()) ?? gettext("The live connection did not open."));
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello" }));
    socket.onmessage = () => resolve(null);
    socket.onclose = fail;
    setTimeout(fail, PATIENCE_MS);
  });
}

const isTooOld = !byId("old-browser").hidden;
report("page", isTooOld ? gettext("This browser is too old to play in.") : null);
part(byId("check-page"), "advice").hidden = !isTooOld || !byId("old-browser").dataset.suitsTv;
cookieProblem().then((problem) => report("cookie", problem));
socketProblem().then((problem) => report("socket", problem));
