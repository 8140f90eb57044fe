// Where the replay stands: a hand, and a moment of it. A moment is one frame of each play.

class Stepper {
  constructor(plays, changed) {
    this.plays = plays;
    this.changed = changed;
    this.numbers = plays.map(({ hands }) => hands.map(({ number }) => number)).sort((a, b) => b.length - a.length)[0];
  }

  // Plays begin each street together, so the one with fewer actions waits. One that has ended has no frames.
  momentsOf(hand) {
    const all = this.plays.map(({ hands }) => hands[hand]?.frames ?? []);
    const streets = [...new Set(all.flat().map(({ street }) => street))].sort();
    return streets.flatMap((street) => {
      const starts = all.map((frames) => frames.filter((frame) => frame.street < street).length);
      const counts = all.map((frames) => frames.filter((frame) => frame.street === street).length);
      return Array.from({ length: Math.max(...counts) }, (_, nth) => ({
        street,
        frames: starts.map((start, play) => start + Math.min(nth, counts[play] - 1)),
      }));
    });
  }

  // `pick` chooses among the hand's moments. Past the first or the last hand, nothing happens.
  go(hand, pick = () => 0) {
    if (hand < 0 || hand >= this.numbers.length) return;
    this.hand = hand;
    this.moments = this.momentsOf(hand);
    this.moment = Math.max(pick(this.moments), 0);
    this.changed();
  }

  goToFrame(hand, play, frame) {
    this.go(hand, (moments) => moments.findIndex(({ frames }) => frames[play] === frame));
  }

  get isAtStart() {
    return this.hand === 0 && this.moment === 0;
  }

  get isAtEnd() {
    return this.hand === this.numbers.length - 1 && this.moment === this.moments.length - 1;
  }

  // To the nearest moment that `isStop`, in the next hand or the last if this one has no more.
  forward(isStop) {
    const next = this.moments.findIndex((_, index) => index > this.moment && isStop(this.moments, index));
    if (next < 0) this.go(this.hand + 1);
    else this.go(this.hand, () => next);
  }

  back(isStop) {
    const before = (limit) => (moments) => moments.findLastIndex((_, index) => index < limit && isStop(moments, index));
    if (this.moment === 0) this.go(this.hand - 1, before(Infinity));
    else this.go(this.hand, before(this.moment));
  }
}

const anyMoment = () => true;
const startOfStreet = (moments, index) => moments[index].street !== moments[index - 1]?.street;

// By the names of the buttons.
const MOVES = {
  "next action": (stepper) => stepper.forward(anyMoment),
  "previous action": (stepper) => stepper.back(anyMoment),
  "next street": (stepper) => stepper.forward(startOfStreet),
  "previous street": (stepper) => stepper.back(startOfStreet),
  "next hand": (stepper) => stepper.go(stepper.hand + 1),
  "previous hand": (stepper) => stepper.go(Math.max(stepper.hand - 1, 0)),
  start: (stepper) => stepper.go(0),
  end: (stepper) => stepper.go(stepper.numbers.length - 1, (moments) => moments.length - 1),
};
