// Draws what is said beside the table: the hand so far, and the grounds of the latest choice.

const RANKS = [..."AKQJT98765432"];
const HEAVIEST = 9; // a range is a digit for each starting hand, or "-" where the cards in sight rule it out

const mayKnowWhy = ({ hand, viewer }, frame) => frame.why && (!viewer || hand.players[frame.actor].name === viewer);

function drawLog(log, scene, goTo) {
  const told = scene.hand.frames.slice(0, scene.hand.frames.indexOf(scene.frame) + 1);
  const rows = told.flatMap((frame, index) =>
    frame.lines.map(([who, what, shown]) => {
      const aside = mayKnowWhy(scene, frame) && frame.why.rule;
      const row = element(
        `li.${who ? "" : "heading"}.${frame === scene.frame ? "now" : ""}`,
        who && element("b", who),
        element("span", what),
        cards(shown),
        aside && element("small", aside),
      );
      row.onclick = () => goTo(index);
      return row;
    }),
  );
  fill(log, rows).scrollTop = log.scrollHeight;
}

function drawWhy(panel, scene) {
  const { hand, frame, viewer } = scene;
  if (!frame.why) return fill(panel, element("p.quiet", "Step to a choice to see why it was made."));
  const actor = hand.players[frame.actor].name;
  const heading = element("h3", `${actor} ${frame.lines[0][1]}`, element("small", `step ${frame.step}`));
  if (!mayKnowWhy(scene, frame)) return fill(panel, heading, element("p.quiet", `${viewer} could not know why.`));
  const { equity, price, rule, note, chances, remark, ranges } = frame.why;
  return fill(
    panel,
    heading,
    remark && element("p.remark", remark),
    equity !== null && bar("equity", equity, price),
    price !== null && bar("price", price),
    rule && element("div.row", element("span", "rule"), element("b.rule", rule)),
    chances.length ? [element("h4", "Its chances"), ...chances.map(([choice, share]) => bar(choice, share))] : null,
    note && element("p.note", note),
    ranges.length && readRanges(ranges, scene),
  );
}

function bar(name, share, mark = null) {
  const track = element("span.track", mark !== null && styled(element("span.mark"), { share: mark }));
  const kind = name === "price" ? name : "";
  return element(`div.row.${kind}`, element("span", name), styled(track, { share }), element("b", percent(share)));
}

// One opponent's range at a time, with a button for each of the others.
function readRanges(ranges, { hand, play }) {
  const grid = element("div.grid");
  const buttons = ranges.map(([player, range]) => {
    const button = element("button", hand.players[player].name);
    button.onclick = () => {
      for (const each of buttons) each.setAttribute("aria-pressed", each === button);
      fill(grid, [...play.ranges[range]].map(cell));
    };
    return button;
  });
  buttons[0].onclick();
  return element("div.ranges", element("h4", "The range it read for ", buttons), grid);
}

function cell(digit, index) {
  const [row, column] = [Math.floor(index / RANKS.length), index % RANKS.length];
  const name = RANKS[Math.min(row, column)] + RANKS[Math.max(row, column)] + (row < column ? "s" : row > column ? "o" : "");
  if (digit === "-") return element("span.ruled-out", name);
  return styled(element(`span.${digit > HEAVIEST / 2 ? "heavy" : ""}`, name), { share: digit / HEAVIEST });
}
