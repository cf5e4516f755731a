// boardgame.io's lobby API, and its Socket.IO frames over the same plain sockets as Hotseat's.
import WebSocket from "ws";
import { spicyMove } from "./play.js";
import { post, Table } from "./table.js";

const PLAYERS = 4;
const EVENT = "42/spicy,";

export class PeerTable extends Table {
  choose = spicyMove;
  credentials = [];

  /** @param {string} url */
  static async open(url) {
    const { matchID } = await post(`${url}/games/spicy/create`, { numPlayers: PLAYERS });
    const table = Object.assign(new PeerTable(), { url, matchID });
    for (let seat = 0; seat < PLAYERS; seat++) {
      const player = { playerID: String(seat), playerName: `Player ${seat}` };
      const joined = await post(`${url}/games/spicy/${matchID}/join`, player);
      table.credentials.push(joined.playerCredentials);
    }
    return table;
  }

  start() {
    return Promise.all(this.credentials.map((_, seat) => this.connectSeat(seat)));
  }

  /** @param {number} seat */
  connectSeat(seat) {
    const address = `${this.url.replace("http", "ws")}/socket.io/?EIO=4&transport=websocket`;
    const socket = new WebSocket(address);
    this.sockets[seat] = socket;
    return new Promise((resolve, reject) => {
      socket.on("error", reject);
      socket.on("message", (data) => {
        const text = data.toString();
        if (text.startsWith(EVENT)) {
          const [event, , payload] = JSON.parse(text.slice(EVENT.length));
          if (event === "matchData") return;
          this.see(seat, sightOf(event === "sync" ? payload.state : payload));
          resolve();
        } else if (text === "2") socket.send("3");
        else if (text.startsWith("0")) socket.send("40/spicy,");
        else this.emit(seat, "sync", this.matchID, String(seat), this.credentials[seat], PLAYERS);
      });
    });
  }

  /** @param {number} seat @param {...unknown} event */
  emit(seat, ...event) {
    this.sockets[seat].send(EVENT + JSON.stringify(event));
  }

  /** @param {number} seat @param {Record<string, any>} action */
  send(seat, { type, ...rest }) {
    const playerID = String(seat);
    const payload = { type, args: [rest], playerID, credentials: this.credentials[seat] };
    const { version } = this.sights[seat];
    this.emit(seat, "update", { type: "MAKE_MOVE", payload }, version, this.matchID, playerID);
  }
}

/** @returns {import("./play.js").Sight} */
function sightOf({ G, ctx, _stateID }) {
  const awaited = G.waiting.length ? G.waiting : [G.turn];
  return { view: G, awaited, version: _stateID, over: ctx.gameover !== undefined };
}
