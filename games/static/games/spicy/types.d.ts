import type { Snapshot } from "../../web/js/types.js";

export interface Player {
  seat: number;
  cards: number;
  won: number;
  trophies: number;
  points: number;
}

interface Logged {
  n: number;
  seat: number;
  /** The cards really taken, which World's End may cut short. */
  drawn?: number;
  /** Added by the recent moves: the seats that nobody had left when this was first seen. */
  seated?: number[];
}
export interface Challenge extends Logged {
  type: "challenge";
  owner: number;
  winner: number;
  trait: Trait;
  claim: string;
  card: string;
  cards: number;
  /** The invented rules that held. */
  rules?: { label: string; seat: number; points: number }[];
}
export type Trait = "number" | "spice" | "both";
export type LogEvent =
  | Challenge
  | (Logged & { type: "play" | "copy"; claim: string; extras?: number })
  | (Logged & { type: "pass"; why?: string })
  | (Logged & { type: "raid"; cards: number })
  | (Logged & { type: "correction"; points: number })
  | (Logged & { type: "last_card" | "trophy" });

export interface View {
  phase: "turn" | "hold" | "last_card" | "over";
  turn: number;
  hand: string[];
  shown: string[];
  stack: number;
  until_end: number;
  until_end_at_start: number;
  top: { seat: number; claim: string } | null;
  top_is: "play" | "copy" | "safe" | null;
  raider: number | null;
  players: Player[];
  log: LogEvent[];
  variants: string[];
}

export interface Offer {
  type: string;
  at: number;
  choices: Record<string, string[]>;
  optional?: { announce?: boolean[]; extras?: { claims: string[]; max: number } };
}

export type Game = Snapshot<View>;
