import { api } from "../api.js";
import { attempt, toast } from "../feedback.js";
import { gettext } from "../i18n.js";
import { isSeated } from "../people.js";
import { keepUntranslated } from "../untranslated.js";
import { orElse } from "../values.js";

/** @import { GameFacts, GameModule, Json, Room, Snapshot } from "../types.js" */
/** @import { Connection } from "./connection.js" */
/** @typedef {(snapshot: Snapshot, previous: Snapshot | null) => void} Observer */

/** @param {Snapshot} snapshot */
function scopeOf({ game_number, status, you }) {
  return [game_number, status === "lobby", you].join();
}

/**
 * What a game's table knows as its `Room`, and what the shell needs besides.
 * @implements {Room}
 */
export class LiveRoom {
  /** @type {Set<Observer>} */
  #observers = new Set();
  /** @type {Set<string>} */
  #underWay = new Set();

  /** @type {Map<string, Json>} */
  #locals = new Map();

  /** @param {GameFacts} game @param {GameModule} table @param {Connection} connection @param {Snapshot} snapshot */
  constructor(game, table, connection, snapshot) {
    this.game = game;
    this.table = table;
    this.connection = connection;
    this.snapshot = snapshot;
    protectNames(snapshot);
    this.tv = connection.token !== undefined;
  }

  /** @param {Snapshot} snapshot */
  show(snapshot) {
    const previous = this.snapshot;
    if (snapshot.version < previous.version) return;
    this.snapshot = snapshot;
    protectNames(snapshot);
    if (scopeOf(snapshot) !== scopeOf(previous)) this.#locals.clear();
    for (const observer of [...this.#observers]) {
      try {
        observer(snapshot, previous);
      } catch (error) {
        // One broken panel must not freeze the others.
        setTimeout(() => {
          throw error;
        });
      }
    }
  }

  redraw() {
    this.show(this.snapshot);
  }

  /** @template T @param {string} key @param {() => T} create @returns {T} */
  local(key, create) {
    if (!this.#locals.has(key)) this.#locals.set(key, create());
    return this.#locals.get(key);
  }

  /** Calls `observer` now and after each change. Returns a function that stops it.
   * @param {Observer} observer */
  observe(observer) {
    this.#observers.add(observer);
    observer(this.snapshot, null);
    return () => this.#observers.delete(observer);
  }

  /** @param {Json} action @param {Element | null} [button] */
  async act(action, button) {
    const key = JSON.stringify(action);
    if (this.#underWay.has(key)) return false;
    this.#underWay.add(key);
    const accepted = await attempt(button, () => this.connection.act(action));
    this.#underWay.delete(key);
    return accepted;
  }

  /** @param {string} method @param {string} path @param {Json} [body] */
  api(method, path, body) {
    const { you } = this.snapshot;
    if (you === this.owner) return this.ownApi(method, path, body);
    return this._call(method, path, body, { "X-Seat": String(you) });
  }

  /** Like `api`, but as the phone's owner, whoever holds it.
   * @param {string} method @param {string} path @param {Json} [body] */
  ownApi(method, path, body) {
    const { token } = this.connection;
    return this._call(method, path, body, token ? { Authorization: `Bearer ${token}` } : {});
  }

  /** A button's request as the phone's owner. A refusal is shown.
   * @param {Element | null} button @param {string} method @param {string} path @param {Json} [body] */
  request(button, method, path, body = {}) {
    return attempt(button, () => this.ownApi(method, path, body));
  }

  /** @param {string} method @param {string} path @param {Json} body @param {Record<string, string>} headers */
  _call(method, path, body, headers) {
    return api(method, `/rooms/${this.snapshot.code}${path}`, body, headers);
  }

  /** @param {number} seat */
  speakFor(seat) {
    const switched = this.connection.speakFor(seat);
    if (!switched) toast(gettext("One moment: waiting for the server."));
    return switched;
  }

  /** @param {number} seat */
  seat(seat) {
    const entry = this.snapshot.seats.find((candidate) => candidate.seat === seat);
    const name = gettext("Guest");
    const nobody = { bot: false, character: null, carrier: null, has_prize: false };
    return entry || { seat, name, presence: "left", ...nobody };
  }

  /** @param {number} id */
  watcher(id) {
    return this.snapshot.watchers.find((each) => each.id === id);
  }

  /** @param {number} seat */
  name(seat) {
    return this.seat(seat).name || gettext("Guest");
  }

  now() {
    return this.connection.now();
  }

  /** The seat whose phone this is. */
  get owner() {
    return orElse(this.snapshot.me.carries[0], null);
  }

  get hosting() {
    return this.snapshot.can_host;
  }

  get seated() {
    return this.snapshot.seats.filter(isSeated);
  }

  get onThisPhone() {
    return this.snapshot.me.carries.map((seat) => this.seat(seat));
  }
}

/** @param {Snapshot} snapshot */
function protectNames({ code, seats, watchers }) {
  keepUntranslated([code, ...[...seats, ...watchers].map(({ name }) => name || "")]);
}
