// Makes elements. Text is only ever appended as text, so no name or note can become markup.

const SUITS = { c: "♣", d: "♦", h: "♥", s: "♠" };
const AS_TEXT = "\uFE0E"; // or a phone draws a suit as an emoji
const thousands = new Intl.NumberFormat("en-US").format;

// `name` is a tag and its classes, such as "div.seat.folded". Children that are null, false or "" are left out.
function element(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const made = document.createElement(tag);
  made.className = classes.join(" ").trim();
  return fill(made, ...children);
}

function fill(parent, ...children) {
  parent.replaceChildren(...children.flat().filter(Boolean));
  return parent;
}

function styled(target, variables) {
  for (const [name, value] of Object.entries(variables)) target.style.setProperty(`--${name}`, value);
  return target;
}

// Of text such as "AhKd", where "??" is a card that lies face down.
function cards(text) {
  return (text.match(/../g) ?? []).map(([rank, suit]) =>
    suit in SUITS
      ? element(`span.card.${suit}`, element("b", rank === "T" ? "10" : rank), element("span", SUITS[suit] + AS_TEXT))
      : element("span.card.back"),
  );
}
