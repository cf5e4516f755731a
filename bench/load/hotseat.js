import WebSocket from "ws";
import { offeredMove, spicyMove } from "./play.js";
import { post, Table } from "./table.js";

export class HotseatTable extends Table {
  ids = 0;

  /** @param {string} url @param {{game?: string, players?: number, rules?: object, sets?: string[][]}} options */
  static async open(url, { game = "spicy", players = 4, rules = {}, sets } = {}) {
    const table = Object.assign(new HotseatTable(), { url });
    table.choose = game === "spicy" ? spicyMove : offeredMove;
    const hold = game === "spicy" ? { challenge_seconds: 0 } : {};
    const body = { game, name: "Player 0", adult: true, rules: { ...hold, ...rules }, sets };
    const host = await post(`${url}/api/v1/rooms`, body);
    table.code = host.code;
    table.tokens = [host.token];
    while (table.tokens.length < players) await table.join(`Player ${table.tokens.length}`);
    return table;
  }

  /** @param {string} path @param {object} body @param {number} [seat] */
  call(path, body, seat) {
    return post(`${this.url}/api/v1/rooms/${this.code}${path}`, body, this.tokens[seat]);
  }

  /** @param {string} name @returns {Promise<number>} */
  async join(name) {
    const { seat, token } = await this.call("/seats", { name, adult: true });
    this.tokens[seat] = token;
    return seat;
  }

  async start() {
    await this.call("/start", {}, 0);
    await this.connect();
  }

  connect() {
    return Promise.all(this.tokens.map((_, seat) => this.connectSeat(seat)));
  }

  /** @param {number} seat */
  connectSeat(seat) {
    const socket = new WebSocket(`${this.url.replace("http", "ws")}/ws/rooms/${this.code}/`);
    this.sockets[seat] = socket;
    return new Promise((resolve, reject) => {
      socket.on("error", reject);
      socket.on("open", () => socket.send(JSON.stringify({ type: "hello", token: this.tokens[seat] })));
      socket.on("message", (data) => {
        const frame = JSON.parse(data);
        if (frame.type === "error") throw new Error(`Hotseat refused: ${data}`);
        if (frame.type !== "snapshot") return;
        frame.over = frame.status === "finished";
        this.see(seat, frame);
        resolve();
      });
    });
  }

  /** @param {number} seat @param {Record<string, any>} chosen */
  send(seat, chosen) {
    const { at } = this.sights[seat].actions.find(({ type }) => type === chosen.type);
    const move = { id: String(this.ids++), action: { ...chosen, at } };
    if (this.overHttp) this.call("/actions", move, seat);
    else this.sockets[seat].send(JSON.stringify({ type: "action", ...move }));
  }
}
