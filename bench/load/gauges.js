import { readFileSync } from "node:fs";

/** @param {number[]} pids @param {string} file @param {(text: string) => number} read */
const total = (pids, file, read) =>
  pids.reduce((sum, pid) => sum + read(readFileSync(`/proc/${pid}/${file}`, "utf8")), 0);

/** User and system time of all these processes' threads, from Linux's ticks of 10 ms.
 * @param {number[]} pids */
export const cpuMs = (pids) =>
  total(pids, "stat", (text) => {
    const fields = text.split(") ")[1].split(" ");
    return (Number(fields[11]) + Number(fields[12])) * 10;
  });

/** @param {number[]} pids */
export const residentKb = (pids) => total(pids, "status", (text) => Number(text.match(/VmRSS:\s+(\d+)/)[1]));

/** One server's moves, time and CPU, added up over its turns. */
export class Tally {
  /** @type {number[]} */
  latencies = [];
  ms = 0;
  cpu = 0;
  ownCpu = 0;

  /** @param {number[]} pids */
  constructor(pids) {
    this.pids = pids;
  }

  /** @param {(latencies: number[]) => Promise<unknown>} turn notes each move's latency */
  async add(turn) {
    const [start, cpu, ownCpu] = [performance.now(), cpuMs(this.pids), cpuMs([process.pid])];
    await turn(this.latencies);
    this.ms += performance.now() - start;
    this.cpu += cpuMs(this.pids) - cpu;
    this.ownCpu += cpuMs([process.pid]) - ownCpu;
  }

  read() {
    const sorted = Float64Array.from(this.latencies).sort();
    const moves = sorted.length;
    if (!moves) throw new Error("No move was measured: prepare more rooms.");
    return {
      moves,
      moves_per_s: (1000 * moves) / this.ms,
      p50_ms: sorted[Math.floor(moves * 0.5)],
      p99_ms: sorted[Math.floor(moves * 0.99)],
      cpu_ms_per_move: this.cpu / moves,
      generator_cores: this.ownCpu / this.ms,
    };
  }
}
