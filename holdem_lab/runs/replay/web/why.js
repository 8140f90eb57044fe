// Draws what is said beside the table: the hand so far, and the grounds of the latest choice.

const RANKS = [..."AKQJT98765432"];
const HEAVIEST = 9; // a range is a digit for each starting hand, or "-" where the cards in sight rule it out

const mayKnowWhy = ({ hand, viewer }, frame) => frame.why && (!viewer || hand.players[frame.actor].name === viewer);

function drawLog(log, scene, goTo) {
  const told = scene.hand.frames.slice(0, scene.hand.frames.indexOf(scene.frame) + 1);
  const rows = told.flatMap((frame, index) =>
    frame.lines.map(([who, what, shown]) => {
      const aside = mayKnowWhy(scene, frame) && frame.why.rule;
      const item = element(
        `li.${who ? "" : "heading"}.${frame === scene.frame ? "now" : ""}`,
        who && element("b", who),
        element("span", what),
        cards(shown),
        aside && element("small", aside),
      );
      item.onclick = () => goTo(index);
      return item;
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
  const { equity, price, rule, words, choices, remark, ranges, isRead } = frame.why;
  return fill(
    panel,
    heading,
    remark && element("p.remark", remark),
    equity && row("equity", ...equity, price?.[1]),
    price && row("price", ...price),
    rule && element("div.row", element("span", "rule"), element("b.rule", rule)),
    words && element(choices.length ? "h4" : "p.note", words),
    choices.length && element(`div.choices.${choices[0][2] === null ? "bare" : ""}`, choices.map((each) => row(...each))),
    ranges.length && drawRanges(ranges, isRead ? "the range it read for " : "the range assumed for ", scene),
  );
}

// A figure, with a bar if it is a share, and perhaps a mark on that bar.
function row(name, figure, share, mark) {
  const track = element("span.track", mark && styled(element("span.mark"), { share: mark }));
  const bar = share !== null && styled(track, { share });
  return element(`div.row.${name === "price" ? name : ""}`, element("span", name), bar, element("b", figure));
}

// One opponent's range at a time, with a button for each of the others.
function drawRanges(ranges, heading, { hand, play }) {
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
  return element("div.ranges", element("h4", heading, buttons), grid);
}

function cell(digit, index) {
  const [down, across] = [Math.floor(index / RANKS.length), index % RANKS.length];
  const suits = down < across ? "s" : down > across ? "o" : "";
  const name = RANKS[Math.min(down, across)] + RANKS[Math.max(down, across)] + suits;
  if (digit === "-") return element("span.ruled-out", name);
  return styled(element(`span.${digit > HEAVIEST / 2 ? "heavy" : ""}`, name), { share: digit / HEAVIEST });
}
