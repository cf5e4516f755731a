import type { Card, Heat } from "../games/spicify/types.js";
import type { Json } from "../web/js/types.js";

export interface Policy {
  summary: string;
  library_note: string;
  reasons: { id: string; label: string }[];
  blanks: Record<Heat, Card>;
}

export type Reviewer = "site" | "host";

export interface Submission extends Card {
  id: number;
  revision: number;
  status: "pending" | "changes" | "approved" | "rejected" | "withdrawn";
  tonight: boolean;
  library: boolean;
  reviewer: Reviewer;
  reason_in_words: string;
  note: string;
  can_revise: boolean;
  can_withdraw: boolean;
  left_out: boolean;
}

/** Where cards are sent: a room, or a deck's public page. */
export interface Destination {
  call(method: string, path: string, body?: Json): Promise<Json>;
  /** Names the unsent draft, which each seat on a shared phone keeps for itself. */
  key: string;
  isRoom: boolean;
  coldOnly?: boolean;
  /** Where the writer has a choice of reviewer, the one that is ticked at first. */
  reviewer?: Reviewer;
}

/** A table's own card, as a deck file has it. */
export interface OwnCard extends Partial<Omit<Card, "translations">> {
  text: string;
  reviewed?: boolean;
}

export interface Topic {
  slug: string;
  name: string;
}
