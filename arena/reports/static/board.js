// Draws a game's picture with that game's own view, or as text if it has none.
{
  const { el } = Arena;
  const MAX_BUTTONS = 60;

  function moveChoice(legal, play) {
    const button = (move) => el("button", { onclick: () => play(move), "data-key": move }, move);
    if (legal.length <= MAX_BUTTONS) return el(".choices", legal.map(button));
    const options = legal.map((move) => el("option", move));
    const list = el("select", { "aria-label": "Your move", "data-key": "move" }, options);
    return el(".choices", list, el("button.primary", { onclick: () => play(list.value) }, "Play"));
  }

  function textView({ picture, names, legal, play }) {
    const text = Array.isArray(picture.text) ? picture.text.join("\n") : JSON.stringify(picture, null, 1);
    const seatCards = names.map((name, seat) => Arena.seatCard({ seat, name }));
    return el(".text-view", el(".seat-cards", seatCards), el("pre", text), legal.length > 0 && moveChoice(legal, play));
  }

  /** A seat's name and score, for a view to put beside its board. `more` goes under them. */
  Arena.seatCard = ({ seat, name, score, active, out }, ...more) =>
    el(
      ".seat-card",
      { "data-seat": seat % 6, "data-active": Boolean(active), "data-out": Boolean(out) },
      el(
        ".seat-line",
        Arena.seatMark(seat),
        el("span.name", { title: name }, name),
        active && el("span.visually-hidden", "to move"),
        out && el("span.tag.fault", "out"),
        score !== undefined && el("b.score", Arena.number(score)),
      ),
      more,
    );

  /**
   * Draw `picture` in `container`. `names` are in seat order, and `viewer` is a seat or null.
   * Given `legal` moves, the view lets a person pick one, and calls `play` with its word.
   */
  Arena.showBoard = (container, game, { picture, names, viewer = null, legal = [], play = null }) => {
    const view = Arena.boards.get(game) ?? textView;
    container.classList.add("board");
    Arena.redraw(container, view({ picture, names, viewer, legal, play }));
  };
}
