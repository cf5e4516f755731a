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

/** Collects moves' latencies from now until `read`. */
export class Window {
  /** @type {number[]} */
  latencies = [];

  /** @param {number} pid */
  constructor(pid) {
    Object.assign(this, { pid, start: performance.now(), cpu: cpuMs(pid) });
  }

  read() {
    const sorted = Float64Array.from(this.latencies).sort();
    const moves = sorted.length;
    if (!moves) throw new Error("No move was measured: prepare more rooms.");
    return {
      moves,
      moves_per_s: (1000 * moves) / (performance.now() - this.start),
      p50_ms: sorted[Math.floor(moves * 0.5)],
      p99_ms: sorted[Math.floor(moves * 0.99)],
      cpu_ms_per_move: (cpuMs(this.pid) - this.cpu) / moves,
    };
  }
}
