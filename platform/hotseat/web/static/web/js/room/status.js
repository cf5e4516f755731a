import { originProblem } from "../api.js";
import { byId, part } from "../dom.js";
import { announce } from "../feedback.js";
import { gettext } from "../i18n.js";
import { render } from "../render.js";

/** A blip shorter than this shows only in the top bar. */
const GRACE_MS = 2500;
let graceTimer = 0;

/** @param {import("./connection.js").Status} status */
export function showStatus(status) {
  const light = byId("connection");
  const trouble = byId("trouble");
  if (light.dataset.state === status) return;
  light.dataset.state = status;
  light.hidden = false;
  const words = {
    connecting: gettext("Connecting…"),
    online: gettext("Live"),
    reconnecting: gettext("Reconnecting…"),
    unavailable: gettext("Retrying…"),
  };
  render(light, words[status]);
  clearTimeout(graceTimer);
  if (status === "online") {
    if (!trouble.hidden) announce(gettext("You are connected again."));
    trouble.hidden = true;
    return;
  }
  const explanation =
    status === "unavailable"
      ? gettext("The server cannot save your move just now. We keep trying.")
      : gettext(
          "No connection, so this screen may be out of date. Your seat is kept, and we keep trying.",
        );
  graceTimer = setTimeout(async () => {
    render(part(trouble, "text"), explanation);
    trouble.hidden = false;
    announce(explanation);
    const advice = await originProblem();
    if (advice) render(part(trouble, "text"), advice);
  }, GRACE_MS);
}
