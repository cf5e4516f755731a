import { ApiError, newId } from "../api.js";
import { gettext } from "../i18n.js";
import { Updates } from "./updates.js";

/** @import { Json, Snapshot } from "../types.js" */
/** @typedef {{code: string, message: string}} Complaint */
/** @typedef {"connecting" | "online" | "reconnecting" | "unavailable"} Status */
/**
 * @typedef {object} Listener
 * @property {(snapshot: Snapshot) => void} snapshot
 * @property {(status: Status) => void} status
 * @property {(complaint: Complaint) => void} shutOut The server will not take this device back.
 */
/** @typedef {{action: Json, resolve(): void, reject(error: ApiError): void, version?: number}} Pending */

const HEARTBEAT_MS = 8000;
const ANSWER_MS = 6000;
const WAKING_ANSWER_MS = 1000;
const OPENING_MS = 12_000;
const RETRY_MS = [150, 500, 1000, 2000, 3000];
const FINAL_CLOSES = [4401, 4403, 4404];

/** @param {string} code */
export function socketUrl(code) {
  return `${location.origin.replace(/^http/, "ws")}/ws/rooms/${code}/`;
}

/** A room's socket. It heals itself, and resends each action until the server has answered it. */
export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, Pending>} */
  #pending = new Map();
  /** @type {number | null} The companion's seat that this phone speaks for. */
  #seat = null;
  #version = -1;
  #greeted = false;
  #closed = false;
  #failures = 0;
  #watchdog = 0;
  #retry = 0;
  #pingedAt = 0;
  #clockOffset = 0;
  #lastWords = { code: "", message: "" };
  /** @type {((frame: {seat: number, reaction: string}) => void) | undefined} */
  onReaction = undefined;

  /** @param {string} code @param {string | undefined} token @param {Listener} listener */
  constructor(code, token, listener) {
    this.code = code;
    this.token = token;
    this.listener = listener;
    this.updates = new Updates();
  }

  start() {
    this.listener.status("connecting");
    this._open();
    setInterval(() => this.#greeted && this._ping(ANSWER_MS), HEARTBEAT_MS);
    document.addEventListener("visibilitychange", () => {
      this._reportVisibility();
      if (!document.hidden) this._wake();
    });
    addEventListener("online", () => this._wake());
    addEventListener("offline", () => this._wake());
    addEventListener("pageshow", (event) => event.persisted && this._wake());
  }

  close() {
    this.#closed = true;
    this._drop();
  }

  now() {
    return Date.now() / 1000 + this.#clockOffset;
  }

  /** Settles once the action is refused, or its effect is on screen.
   * @param {Json} action @returns {Promise<void>} */
  act(action) {
    const id = newId();
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { action, resolve, reject });
      this._sendAction(id);
    });
  }

  /** Sent once or not at all: a late laugh is worse than none. @param {string} reaction */
  react(reaction) {
    if (this.#greeted) this._send({ type: "react", reaction });
  }

  /** Refused while an action is under way, lest a resend speak for the wrong person.
   * @param {number | null} seat */
  speakFor(seat) {
    if (this.#pending.size || !this.#greeted) return false;
    this.#seat = seat;
    this._send({ type: "switch", seat });
    return true;
  }

  _open() {
    this._drop();
    if (this.#closed) return;
    const socket = new WebSocket(socketUrl(this.code));
    socket.onopen = () =>
      this._send({
        type: "hello",
        token: this.token,
        seat: this.#seat,
        reactions: true,
        updates: true,
        result_tag: this.updates.resultTag,
      });
    socket.onmessage = ({ data }) => this._receive(JSON.parse(data));
    socket.onclose = ({ code }) => (FINAL_CLOSES.includes(code) ? this._shutOut() : this._lost());
    this.#socket = socket;
    this._expectAnswer(OPENING_MS);
  }

  /** Whatever the old socket still does is ignored. */
  _drop() {
    clearTimeout(this.#retry);
    this._heard();
    this.#greeted = false;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  _lost() {
    this._drop();
    this.listener.status("reconnecting");
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    this.#retry = setTimeout(() => this._open(), wait * (0.5 + Math.random()));
  }

  _shutOut() {
    this.close();
    this.listener.shutOut(this.#lastWords);
  }

  /** After a sleep a socket can look open and be dead, so it gets one second to prove itself. */
  _wake() {
    this.#failures = 0;
    this._heard();
    if (this.#greeted) this._ping(WAKING_ANSWER_MS);
    else this._open();
  }

  /** @param {number} milliseconds */
  _expectAnswer(milliseconds) {
    if (!this.#watchdog) this.#watchdog = setTimeout(() => this._lost(), milliseconds);
  }

  _heard() {
    clearTimeout(this.#watchdog);
    this.#watchdog = 0;
  }

  /** @param {Json} frame */
  _send(frame) {
    if (this.#socket && this.#socket.readyState === WebSocket.OPEN)
      this.#socket.send(JSON.stringify(frame));
  }

  /** @param {number} patience */
  _ping(patience) {
    this.#pingedAt = Date.now();
    this._send({ type: "ping" });
    this._expectAnswer(patience);
  }

  _reportVisibility() {
    if (this.#greeted) this._send({ type: "visibility", visible: !document.hidden });
  }

  /** @param {string} id */
  _sendAction(id) {
    const pending = this.#pending.get(id);
    if (!pending || !this.#greeted) return;
    this._send({ type: "action", id, action: pending.action });
    this._expectAnswer(ANSWER_MS);
  }

  /** @param {Json} frame */
  _receive(frame) {
    if (this.#greeted) this._heard();
    if (frame.type === "update") this._onSnapshot(this.updates.apply(frame));
    else if (frame.type === "ack") this._onAck(frame);
    else if (frame.type === "error") this._onError(frame);
    else if (frame.type === "reaction") this.onReaction && this.onReaction(frame);
    else if (frame.type === "pong") this._onPong(frame);
  }

  /** @param {Snapshot} snapshot */
  _onSnapshot(snapshot) {
    if (this.#seat !== null && !snapshot.me.carries.includes(this.#seat)) return this._giveBack();
    if (!this.#greeted) this._onGreeted();
    if (snapshot.version < this.#version) return;
    this.#version = snapshot.version;
    this.listener.snapshot(snapshot);
    this._settle();
  }

  _onGreeted() {
    this.#greeted = true;
    this.#failures = 0;
    this._heard();
    this.listener.status("online");
    if (document.hidden) this._reportVisibility();
    this._ping(ANSWER_MS);
    for (const id of this.#pending.keys()) this._sendAction(id);
  }

  /** @param {{id: string, version: number}} ack */
  _onAck({ id, version }) {
    const pending = this.#pending.get(id);
    if (pending) pending.version = version;
    this.listener.status("online");
    this._settle();
  }

  _settle() {
    for (const [id, { version, resolve }] of this.#pending) {
      if (version === undefined || version > this.#version) continue;
      this.#pending.delete(id);
      resolve();
    }
  }

  /** @param {{id: string | null, code: string, message: string}} error */
  _onError({ id, code, message }) {
    if (id === null) return this._onComplaint(code, message);
    this.listener.status(code === "unavailable" ? "unavailable" : "online");
    if (code === "unavailable") return void setTimeout(() => this._sendAction(id), 1000);
    const command = this.#pending.get(id);
    if (command) command.reject(new ApiError(code, message, 409));
    this.#pending.delete(id);
  }

  /** An error about no action is usually the last word before closing.
   * @param {string} code @param {string} message */
  _onComplaint(code, message) {
    this.#lastWords = { code, message };
    if (code === "too_many_sockets") this._shutOut();
    if (code === "not_your_seat") this._giveBack();
  }

  /** The companion has gone. What they began must not be resent in the owner's name. */
  _giveBack() {
    const gone = new ApiError("not_your_seat", gettext("That player has left."), 403);
    for (const { reject } of this.#pending.values()) reject(gone);
    this.#pending.clear();
    this.#seat = null;
    this._open();
  }

  /** @param {{version: number, now: number}} pong */
  _onPong({ version, now }) {
    this.#clockOffset = now - (this.#pingedAt + Date.now()) / 2000;
    if (version <= this.#version) return;
    // The snapshot may be right behind this pong. If not, it was lost.
    setTimeout(() => version > this.#version && this.#greeted && this._open(), WAKING_ANSWER_MS);
  }
}
