// Draws one frame on the table: the seats, the bets, the pots and the board.

// Distances from the middle of the table, in em. Each seat gets both layouts, and the style picks one by the width.
const WIDE = { seats: [21.6, 12.2], bets: [14.2, 6.7], squareness: 2.7, clearOfBoard: 0 };
const TALL = { seats: [12, 17.2], bets: [5.9, 11.8], squareness: 4, clearOfBoard: 5.4 };
const POINTS = 360;

// Points at equal distances round a rounded oval, clockwise from the bottom, on a scale of -1 to 1.
function ring(count, { seats: [width, height], squareness }) {
  const bent = (value) => Math.sign(value) * Math.abs(value) ** (2 / squareness);
  const points = [];
  for (let index = 0, along = 0; index <= POINTS; index++) {
    const angle = (2 * Math.PI * index) / POINTS;
    const [x, y] = [-bent(Math.sin(angle)), bent(Math.cos(angle))];
    const last = points.at(-1) ?? { x, y };
    along += Math.hypot(width * (x - last.x), height * (y - last.y));
    points.push({ x, y, along });
  }
  const gap = points.at(-1).along / count;
  return Array.from({ length: count }, (_, place) => points.find(({ along }) => along >= place * gap - 0.01));
}

// For each chair, the style's variables for its seat and its bet.
function chairs(count) {
  const [wide, tall] = [WIDE, TALL].map((layout) =>
    ring(count, layout).map(({ x, y }) => {
      const side = y > 0.01 ? 1 : -1;
      const height = side * Math.max(Math.abs(y) * layout.bets[1], layout.clearOfBoard);
      return { seat: [x * layout.seats[0], y * layout.seats[1]], bet: [x * layout.bets[0], height] };
    }),
  );
  const both = ([x, y], [tallX, tallY]) => ({ x, y, "tall-x": tallX, "tall-y": tallY });
  return wide.map(({ seat, bet }, index) => ({ seat: both(seat, tall[index].seat), bet: both(bet, tall[index].bet) }));
}

const knownChairs = [];

function drawTable(stage, { hand, frame, viewer, colours, front }) {
  const places = (knownChairs[hand.chairs] ??= chairs(hand.chairs));
  const bottom = hand.players.find(({ name }) => name === viewer)?.chair ?? front % hand.chairs;
  const seats = hand.players.flatMap((player, index) => {
    const place = places[(player.chair - bottom + hand.chairs) % hand.chairs];
    const [stack, bet, state, words] = frame.seats[index];
    const isSeen = !viewer || player.name === viewer || (frame.showdown && player.shows);
    const seat = element(
      `div.seat.${state}.${index === frame.actor ? "acts" : ""}`,
      element("div.hole", cards((isSeen && player.cards) || (state === "folded" ? "" : "????"))),
      element(
        "div.plate",
        Object.assign(element("div.name", player.name), { title: player.name }),
        element("span.position", player.position),
        element("span.stack", state === "all-in" ? state : stack === null ? "unknown" : thousands(stack)),
        player.button && Object.assign(element("span.button", "D"), { title: "the button" }),
      ),
      words && element("div.words", words),
    );
    return [
      styled(seat, { ...place.seat, colour: colours.get(player.name), letters: player.name.length }),
      bet && styled(element("div.bet", element("span.chips", thousands(bet))), place.bet),
    ];
  });
  const pots = frame.pots.map((chips, index) =>
    element("span.chips", frame.pots.length > 1 && element("small", index ? "side " : "main "), thousands(chips)),
  );
  fill(stage.querySelector(".seats"), seats);
  fill(stage.querySelector(".total"), frame.pot && `Pot ${thousands(frame.pot)}`);
  fill(stage.querySelector(".board"), cards(frame.board));
  fill(stage.querySelector(".pots"), pots);
}
