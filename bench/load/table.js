// What the load generator knows of a room, whichever server runs it.
import http from "node:http";

const agent = new http.Agent({ keepAlive: true });
let requests = 0;

/** @param {string} url @param {object} body @param {string} [token] @returns {Promise<any>} */
export function post(url, body, token) {
  // With rate limits on, each request comes as from a guest of its own, through a proxy.
  const address = `10.${[16, 8, 0].map((shift) => (requests >> shift) & 255).join(".")}`;
  requests++;
  const headers = { "Content-Type": "application/json", "X-Forwarded-For": address };
  if (token) headers.Authorization = `Bearer ${token}`;
  return new Promise((resolve, reject) => {
    const request = http.request(url, { method: "POST", agent, headers }, async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      if (response.statusCode < 300) resolve(JSON.parse(text));
      else reject(new Error(`${url}: ${response.statusCode} ${text}`));
    });
    request.on("error", reject).end(JSON.stringify(body));
  });
}

export class Table {
  /** @type {import("./play.js").Sight[]} */
  sights = [];
  /** @type {import("ws").WebSocket[]} */
  sockets = [];
  #wanted = Number.POSITIVE_INFINITY;
  #arrived = () => {};

  get over() {
    return this.sights[0].over;
  }

  /** @param {number} seat @param {import("./play.js").Sight} sight */
  see(seat, sight) {
    this.sights[seat] = sight;
    if (this.sights.every(({ version }) => version >= this.#wanted)) this.#arrived();
  }

  /** Make one move, and give the milliseconds until the last player has seen it. */
  async move() {
    const { seat, action } = this.choose(this.sights);
    this.#wanted = this.sights[seat].version + 1;
    const arrived = new Promise((resolve) => {
      this.#arrived = resolve;
    });
    const start = performance.now();
    this.send(seat, action);
    await arrived;
    return performance.now() - start;
  }

  close() {
    for (const socket of this.sockets) socket.terminate();
  }
}
