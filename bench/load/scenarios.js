// Each scenario takes a list of servers with their options, and gives a list of figures.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { residentKb, Tally } from "./gauges.js";
import { HotseatTable } from "./hotseat.js";
import { PeerTable } from "./peer.js";

const FLAT_OUT_TURN_MS = 1000;
const PACED_TURN_MS = 5000;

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

/**
 * The servers take short turns, so that a machine whose speed drifts treats them alike.
 * @param {{pids: number[], turns: number}[]} servers
 * @param {((latencies: number[]) => Promise<unknown>)[]} plays one turn on each server
 * @param {number} warmUps
 */
async function takeTurns(servers, plays, warmUps, mustStop = () => false) {
  const tallies = servers.map(({ pids }) => new Tally(pids));
  for (let turn = -warmUps; turn < servers[0].turns; turn++) {
    for (const [index, play] of plays.entries()) {
      // Otherwise the generator's own full collection falls in somebody's turn, and sets their p99.
      globalThis.gc();
      await (turn < 0 ? play([]) : tallies[index].add(play));
    }
    if (mustStop()) break;
  }
  return tallies.map((tally) => tally.read());
}

/** Each lane moves as soon as all have seen its last move, and takes a fresh room at a game's end. */
export async function saturated(servers) {
  const plays = [];
  const spares = await Promise.all(servers.map(openTables));
  for (const [index, server] of servers.entries()) {
    const spare = spares[index];
    const lanes = spare.splice(0, server.lanes);
    plays.push((latencies) => {
      const end = performance.now() + FLAT_OUT_TURN_MS;
      const play = async (_, lane) => {
        while (spare.length && performance.now() < end) {
          if (lanes[lane].over) lanes[lane] = spare.pop();
          latencies.push(await lanes[lane].move());
        }
      };
      return Promise.all(lanes.map(play));
    });
  }
  return takeTurns(servers, plays, 2, () => spares.some((spare) => !spare.length));
}

/** Every room moves once in 2 to 3 seconds of its server's turns, as people do. */
export async function paced(servers) {
  const idleKb = servers.map(({ pids }) => residentKb(pids));
  const plays = [];
  for (const tables of await Promise.all(servers.map(openTables))) {
    const due = tables.map(() => Math.random() * 2500);
    plays.push((latencies) => {
      const start = performance.now();
      const play = async (table, index) => {
        for (; due[index] < PACED_TURN_MS; due[index] += 2000 + Math.random() * 1000) {
          await sleep(start + due[index] - performance.now());
          if (!table.over) latencies.push(await table.move());
        }
        due[index] -= PACED_TURN_MS;
      };
      return Promise.all([...tables.map(play), sleep(PACED_TURN_MS)]);
    });
  }
  const figures = await takeTurns(servers, plays, 1);
  return servers.map(({ pids, rooms }, index) => ({
    ...figures[index],
    kb_per_socket: (residentKb(pids) - idleKb[index]) / (4 * rooms),
  }));
}

/** Guests join their lobbies and open their sockets, all in the same instant. */
export async function crowd([{ url, rooms, guestsPerRoom }]) {
  const room = { game: "spicify", players: 1 };
  const tables = await inLanes(rooms, 8, () => HotseatTable.open(url, room));
  const start = performance.now();
  const arrive = async (table, n) => table.connectSeat(await table.join(`Guest ${n}`));
  await Promise.all(
    tables.flatMap((table) => Array.from({ length: guestsPerRoom }, (_, n) => arrive(table, n))),
  );
  return [{ seconds: (performance.now() - start) / 1000 }];
}

/** Asks for a restart on standard output, and reconnects every socket when told that it is done. */
export async function reconnect([options]) {
  const tables = await openTables(options);
  console.log("restart");
  await once(process.stdin, "data");
  const start = performance.now();
  await Promise.all(tables.map((table) => table.connect()));
  return [{ seconds: (performance.now() - start) / 1000 }];
}

/** Resident memory after each fifth of many games, each in a room of its own. */
export async function longRun([options]) {
  const resident_mb = [];
  for (let part = 0; part < 5; part++) {
    await inLanes(options.rooms / 5, 16, async () => {
      const table = await openTable(options);
      while (!table.over) await table.move();
      table.close();
    });
    resident_mb.push(Math.round(residentKb(options.pids) / 1024));
  }
  return [{ resident_mb }];
}
