// Joins the parts of one replay, and answers its buttons and keys.

const KEYS = {
  ArrowRight: "next action",
  ArrowLeft: "previous action",
  ArrowDown: "next street",
  ArrowUp: "previous street",
  "Shift ArrowRight": "next hand",
  "Shift ArrowLeft": "previous hand",
  PageDown: "next hand",
  PageUp: "previous hand",
  Home: "start",
  End: "end",
  " ": "play",
};
const MILLISECONDS_A_FRAME = 900;

class Viewer {
  constructor(shadow, { title, subtitle, people, opening, plays }) {
    const find = (part) => shadow.querySelector(part);
    [this.root, this.menu, this.jump, this.run] = [".replay", "select", "input", ".run"].map(find);
    this.stepper = new Stepper(plays, () => this.draw());
    this.sections = plays.map((play) => this.section(find("template"), play, plays));

    const { numbers } = this.stepper;
    fill(find("h1"), title);
    fill(find(".subtitle"), subtitle);
    this.root.classList.add(plays.length > 1 ? "pair" : "single", numbers.length > 1 ? "hands" : "one-hand");
    this.menu.append(...people.map((name) => new Option(`what ${name} knew`, name)));
    this.menu.onchange = () => this.draw();
    Object.assign(this.jump, { min: numbers[0], max: numbers.at(-1) });
    this.jump.onchange = () => this.goToHand(numbers.findLastIndex((number) => number <= this.jump.valueAsNumber));
    for (const button of shadow.querySelectorAll("nav button")) {
      const name = button.getAttribute("aria-label");
      button.onclick = () => this.move(name);
    }

    const hand = numbers.indexOf(opening.hand);
    const { frames, players } = plays[0].hands[hand];
    const frame = frames.findIndex(({ step }) => step === opening.step);
    this.front = players[frames[frame]?.actor]?.chair ?? 0; // the chair at the bottom
    this.stepper.goToFrame(hand, 0, frame);
  }

  section(template, play, plays) {
    const section = this.root.appendChild(template.content.firstElementChild.cloneNode(true));
    fill(section.querySelector(".whose"), plays.length > 1 && play.name);
    const colours = new Map(play.colours);
    const moveCursor = timeline(section.querySelector("figure"), play, plays, colours, (hand) => this.goToHand(hand));
    return { section, play, moveCursor, colours };
  }

  draw() {
    const { stepper } = this;
    const viewer = this.menu.value;
    const focused = this.root.getRootNode().activeElement;
    this.sections.forEach(({ section, play, moveCursor, colours }, index) => {
      const isOver = stepper.hand >= play.hands.length;
      const hand = play.hands[stepper.hand] ?? play.hands.at(-1);
      const frame = hand.frames.at(isOver ? -1 : stepper.moments[stepper.moment].frames[index]);
      const scene = { play, hand, frame, viewer, colours, front: this.front };
      const goTo = (told) => stepper.goToFrame(play.hands.indexOf(hand), index, told);
      section.classList.toggle("over", isOver);
      fill(section.querySelector(".hand"), isOver ? `This play ended with hand ${hand.number}` : hand.title);
      drawTable(section.querySelector(".stage"), scene);
      drawLog(section.querySelector(".log"), scene, goTo);
      drawWhy(section.querySelector(".why"), scene);
      moveCursor(stepper.hand, viewer);
    });
    this.jump.value = stepper.numbers[stepper.hand];
    this.root.classList.toggle("at-start", stepper.isAtStart);
    this.root.classList.toggle("at-end", stepper.isAtEnd);
    if (focused && !focused.isConnected) this.root.focus({ preventScroll: true }); // or the keys would go elsewhere
  }

  goToHand(hand) {
    this.setPlaying(false);
    this.stepper.go(Math.min(Math.max(hand, 0), this.stepper.numbers.length - 1));
  }

  move(name) {
    if (name === "play" && this.stepper.isAtEnd) MOVES.start(this.stepper);
    this.setPlaying(name === "play" && !this.timer);
    MOVES[name]?.(this.stepper);
  }

  setPlaying(isPlaying) {
    const playOn = () => {
      MOVES["next action"](this.stepper);
      if (this.stepper.isAtEnd || !this.root.isConnected) this.setPlaying(false);
    };
    clearInterval(this.timer);
    this.timer = isPlaying && setInterval(playOn, MILLISECONDS_A_FRAME);
    this.run.setAttribute("aria-label", isPlaying ? "pause" : "play");
  }

  // A key that is used here goes no further, and any other is left to the browser or the notebook.
  press(event) {
    const [target] = event.composedPath();
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape") this.root.getRootNode().host.closest("[tabindex]")?.focus({ preventScroll: true });
    const name = KEYS[(event.shiftKey ? "Shift " : "") + event.key];
    const isForTheControl =
      target === this.jump ||
      (target === this.menu && !/Left|Right/.test(event.key)) ||
      (target.localName === "button" && [" ", "Enter"].includes(event.key) && !event.shiftKey);
    if (isForTheControl || name) event.stopPropagation();
    if (target === this.jump && event.key === "Enter") this.root.focus({ preventScroll: true });
    if (isForTheControl || !name) return;
    event.preventDefault();
    this.move(name);
  }
}

async function unpacked(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

// The element holds the replay as text, which its shadow hides. The shadow also keeps a notebook's style out.
class HoldemReplay extends HTMLElement {
  async connectedCallback() {
    if (this.isStarted) return; // a notebook takes its outputs out and puts them back
    this.isStarted = true;
    const content = await unpacked(this.dataset.content);
    const shadow = this.attachShadow({ mode: "open" });
    shadow.innerHTML = MARKUP;
    const viewer = new Viewer(shadow, content);
    // On a page of its own it has all the keys. Among other things, it has them only while it has the focus.
    const isAlone = document.body.hasAttribute("data-one-replay");
    (isAlone ? document : viewer.root).addEventListener("keydown", (event) => viewer.press(event));
  }
}

if (!customElements.get(TAG)) customElements.define(TAG, HoldemReplay);
