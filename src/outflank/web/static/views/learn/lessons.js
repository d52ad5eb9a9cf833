// @ts-check
/** What each page says of its algorithm. */

/**
 * @typedef {object} Lesson
 * @property {string} title
 * @property {string} summary
 * @property {string[]} steps
 * @property {string} cost
 * @property {string} costExplained
 * @property {string} elsewhere
 */

/** @type {Record<string, Lesson>} */
export const LESSONS = {
  baselines: {
    title: "Greedy and random",
    summary:
      "Two players that never ask what the opponent will do next. Any search has to beat them to be worth its time.",
    steps: [
      "List the legal moves.",
      "Random picks one, each with the same chance, and is done.",
      "Greedy plays each move on a copy of the board, and scores the result with the evaluation: corners, edges and mobility, and discs near the end.",
      "It keeps the move with the highest score, or of equal ones the earliest square, from a1 to h8. It cannot see that the move gives a corner away.",
    ],
    cost: "b",
    costExplained:
      "Greedy scores one position for each of the b legal moves, about ten in the midgame. Random scores none.",
    elsewhere:
      "Greedy choices are provably best in Huffman coding, minimum spanning trees and Dijkstra’s shortest paths, and a quick approximation for scheduling and set cover. A random choice is the control in an experiment, and the playout inside tree search.",
  },
  minimax: {
    title: "Minimax",
    summary:
      "Look at every way the next few moves could go, and assume that the opponent always finds the reply that hurts most.",
    steps: [
      "Play each legal move, then each reply, down to a fixed depth.",
      "At that horizon, score the position with the evaluation. A finished game outranks any estimate.",
      "Where it is our turn, back up the highest score from below. Where it is the opponent’s, back up the lowest.",
      "Play the move whose score reaches the top.",
    ],
    cost: "b^d",
    costExplained:
      "With b moves in each position, depth d ends in b × b × … × b of them. Othello has about ten moves in the midgame, so every further move of foresight costs ten times as much.",
    elsewhere:
      "Chess, draughts and every other two-player game with nothing hidden. The same reasoning, choosing the best worst case, underlies zero-sum game theory, robust control and the training of adversarial networks.",
  },
  alphabeta: {
    title: "Alpha-beta",
    summary:
      "Minimax’s move and score, without the branches that cannot change them. One refutation is enough to drop a move.",
    steps: [
      "Search as minimax does, carrying two bounds: α, the score that we can already force, and β, the score that the opponent can already hold us to.",
      "A better move of ours raises α. A better reply of theirs lowers β.",
      "Once the bounds meet, one side has a better choice earlier and will never allow this position: cut off its other moves.",
      "Try the best-looking moves first, since the sooner the bounds tighten, the more is cut.",
    ],
    cost: "b^(d/2) at best",
    costExplained:
      "With the best move always tried first it sees twice as deep as minimax for the same work. With the worst first it cuts nothing, and costs b^d again.",
    elsewhere:
      "It is the core of Deep Blue, Stockfish, the draughts program Chinook and the champion here. Its general form, branch and bound, solves integer programs and routing problems.",
  },
  mcts: {
    title: "Monte Carlo tree search",
    summary:
      "Play random games, and spend more of them on the moves that win. It needs the rules, and no evaluation at all.",
    steps: [
      "Select: from the top, keep taking the move with the highest wins ÷ visits + c √(ln parent’s visits ÷ visits). The first term favours what has worked, and the second what has hardly been tried. Here c = 0.7; a larger c explores more.",
      "Expand: on reaching a position with an untried move, add one node for it.",
      "Simulate: play random moves from there to the end of the game.",
      "Back-propagate: count a visit in each node on the way up, and a win in those whose mover won.",
      "When time is up, play the most visited move.",
    ],
    cost: "iterations × game length",
    costExplained:
      "Each iteration plays out one game, of at most 60 moves. The number of legal moves hardly matters, and the search can stop at any moment with an answer.",
    elsewhere:
      "It made Go programs strong, and with neural networks it drives AlphaGo and AlphaZero. It also plays games that it has only just been told the rules of, and plans chemical syntheses.",
  },
  belief: {
    title: "Stratego’s belief search",
    summary:
      "You cannot search a position that you cannot see. Hard works out what each hidden piece is likely to be, settles on one army, and searches that.",
    steps: [
      "Gather evidence. A piece that has moved is no Bomb or Flag, a long move shows a Scout, battles show ranks, and pieces that sit still in a cluster suggest a buried Flag.",
      "Turn it into a probability for each rank of each piece, consistent with how many of each rank are unaccounted for.",
      "Collapse those to one suspected rank a piece, so that together they form a legal army.",
      "Run alpha-beta on that reconstruction. Below the first move it follows only the fights, and one move, “elsewhere”, stands for all the rest, which leave the fights as they stand.",
      "Play the best move, and start again with whatever it revealed.",
    ],
    cost: "pieces × ranks, then b^(d/2) at best",
    costExplained:
      "A hidden army can be arranged in about 10^33 ways, too many to list. The belief keeps only 40 × 12 probabilities, and the search pays for a single army. The price is that it trusts its guess, which Master does not.",
    elsewhere:
      "Guessing the hidden cards and searching as if they were open is how bridge and Skat programs play. Robots locate themselves, and radar tracks aircraft, by updating a belief in the same way.",
  },
};
