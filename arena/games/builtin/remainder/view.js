// Draws Remainder: the target as it shrinks, and the divisors crossed out.
{
  const { el, number } = Arena;

  /** The first target as a bar. Each turn's points are a piece off its right end. */
  function targetBar({ first_target, target }, turns) {
    const pieces = turns
      .filter(([, , points]) => points > 0)
      .map(([, seat, points]) => el("i", { "data-seat": seat, title: `+${points}`, style: { flex: points } }));
    const label = `${number(target)} left of ${number(first_target)}`;
    const left = target > 0 && el("b", { style: { flex: target } });
    return el(".target-bar", { role: "img", "aria-label": label }, left, pieces.reverse());
  }

  function divisor(value, taken, lastTurn, { legal, play }) {
    const word = String(value);
    if (legal.includes(word)) return el("button.divisor", { onclick: () => play(word), "data-key": word }, word);
    if (!taken) return el("span.divisor", word);
    const [turn, seat, points] = taken;
    const attributes = { "data-seat": seat, "data-last": turn === lastTurn, title: `Taken by seat ${seat}` };
    return el("span.divisor.taken", attributes, el("s", word), el("small", `+${points}`));
  }

  Arena.boards.set("remainder", (shown) => {
    const { picture, names, legal } = shown;
    const turns = picture.taken.filter(Boolean).sort(([one], [other]) => one - other);
    const seatCards = names.map((name, seat) =>
      Arena.seatCard({ seat, name, score: picture.scores[seat], active: picture.to_move.includes(seat) }),
    );
    const digits = String(picture.divisors.at(-1)).length;
    const divisors = picture.divisors.map((value, at) => divisor(value, picture.taken[at], turns.length - 1, shown));
    return el(
      ".remainder",
      el(".seat-cards", seatCards),
      el(".target", el("small", "Target"), el("b", number(picture.target)), el("p.prompt", picture.division)),
      targetBar(picture, turns),
      el(".divisors", { style: { "--digits": digits } }, divisors),
      legal.length > 0 && el("p.prompt", "Pick a divisor. You score the remainder."),
    );
  });
}
