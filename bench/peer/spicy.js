// Spicy's base rules for boardgame.io, without the hold. Anyone may challenge at any time, so all
// players are always active and the turn lives in G, which also spares the peer its turn events.
import { ActivePlayers, INVALID_MOVE } from "boardgame.io/dist/cjs/core.js";
import { legalClaims, SPICES } from "../load/play.js";

const HAND = 6;
const UNDER_END = { 2: 57, 3: 37, 4: 37, 5: 15, 6: 15 };

function setup({ ctx, random }) {
  const numbered = SPICES.flatMap((spice) =>
    Array.from({ length: 30 }, (_, n) => `${spice}-${(n % 10) + 1}`),
  );
  const wilds = [...Array(5).fill("wild-spice"), ...Array(5).fill("wild-number")];
  const cards = random.Shuffle([...numbered, ...wilds]);
  const players = ctx.playOrder.map(() => ({ hand: cards.splice(0, HAND), won: 0, trophies: 0 }));
  const pile = cards.slice(UNDER_END[ctx.numPlayers]);
  return { players, pile, stack: 0, top: null, turn: 0, waiting: [] };
}

function draw(G, seat, count) {
  G.players[seat].hand.push(...G.pile.splice(0, count));
}

function reasonToEnd(G) {
  if (G.players.some((player) => player.trophies === 2)) return "two_trophies";
  if (G.players.reduce((sum, player) => sum + player.trophies, 0) === 3) return "last_trophy";
  return G.pile.length ? null : "worlds_end";
}

function awardTrophy(G, seat) {
  G.players[seat].trophies += 1;
  if (!reasonToEnd(G)) draw(G, seat, HAND);
}

function pass(G, seat) {
  if (G.waiting.length || G.turn !== seat) return INVALID_MOVE;
  draw(G, seat, 1);
  G.turn = (seat + 1) % G.players.length;
}

function play(G, seat, { card, claim }) {
  const { hand } = G.players[seat];
  if (G.waiting.length || G.turn !== seat || !hand.includes(card)) return INVALID_MOVE;
  if (!legalClaims(G.top).includes(claim)) return pass(G, seat);
  hand.splice(hand.indexOf(card), 1);
  G.stack += 1;
  G.top = { seat, card, claim, safe: false };
  G.turn = (seat + 1) % G.players.length;
  if (!hand.length) G.waiting = [...G.players.keys()].filter((other) => other !== seat);
}

function isTrue({ card, claim }, trait) {
  if (card.startsWith("wild")) return card === `wild-${trait}`;
  const part = trait === "spice" ? 0 : 1;
  return card.split("-")[part] === claim.split("-")[part];
}

function challenge(G, seat, { trait }) {
  const { top } = G;
  if (!top || top.safe || top.seat === seat) return INVALID_MOVE;
  const upheld = isTrue(top, trait);
  const [winner, loser] = upheld ? [top.seat, seat] : [seat, top.seat];
  G.players[winner].won += G.stack;
  draw(G, loser, 2);
  if (upheld && G.waiting.length) awardTrophy(G, winner);
  Object.assign(G, { shown: top.card, stack: 0, top: null, waiting: [], turn: loser });
}

function allow(G, seat) {
  if (!G.waiting.includes(seat)) return INVALID_MOVE;
  G.waiting = G.waiting.filter((other) => other !== seat);
  if (G.waiting.length) return;
  G.top.safe = true;
  awardTrophy(G, G.top.seat);
}

function endIf({ G }) {
  const reason = reasonToEnd(G);
  const points = (player) => player.won + 10 * player.trophies - player.hand.length;
  return reason ? { reason, scores: G.players.map(points) } : undefined;
}

function playerView({ G, playerID }) {
  return {
    phase: G.waiting.length ? "last_card" : "turn",
    turn: G.turn,
    waiting: G.waiting,
    hand: G.players[playerID]?.hand ?? [],
    stack: G.stack,
    until_end: G.pile.length,
    shown: G.shown,
    top: G.top && { seat: G.top.seat, claim: G.top.claim },
    top_is: G.top?.safe ? "safe" : "play",
    players: G.players.map(({ hand, won, trophies }, seat) => ({
      seat,
      cards: hand.length,
      won,
      trophies,
    })),
  };
}

const onServer = (rule) => ({
  move: ({ G, playerID }, action) => rule(G, Number(playerID), action),
  client: false,
  redact: true,
});

export const spicy = {
  name: "spicy",
  disableUndo: true,
  setup,
  turn: { activePlayers: ActivePlayers.ALL },
  moves: {
    play: onServer(play),
    pass: onServer(pass),
    challenge: onServer(challenge),
    allow: onServer(allow),
  },
  endIf,
  playerView,
};
