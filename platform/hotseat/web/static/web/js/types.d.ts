import type { Child } from "./dom.js";
import type * as Wire from "./snapshot.js";

// biome-ignore lint/suspicious/noExplicitAny: each game narrows its own view, offers and result.
export type Json = any;

export type { RoomSetup as Setup, SeatInRoom as Seat, SetupInWords, Watcher } from "./snapshot.js";
export type Result = Wire.Result & Record<string, Json>;
export type Snapshot<View = Json> = Omit<Wire.Snapshot, "view" | "actions" | "result"> & {
  view: View;
  actions: Json[];
  result: Result | null;
};

export interface Room {
  readonly snapshot: Snapshot;
  readonly game: GameFacts;
  readonly tv: boolean;
  /** Resolves once the server has answered: true if it accepted. A refusal is shown for you. */
  act(action: Json, button?: Element | null): Promise<boolean>;
  /** Calls the API under this room's path, as the current seat. */
  api(method: string, path: string, body?: Json): Promise<Json>;
  /** On a shared phone: hands it to another of its seats. False if that has to wait. */
  speakFor(seat: number): boolean;
  name(seat: number): string;
  seat(seat: number): Wire.SeatInRoom;
  /** The server's time, in seconds. */
  now(): number;
  /** UI state, such as a selection. It lasts for this game and this holder of the phone. */
  local<T>(key: string, create: () => T): T;
  /** Renders everything again, after local state has changed. */
  redraw(): void;
  /** Calls `observer` now and at each redraw. Returns a function that stops it. */
  observe(observer: (snapshot: Snapshot, previous: Snapshot | null) => void): () => void;
}

export interface MenuItem {
  label: string;
  icon: string;
  run(): unknown;
}
export interface Series {
  label: string;
  tone: number;
  points: number[];
}
export interface Standing {
  label: string;
  seats: number[];
  points: number;
}

/** The default export of `games/GAME/table.js`. */
export interface GameModule {
  /** The table. It is rendered after every snapshot and every `room.redraw()`. */
  draw(snapshot: Snapshot, room: Room): Child[];
  /** An extra panel in the lobby, for seated players. */
  drawLobby?(snapshot: Snapshot, room: Room): Child[];
  /** Tells the host how to choose who starts, if the game has a custom. */
  whoStarts?(): string;
  /** One-off effects, after a new snapshot's table is rendered. `previous` is null if there is
   * none to follow on from: at the first sight of a game, or after moves were missed. */
  react?(snapshot: Snapshot, previous: Snapshot | null, room: Room): void;
  /** Words one event of `view.log`, for the recent moves and for screen readers. */
  describe(event: Json, room: Room): string | null;
  ending?(result: Result, room: Room): string;
  breakdown?(result: Result, room: Room): Node;
  course?(result: Result, room: Room): Series[];
  /** Shown right under the winners' names. */
  spotlight?(result: Result, room: Room): Node[];
  /** Further panels for the result, such as awards. */
  story?(result: Result, room: Room): Child[];
  /** How long the table needs to act out the latest move. A guided game waits for it. */
  sceneMs?(room: Room): number;
  /** Ranks teams instead of seats. */
  standings?(result: Result, room: Room): Standing[];
  /** For a game that also awaits players out of turn. By default, being awaited is your turn. */
  isMyTurn?(snapshot: Snapshot): boolean;
  /** Whether all who share this phone look at it together, so that nobody is told to pass it. */
  sharesScreen?(snapshot: Snapshot): boolean;
  /** Advice for a player's first game. */
  hint?(snapshot: Snapshot, room: Room): { id: string; text: string } | null;
  menu?(room: Room): MenuItem[];
  /** How long the table stays up after the last move. */
  finaleMs?: number;
}

/** What the server's engine says about itself. */
export interface GameFacts {
  id: string;
  name: string;
  adults_only: boolean;
  min_players: number;
  max_players: number;
  bots: string[];
  characters: { id: string; name: string; temperament: string }[];
  reactions: { id: string; label: string }[];
  cards: boolean;
  limits: boolean;
  teams: boolean;
  /** What a player says about themselves, such as "sex" and "prize". */
  profile: string[];
  has_pages: boolean;
  can_share_phone: boolean;
}

declare global {
  /** Set by Django's JavaScript catalogue, which every page loads first. */
  const django: {
    gettext(message: string): string;
    ngettext(singular: string, plural: string, count: number): string;
  };
}
