import { readFileSync } from "node:fs";

/** User and system time of all a process's threads, from Linux's ticks of 10 ms. @param {number} pid */
export function cpuMs(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) * 10;
}

/** @param {number} pid */
export function residentKb(pid) {
  return Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmRSS:\s+(\d+)/)[1]);
}

/** One server's moves, time and CPU, added up over its turns. */
export class Tally {
  /** @type {number[]} */
  latencies = [];
  ms = 0;
  cpu = 0;

  /** @param {number} pid */
  constructor(pid) {
    this.pid = pid;
  }

  /** @param {(latencies: number[]) => Promise<unknown>} turn notes each move's latency */
  async add(turn) {
    const [start, cpu] = [performance.now(), cpuMs(this.pid)];
    await turn(this.latencies);
    this.ms += performance.now() - start;
    this.cpu += cpuMs(this.pid) - cpu;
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
    };
  }
}
