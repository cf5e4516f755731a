// Changes of limits on their way to the server. They outlast their dialog, and a reload.

import { ApiError, api } from "../../web/js/api.js";
import { toast } from "../../web/js/feedback.js";
import { gettext } from "../../web/js/i18n.js";
import { recall, remember } from "../../web/js/storage.js";
import { orElse } from "../../web/js/values.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { LimitsChange } from "./types.js" */
/** @typedef {{seat: number | null, change: LimitsChange}} Letter A watcher has no seat. */

const RETRY_MS = 2000;

/** @param {ApiError} error */
function mayPass({ status }) {
  return status === 0 || status === 408 || status === 429 || status >= 500;
}

class Outbox {
  /** The latest attempt got no answer. */
  isFailing = false;
  /** How many changes the server has refused for good. */
  refusals = 0;
  /** @type {Promise<void>} */
  #sending = Promise.resolve();
  #retry = 0;
  /** @type {Letter[]} */
  #letters;

  /** @param {Room} room */
  constructor(room) {
    this.room = room;
    this.key = `unsaved-limits.${room.snapshot.code}`;
    this.#letters = recall(this.key, []);
    this.flush();
  }

  /** What a watcher chose follows them to their seat. @param {number | null} seat */
  changesOf(seat) {
    const owner = orElse(this.room.snapshot.me.carries[0], null);
    const own = this.#letters.filter((letter) => orElse(letter.seat, owner) === seat);
    return own.map(({ change }) => change);
  }

  /** They go one by one, in order: where limits are hidden, each adds to the one before.
   * @param {number | null} seat @param {LimitsChange} change */
  post(seat, change) {
    this._keep([...this.#letters, { seat, change }]);
    return this.flush();
  }

  flush() {
    this.#sending = this.#sending.then(() => this._sendAll());
    return this.#sending;
  }

  async _sendAll() {
    clearTimeout(this.#retry);
    while (this.#letters.length) {
      this.isFailing = !(await this._send(this.#letters[0]));
      this._keep(this.#letters.slice(this.isFailing ? 0 : 1));
      if (!this.isFailing) continue;
      this.#retry = setTimeout(() => this.flush(), RETRY_MS);
      return;
    }
  }

  /** As its own seat, whoever holds the phone by now. Says whether it is settled.
   * @param {Letter} letter */
  async _send({ seat, change }) {
    const { code, me } = this.room.snapshot;
    if (seat !== null && !me.carries.includes(seat)) return true;
    /** @type {Record<string, string>} */
    const headers = seat === null || seat === me.carries[0] ? {} : { "X-Seat": String(seat) };
    try {
      await api("PUT", `/rooms/${code}/limits`, change, headers);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (mayPass(error)) return false;
      this.refusals++;
      toast(`${gettext("Your limits were not saved.")} ${error.message}`, "bad");
    }
    return true;
  }

  /** @param {Letter[]} letters */
  _keep(letters) {
    this.#letters = letters;
    remember(this.key, letters.length ? letters : null);
    this.room.redraw();
  }
}

/** @type {Outbox | undefined} */
let outbox;

/** @param {Room} room */
export function outboxOf(room) {
  if (!outbox) outbox = new Outbox(room);
  return outbox;
}
