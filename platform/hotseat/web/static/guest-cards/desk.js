// A guest's own cards and the form for another, at a table or on the public page.

import { api } from "../web/js/api.js";
import { box, button, el, fill, focus } from "../web/js/dom.js";
import { announce, attempt, toast } from "../web/js/feedback.js";
import { gettext } from "../web/js/i18n.js";
import { render } from "../web/js/render.js";
import { get } from "../web/js/values.js";
import { BLANK, cardForm } from "./card-form.js";
import { ownCard, statusOf } from "./own-cards.js";

/** @import { Draft } from "./card-form.js" */
/** @import { Destination, Policy, Submission } from "./types.js" */

const POLL_MS = 4000;
/** Unsent words outlive a closed sheet, but are never written to the phone's storage.
 * @type {Map<string, Draft>} */
const drafts = new Map();

export function loadStyles() {
  const href = new URL("desk.css", import.meta.url).href;
  if (document.querySelector(`link[href="${href}"]`)) return;
  return new Promise((resolve) => {
    document.head.append(
      el("link", { rel: "stylesheet", href, onload: resolve, onerror: resolve }),
    );
  });
}

export class Desk {
  node = box("stack");
  list = el("ul", { class: "stack guest-cards", "aria-label": gettext("My cards") });
  /** @type {Submission[]} */
  cards = [];

  /** @param {Destination} destination */
  static async open(destination) {
    const [policy, { items }] = await Promise.all([
      api("GET", "/policy"),
      destination.call("GET", ""),
      loadStyles(),
    ]);
    const desk = new Desk(destination, policy);
    desk.draw(items);
    if (items.length && !get(drafts.get(destination.key), "text")) desk.showCards();
    else desk.write();
    desk.poll();
    return desk.node;
  }

  /** @param {Destination} destination @param {Policy} policy */
  constructor(destination, policy) {
    this.destination = destination;
    this.policy = policy;
  }

  poll() {
    setTimeout(async () => {
      if (!this.node.isConnected) return;
      if (this.list.isConnected && !document.hidden) await this.refresh();
      this.poll();
    }, POLL_MS);
  }

  /** A failure is not shown, since the next poll tries again. */
  refresh() {
    const load = async () => this.draw((await this.destination.call("GET", "")).items);
    return attempt(null, load, () => {});
  }

  /** @param {Submission[]} cards */
  draw(cards) {
    const isNews = (/** @type {Submission} */ { id, status }) =>
      this.cards.some((known) => known.id === id && known.status !== status);
    for (const card of cards.filter(isNews)) announce(statusOf(card)[0]);
    this.cards = cards;
    const actions = { revise: this.write.bind(this), withdraw: this.withdraw.bind(this) };
    render(this.list, ...cards.map((card) => ownCard(card, actions)));
  }

  showCards() {
    const again = button(gettext("Write another card"), () => this.write(), { icon: "plus" });
    fill(this.node, this.list, again);
    again.focus({ preventScroll: true });
  }

  /** @param {Submission} [card] the one to revise */
  write(card) {
    const { key, isRoom } = this.destination;
    const draftKey = card ? `${key} ${card.id}` : key;
    const form = cardForm(drafts.get(draftKey) || card || BLANK, this.policy, {
      label: gettext("Send for review"),
      asksLibrary: isRoom && !card,
      reviewer: card ? undefined : this.destination.reviewer,
      coldOnly: Boolean(this.destination.coldOnly),
      keep: (draft) => drafts.set(draftKey, draft),
      send: async (draft) => {
        await this.destination.call(card ? "PUT" : "POST", card ? `/${card.id}` : "", draft);
        drafts.delete(draftKey);
        await this.refresh();
        this.showCards();
        toast(gettext("Sent. You can follow it here."), "good");
      },
    });
    const promise = isRoom
      ? gettext("A reviewer reads it first. Nobody at the table is told who wrote it.")
      : gettext("A reviewer reads it first. Your name is not asked.");
    const intro = el(
      "p",
      { class: card && card.note ? "notice" : "muted" },
      (card && card.note) || promise,
    );
    const back = button(gettext("My cards"), () => this.showCards(), { kind: "quiet" });
    fill(this.node, intro, form, ...(this.cards.length ? [back] : []));
    focus(form.querySelector("textarea"));
  }

  /** @param {Submission} card @param {Element} pressed */
  async withdraw(card, pressed) {
    await attempt(pressed, () => this.destination.call("DELETE", `/${card.id}`));
    await this.refresh();
    this.showCards();
  }
}
