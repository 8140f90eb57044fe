// The chart of the stacks, which is also the way to any hand. Hand k lies between k and k + 1 along it.

function shape(name, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  return made;
}

// Draws the lines once, and gives the function that moves the cursor. Plays side by side share their scales.
function timeline(figure, play, plays, colours, goToHand) {
  const [chart, svg, ending] = [".chart", "svg", ".ending"].map((part) => figure.querySelector(part));
  const length = Math.max(...plays.map(({ hands }) => hands.length));
  const chips = plays.flatMap(({ lines }) => lines.flatMap(([, points]) => points.map(([, y]) => y)));
  const [least, most] = [chips.reduce((a, b) => Math.min(a, b), 0), chips.reduce((a, b) => Math.max(a, b), 1)];
  const drawn = (points) => points.map(([x, y]) => `${x / length},${(most - y) / (most - least)}`).join(" ");
  const coloured = (part, name) => styled(part, { colour: colours.get(name) });

  svg.setAttribute("viewBox", "0 0 1 1");
  fill(
    svg,
    shape("polyline", { class: "zero", points: drawn([[0, 0], [length, 0]]) }),
    play.lines.map(([name, points]) => coloured(shape("polyline", { points: drawn(points) }), name)),
  );
  fill(
    figure.querySelector("figcaption"),
    element("b", play.measure),
    play.lines.map(([name]) => coloured(element("span.key", name), name)),
  );
  fill(figure.querySelector(".most"), thousands(most));
  fill(figure.querySelector(".least"), thousands(least));
  styled(chart, { letters: Math.max(thousands(most).length, thousands(least).length) });
  fill(ending, play.ending.map((line) => element("span", line)));

  const seek = ({ clientX }) => {
    const { left, width } = chart.getBoundingClientRect();
    goToHand(Math.floor(((clientX - left) / width) * length));
  };
  chart.onpointerdown = (event) => {
    chart.setPointerCapture(event.pointerId);
    seek(event);
  };
  chart.onpointermove = (event) => chart.hasPointerCapture(event.pointerId) && seek(event);

  return (hand, viewer) => {
    styled(chart, { from: hand / length, span: 1 / length });
    figure.classList.toggle("unforeseen", Boolean(viewer)); // a seat does not know what is to come
  };
}
