// A whole bot in JavaScript. It bets its pairs and high cards, and bluffs now and then.
// Try it: holdem-lab compare experiments/guests/pairs_js.toml ada

const lines = require("node:readline").createInterface({ input: process.stdin });

lines.on("line", (line) => {
  const message = JSON.parse(line);
  // Only "act" is answered. Standard output is for answers, so debug with console.error.
  if (message.type === "act") console.log(JSON.stringify(decide(message)));
});

function decide(view) {
  const isFree = view.to_call === 0;
  if (isStrong(view.cards, view.board)) return raise(view, "a strong hand");
  // Chance comes from the seed, so that a run repeats.
  if (isFree && view.seed % 10 === 0) return raise(view, "a bluff");
  return { action: 5 * view.to_call <= view.pot ? "call" : "fold" };
}

// Cards read "AhKd": a rank, then a suit.
function isStrong(cards, board) {
  const [first, , second] = cards;
  if (first === second) return true;
  if (board) return board.includes(first) || board.includes(second);
  return "AKQJT".includes(first) && "AKQJT".includes(second);
}

// The amount is the total for this street.
function raise(view, note) {
  if (!view.can_raise) return { action: "call", note };
  const amount = Math.min(view.min_raise_to + Math.floor(view.pot / 2), view.max_raise_to);
  return { action: "raise", amount, note };
}
