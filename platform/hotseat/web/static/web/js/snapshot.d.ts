// Written by `python tests/rooms/snapshot_types.py`. Do not edit.
export interface CardLanguage {
  code: string;
  name: string;
  complete: boolean;
}
export interface Countdown {
  kind: string;
  ends_at: number;
  seconds: number;
}
export interface OpenClaim {
  id: number;
  seat: number;
}
export interface Own {
  id: number;
  carries: number[];
  carried: number[];
}
export interface OwnCardCounts {
  sets: OwnSet[];
  in_play: number;
  unreviewed: number;
  left_out: number;
}
export interface OwnSet {
  name: string;
  heat: "cold" | "hot";
  cards: number;
  total_reward: number;
}
export interface PartySeries {
  games: number;
  standings: SeriesStanding[];
  first_to: number | null;
  winners: number[];
}
export interface Result {
  reason: string;
  winners: number[];
  scores: SeatPoints[];
}
export interface RoomAnnouncement {
  n: number;
  text: string;
}
export interface RoomSetup {
  rules: Record<string, unknown>;
  preset: string | null;
  table_rules: string;
  sets: string[][];
  teams: number[][] | null;
  order: number[];
  starter: number | null;
  max_seats: number;
  max_heat: "cold" | "hot";
  own_cards: OwnCardCounts | null;
  played_sets: string[];
}
export interface RoundAtTable {
  number: number;
  ends_at: number | null;
}
export interface SeatInRoom {
  seat: number;
  name: string;
  bot: boolean;
  character: string | null;
  presence: "here" | "away" | "disconnected" | "left" | "removed";
  carrier: number | null;
  has_prize: boolean;
}
export interface SeatPoints {
  seat: number;
  points: number;
}
export interface SeriesStanding {
  seat: number;
  points: number;
  wins: number;
}
export interface SetupInWords {
  rules: Record<string, unknown>;
  preset: string | null;
  table_rules: string;
  sets: string[][];
  teams: number[][] | null;
  order: number[];
  starter: number | null;
  max_seats: number;
  max_heat: "cold" | "hot";
  own_cards: OwnCardCounts | null;
  played_sets: string[];
  in_words: string[];
  profile: string[];
  deck_titles: Record<string, string>;
  set_titles: Record<string, string>;
  languages: CardLanguage[];
}
export interface Snapshot {
  code: string;
  game: string;
  version: number;
  status: "lobby" | "playing" | "paused" | "finished";
  game_number: number;
  you: number | null;
  host: number | null;
  can_host: boolean;
  can_direct: boolean;
  me: Own;
  seats: SeatInRoom[];
  watchers: Watcher[];
  view: Record<string, unknown>;
  actions: Record<string, unknown>[];
  awaited: number[];
  clock: Countdown | null;
  paused_at: number | null;
  locked: boolean;
  claims: OpenClaim[];
  watcher_claims: WatcherClaim[];
  announcement: RoomAnnouncement | null;
  event: string | null;
  round: RoundAtTable | null;
  corrections: SeatPoints[];
  reviews_version: number;
  setup: RoomSetup | null;
  result: Result | null;
  series: PartySeries;
  forgotten_seats: number[];
  shown_plays: number[];
}
export interface Watcher {
  id: number;
  name: string;
  screen: boolean;
  hide_text: boolean;
  next_game: boolean;
}
export interface WatcherClaim {
  id: number;
  watcher: number;
}
