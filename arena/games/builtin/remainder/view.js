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

  const grid = Arena.gridButtons();

  function divisor(value, taken, lastTurn, { names, legal, play }) {
    const word = String(value);
    const [turn, seat, points] = taken ?? [];
    const marks = taken && { "data-seat": seat, "data-last": turn === lastTurn, title: `Taken by ${names[seat]}` };
    const [kind, content] = taken ? ["divisor.taken", [el("s", word), el("small", `+${points}`)]] : ["divisor", word];
    if (!play) return el(`span.${kind}`, { ...marks }, content);
    return grid.button(
      `button.${kind}`,
      word,
      { ...marks, onclick: legal.includes(word) && (() => play(word)) },
      content,
    );
  }

  function moveFocus(event) {
    const [rows, columns] = Arena.ARROWS[event.key] ?? [];
    if (rows === undefined || event.altKey) return;
    event.preventDefault();
    const all = [...event.currentTarget.children];
    const width = all.filter(({ offsetTop }) => offsetTop === all[0].offsetTop).length;
    all[all.indexOf(event.target) + rows * width + columns]?.focus();
  }

  function prompt({ picture, legal, play, status }) {
    if (!picture.to_move.length)
      return el("p.prompt.ending", picture.target ? "No number is left." : "The target is 0.");
    if (status.ending) return el("p.prompt.ending", status.ending);
    const task = legal.length ? `Pick a number to divide ${number(picture.target)} by.` : "Wait for your turn.";
    return play && el("p.prompt", el("b", task), "The remainder is your points. The higher score wins.");
  }

  Arena.boards.set("remainder", (shown) => {
    const { picture, names } = shown;
    const turns = picture.taken.filter(Boolean).sort(([one], [other]) => one - other);
    const seatCards = names.map((_, seat) =>
      Arena.seatCard(
        shown,
        { seat, score: picture.scores[seat], active: picture.to_move.includes(seat) },
        el(
          "p.division",
          picture.divisions[seat].split(/(?<=,) /).map((part) => [el("span", part), " "]),
        ),
      ),
    );
    const digits = String(picture.divisors.at(-1)).length;
    const divisors = picture.divisors.map((value, at) => divisor(value, picture.taken[at], turns.length - 1, shown));
    const attributes = { style: { "--digits": digits }, "aria-label": "Divisors", onkeydown: shown.play && moveFocus };
    return el(
      ".remainder",
      el(".seat-cards", seatCards),
      el(".target", el("small", "Target"), el("b", number(picture.target))),
      targetBar(picture, turns),
      prompt(shown),
      grid.group(".divisors", attributes, divisors),
    );
  });
}
