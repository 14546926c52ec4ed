// Draws Modulo: two rows of cards that turn over place by place, and a hand to lay from.
{
  const { el } = Arena;
  const PLACES = [0, 1, 2];
  const JOKER_WORDS = { locked: "No Joker yet", ready: "Joker ready", spent: "Joker used" };
  let lastTurned = "";

  const isJoker = (card, picture) => card === picture.cards.at(-1);

  function card(value, picture) {
    const joker = isJoker(value, picture);
    return el("span.card", { "data-joker": joker }, el("small", joker ? "Joker" : value), el("b", value));
  }

  function seatCard(shown, seat) {
    const { picture } = shown;
    const marks = picture.cards.slice(0, -1).map((value) => {
      const laid = picture.used[seat].includes(value);
      return el("span", { "data-laid": laid, title: laid ? "Has been laid" : "Not yet laid" }, value);
    });
    const joker = picture.joker[seat];
    const progress = el(".progress", marks, el("em", { "data-joker": joker }, JOKER_WORDS[joker]));
    return Arena.seatCard(shown, { seat, score: picture.scores[seat] }, progress);
  }

  function place(picture, at, order) {
    if (!picture.places.length) return el(".place", el("span.card.back"), el("p"), el("span.card.back"));
    const [cards, points, reason] = picture.places[at];
    const [top, bottom] = order.map((seat) => {
      const gain = points[seat] > 0 && el("span.badge", `+${points[seat]}`);
      return el(".laid", { "data-seat": seat }, card(cards[seat], picture), gain);
    });
    return el(".place", { style: { "--place": at } }, top, el("p", reason), bottom);
  }

  function roundScores({ played, rounds, recent }, order) {
    const first = played - recent.length + 1;
    const count = Math.max(recent.length, Math.min(rounds, 5));
    const columns = Array.from({ length: count }, (_, at) =>
      el(
        "li",
        { "aria-current": first + at === played && "step" },
        el("small", first + at),
        order.map((seat) => el("span", recent[at]?.[seat] ?? "·")),
      ),
    );
    const headers = el("li", el("small", "Round"), order.map(Arena.seatMark));
    return el("ol.history", { "aria-label": "Points in each round" }, headers, columns);
  }

  /** Which round it is. In live play the cards on the table are those of the round before. */
  function heading({ picture: { played, rounds }, play, status }) {
    if (played === rounds) return el("p.prompt.ending", "That was the last round.");
    if (status.ending) return el("p.prompt.ending", status.ending);
    const round = Math.min(rounds, play ? played + 1 : Math.max(played, 1));
    const before = played > 0 && played < round && el("small", `Above: the cards of round ${played}`);
    return el("p.round", el("b", `Round ${round} of ${rounds}`), before);
  }

  /** Three cards are picked in place order, and may be taken back until they are laid. */
  function hand({ picture, legal, play }) {
    const held = new Set(legal.flatMap((move) => move.split(",").map(Number)));
    const container = el(".hand");
    let picked = [];

    function toggle(value) {
      if (picked.includes(value)) picked = picked.filter((other) => other !== value);
      else if (picked.length < PLACES.length) picked.push(value);
      draw();
    }

    function onkeydown({ key, target, altKey }) {
      if (!altKey) ({ ArrowLeft: target.previousSibling, ArrowRight: target.nextSibling })[key]?.focus();
    }

    function draw() {
      const move = picked.join(",");
      const hadFocus = container.contains(document.activeElement);
      const buttons = picture.cards
        .filter((value) => held.has(value))
        .map((value) => {
          const at = picked.indexOf(value);
          const attributes = { onclick: () => toggle(value), "aria-pressed": String(at >= 0), "data-key": value };
          const label = at >= 0 ? `${value}, your ${Arena.ordinal(at + 1)} card` : value;
          const mark = at >= 0 && el("span.badge", Arena.ordinal(at + 1));
          return el("button", { ...attributes, "aria-label": label }, card(value, picture), mark);
        });
      const lay = { onclick: () => play(move), disabled: !legal.includes(move), "data-key": "lay" };
      const label =
        picked.length < PLACES.length
          ? `Pick your ${Arena.ordinal(picked.length + 1)} card`
          : `Lay ${picked.join(", ")}`;
      Arena.redraw(container, el(".cards", { onkeydown }, buttons), el("button.primary", lay, label));
      if (hadFocus && !lay.disabled) container.lastChild.focus({ preventScroll: true });
    }

    draw();
    return container;
  }

  Arena.boards.set("modulo", (shown) => {
    const { picture, viewer, legal } = shown;
    const order = viewer === 0 ? [1, 0] : [0, 1];
    // A round's cards turn over once, however often the same position is drawn.
    const round = JSON.stringify([picture.played, picture.places]);
    const turning = round !== lastTurned;
    lastTurned = round;
    const places = PLACES.map((at) => place(picture, at, order));
    return el(
      ".modulo",
      seatCard(shown, order[0]),
      el(".places", { "data-turning": turning }, places),
      seatCard(shown, order[1]),
      heading(shown),
      legal.length > 0 && hand(shown),
      roundScores(picture, order),
    );
  });
}
