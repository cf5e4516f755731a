import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { residentKb, Window } from "./gauges.js";
import { HotseatTable } from "./hotseat.js";
import { PeerTable } from "./peer.js";

const WARM_UP_MS = 2000;

/** Run `job` `count` times, `lanes` at once. @param {number} count @param {number} lanes */
async function inLanes(count, lanes, job) {
  const results = [];
  let next = 0;
  const lane = async () => {
    while (next < count) results.push(await job(next++));
  };
  await Promise.all(Array.from({ length: lanes }, lane));
  return results;
}

async function openTable({ url, peer, room, overHttp }) {
  const table = await (peer ? PeerTable : HotseatTable).open(url, room);
  await table.start();
  return Object.assign(table, { overHttp });
}

const openTables = (options) => inLanes(options.rooms, 8, () => openTable(options));

/** Each lane moves as soon as all have seen its last move, and takes a fresh room at a game's end. */
export async function saturated(options) {
  const tables = await openTables(options);
  let window = new Window(options.pid);
  const lane = async () => {
    for (let table = tables.pop(); table; table = tables.pop()) {
      while (!table.over) {
        const latency = await table.move();
        window.latencies.push(latency);
      }
    }
  };
  const outOfRooms = Promise.race(Array.from({ length: options.lanes }, lane));
  await sleep(options.warmUpMs ?? WARM_UP_MS);
  window = new Window(options.pid);
  await Promise.race([outOfRooms, sleep(options.seconds * 1000)]);
  return window.read();
}

/** Every room moves once in 2 to 3 seconds, as people do. */
export async function paced(options) {
  const idleKb = residentKb(options.pid);
  const tables = await openTables(options);
  let window = new Window(options.pid);
  for (const table of tables) {
    sleep(Math.random() * 2500).then(async () => {
      while (!table.over) {
        const [latency] = await Promise.all([table.move(), sleep(2000 + Math.random() * 1000)]);
        window.latencies.push(latency);
      }
    });
  }
  await sleep(3 * WARM_UP_MS);
  window = new Window(options.pid);
  await sleep(options.seconds * 1000);
  const kb_per_socket = (residentKb(options.pid) - idleKb) / (4 * options.rooms);
  return { ...window.read(), kb_per_socket };
}

/** Guests join their lobbies and open their sockets, all in the same instant. */
export async function crowd({ url, rooms, guestsPerRoom }) {
  const room = { game: "spicify", players: 1 };
  const tables = await inLanes(rooms, 8, () => HotseatTable.open(url, room));
  const start = performance.now();
  const arrive = async (table, n) => table.connectSeat(await table.join(`Guest ${n}`));
  await Promise.all(
    tables.flatMap((table) => Array.from({ length: guestsPerRoom }, (_, n) => arrive(table, n))),
  );
  return { seconds: (performance.now() - start) / 1000 };
}

/** Asks for a restart on standard output, and reconnects every socket when told that it is done. */
export async function reconnect(options) {
  const tables = await openTables(options);
  console.log("restart");
  await once(process.stdin, "data");
  const start = performance.now();
  await Promise.all(tables.map((table) => table.connect()));
  return { seconds: (performance.now() - start) / 1000 };
}

/** Resident memory after each fifth of many games, each in a room of its own. */
export async function longRun(options) {
  const resident_mb = [];
  for (let part = 0; part < 5; part++) {
    await inLanes(options.rooms / 5, 16, async () => {
      const table = await openTable(options);
      while (!table.over) await table.move();
      table.close();
    });
    resident_mb.push(Math.round(residentKb(options.pid) / 1024));
  }
  return { resident_mb };
}
