import { button, el, panel } from "../../web/js/dom.js";

export default {
  draw({ view, actions }, room) {
    const moves = actions.flatMap(({ type, at, choices }) =>
      choices.count.map((count) =>
        button(`Take ${count}`, (pressed) => room.act({ type, at, count }, pressed)),
      ),
    );
    const label = `Pebbles left: ${view.pile}`;
    const pile = el(
      "p",
      { class: "pebbles", role: "img", "aria-label": label },
      "●".repeat(view.pile),
    );
    return [panel(`${room.name(view.turn)} to play`, pile, el("div", { class: "row" }, ...moves))];
  },
  ending: ({ reason }) => (reason === "last_pebble" ? "The last pebble is gone." : ""),
};
