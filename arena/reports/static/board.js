// Draws a game's picture with that game's own view, or as text if it has none.
{
  const { el } = Arena;
  const MOST_BUTTONS = 60;

  function moveChoice(legal, play) {
    if (legal.length <= MOST_BUTTONS) {
      return el(
        ".choices",
        legal.map((move) => el("button", { onclick: () => play(move), "data-key": move }, move)),
      );
    }
    const list = el(
      "select",
      { "aria-label": "Your move", "data-key": "move" },
      legal.map((move) => el("option", move)),
    );
    return el(".choices", list, el("button.primary", { onclick: () => play(list.value) }, "Play"));
  }

  function textView({ picture, names, legal, play }) {
    const text = Array.isArray(picture.text) ? picture.text.join("\n") : JSON.stringify(picture, null, 1);
    return el(
      ".text-view",
      el(
        ".contestants",
        names.map((name, seat) => Arena.contestant({ seat, name })),
      ),
      el("pre", text),
      legal.length > 0 && moveChoice(legal, play),
    );
  }

  /** A seat's name and score, for a view to put beside its board. `more` goes under them. */
  Arena.contestant = ({ seat, name, score, active, out }, ...more) =>
    el(
      ".contestant",
      { "data-seat": seat % 6, "data-active": Boolean(active), "data-out": Boolean(out) },
      el(
        ".who",
        Arena.seatMark(seat),
        el("span.name", { title: name }, name),
        active && el("span.unseen", "to move"),
        out && el("span.tag.fault", "out"),
        score !== undefined && el("b.score", Arena.number(score)),
      ),
      more,
    );

  /**
   * Draw `picture` in `holder`. `names` are in seat order, and `viewer` is a seat or null.
   * Given `legal` moves, the view lets a person pick one, and calls `play` with its word.
   */
  Arena.showBoard = (holder, game, { picture, names, viewer = null, legal = [], play = null }) => {
    const view = Arena.boards.get(game) ?? textView;
    holder.classList.add("board");
    Arena.redraw(holder, view({ picture, names, viewer, legal, play }));
  };
}
