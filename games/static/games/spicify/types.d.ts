import type { Snapshot as AnySnapshot } from "../../web/js/types.js";

export type Heat = "cold" | "hot";
export type SexSymbol = "either" | "opposite" | "same";
export type PickSymbol = "choice" | "random" | "other_team";

export interface Card {
  text: string;
  penalty_text: string;
  heat: Heat;
  reward: number;
  refusal: number;
  penalty: number;
  partner: "none" | "either" | "opposite";
  pick: "choice" | "random";
  clothes: number;
  /** Present when a house rule has lowered `clothes`. */
  written_clothes?: number;
  topics: string[];
  seconds: number | null;
  language?: string;
  /** The table's own, which no moderator has read. */
  own?: true;
  translations?: Record<string, { text: string; penalty_text: string }>;
}

export interface Term {
  kind: "reward" | "rule" | "garments" | "cap" | "bonus" | "floor" | "refusal" | "penalty";
  points: number;
  seat?: number;
  count?: number;
  label?: string;
}

/** A line of the score sheet. The log's `ended` events have the same fields. */
export interface Line {
  outcome:
    | "done"
    | "forfeit"
    | "refused"
    | "declined"
    | "no_partner"
    | "vetoed"
    | "set_aside"
    | "withdrawn"
    | "correction";
  seat: number;
  partner: number | null;
  heat: Heat | null;
  terms: Term[];
  points: number[];
}

export interface LogEvent extends Line {
  n: number;
  type: string;
  team: number;
}

export interface Team {
  seats: number[];
  score: number;
  piles: Record<Heat, number>;
}

export type Hold = "latecomer" | "unsaved" | "shared";

export interface View {
  phase: "draw" | "decide" | "pick" | "ask" | "fallback" | "perform" | "over";
  couple: boolean;
  uses_clothes: boolean;
  drawer: number | null;
  partner: number | null;
  modifiers: { sex: SexSymbol; pick: PickSymbol } | null;
  teams: Team[];
  card: Card | null;
  covered: boolean;
  forfeit: boolean;
  declined: number[];
  terms: Term[];
  bonuses: { label: string; points: number }[];
  rules_in_force: string[];
  /** Bonuses' labels and rules' names, by language. */
  translations?: Record<string, Record<string, string>>;
  turns_until_hot: number;
  turns_played: number;
  turns_left: number;
  log: LogEvent[];
  /** Added by the page, while it keeps the card and every yes from its holder. */
  hold?: Hold;
}

export interface Prize {
  seat: number;
  prize: string;
}

export interface Offer {
  type: string;
  at: number;
  choices: { heat?: Heat[]; partner?: number[]; garments?: number[] };
  optional?: { bonuses: string[] };
  stakes?: { base: { garments: number; points: number }[] };
}

export interface Limits {
  max_heat: Heat;
  max_clothes: number;
  avoid_topics: string[];
  avoid_seats: number[];
}

export type LimitsChange = Partial<Limits> & { afresh?: true };

export type Snapshot = AnySnapshot<View>;
