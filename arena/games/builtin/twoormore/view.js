// Draws TwoOrMore: the board of tiles, the token in play, and each seat's tokens and kept tiles.
{
  const { el, number } = Arena;
  const [COLUMNS, ROWS] = [[..."abcdef"], [..."123456"]];
  const STEPS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

  const token = (value) => el("span.token", value);
  const tile = (value) => el("span.tile.up", { "data-negative": value < 0 }, number(value));

  function contestant({ picture, names }, seat) {
    const active = picture.phase === "over" ? picture.champion === seat : picture.mover === seat;
    const facts = {
      seat,
      name: names[seat],
      score: picture.tokens[seat].length,
      active,
      out: !picture.playing.includes(seat),
    };
    return Arena.contestant(facts, el(".holding", picture.tokens[seat].map(token), picture.kept[seat].map(tile)));
  }

  function doing({ picture, names, legal }, picked) {
    const { phase, mover, need, champion, shifts_left } = picture;
    const swaps = Arena.counted(shifts_left, "swap");
    if (phase === "over") return champion === null ? "The bag is empty." : `${names[champion]} wins.`;
    if (!legal.length) {
      return `${names[mover]} ${{ flip: `flips ${need} tiles`, return: "puts a tile back", shift: `may make ${swaps}` }[phase]}.`;
    }
    if (phase === "flip") return `Flip ${need} tiles that sum to ${picture.token} or −${picture.token}.`;
    if (phase === "return") return picked ? "Pick an empty cell for it." : "Pick one of these tiles to put back.";
    return picked ? "Pick the cell to swap it with." : `Pick two cells to swap, unseen: ${swaps} left.`;
  }

  /** The word of the move that picking `word` after `picked` would complete, if it is legal. */
  function completed(legal, picked, word) {
    const moves = picked ? [`${picked}@${word}`, `${picked}-${word}`, `${word}-${picked}`] : [word];
    return moves.find((move) => legal.has(move));
  }

  function moveFocus(event) {
    const [step, cell] = [STEPS[event.key], event.target.dataset.key];
    if (!step || !cell || event.altKey) return;
    event.preventDefault();
    const [column, row] = [COLUMNS.indexOf(cell[0]), ROWS.indexOf(cell[1])];
    for (let far = 1; far < ROWS.length; far++) {
      const next = event.currentTarget.querySelector(
        `[data-key="${COLUMNS[column + step[0] * far]}${ROWS[row + step[1] * far]}"]`,
      );
      if (next) return next.focus();
    }
  }

  function grid(picture, pickable) {
    const flipped = new Map(picture.phase === "return" ? [] : picture.flipped);
    const square = (column, row) => {
      const cell = column + row;
      const value = picture.board[COLUMNS.indexOf(column) * ROWS.length + ROWS.indexOf(row)];
      const hidden = value !== null && el("span.tile.down", value !== 0 && number(value));
      const content = flipped.has(cell) ? tile(flipped.get(cell)) : hidden;
      const label = `${cell}: ${flipped.get(cell) ?? (value === null ? "empty" : "face down")}`;
      const marks = { "data-moved": picture.moved.includes(cell) };
      return el(".cell", marks, pickable(cell, label, content, picture.phase === "shift"));
    };
    const rows = ROWS.map((row) => [el("small", row), COLUMNS.map((column) => square(column, row))]);
    return el(
      ".grid",
      { onkeydown: moveFocus },
      el("small"),
      COLUMNS.map((column) => el("small", column)),
      rows,
    );
  }

  function turn(picture, pickable) {
    const values = picture.flipped.map(([, value]) => value);
    const returning = picture.phase === "return";
    const tiles = values.map((value) =>
      returning ? pickable(String(value), `Tile ${value}`, tile(value), true) : tile(value),
    );
    const toFlip = picture.phase === "flip" && !picture.missed ? picture.need - values.length : 0;
    const sum = values.reduce((total, value) => total + value, 0);
    const verdict = picture.missed ? ": a miss" : returning ? ": the token is won" : "";
    return el(
      ".turn",
      el(
        ".tray",
        tiles,
        Array.from({ length: toFlip }, () => el("span.tile.gap")),
      ),
      el("p.prompt", values.length > 0 && `Sum ${number(sum)}${verdict}`),
    );
  }

  function prize({ token: value, bag, aside }) {
    const more = aside.length ? `, and ${aside.join(", ")} set aside` : "";
    return el(".prize", token(value), el("p", el("b", "Token"), el("small", `${bag} in the bag${more}`)));
  }

  Arena.boards.set("twoormore", (shown) => {
    const { picture, names, play } = shown;
    const legal = new Set(shown.legal);
    const holder = el(".twoormore");

    /** A return and a shift take two picks. `picked` is the first, and picking it again takes it back. */
    function draw(picked) {
      const pickable = (word, label, content, begins) => {
        const move = completed(legal, picked, word);
        if (!move && !(begins && legal.size)) return content;
        const onclick = () => (move ? play(move) : draw(word === picked ? null : word));
        const pressed = begins && String(word === picked);
        return el("button.pick", { onclick, "aria-label": label, "aria-pressed": pressed, "data-key": word }, content);
      };
      const done =
        legal.has("done") && el("button.primary", { onclick: () => play("done"), "data-key": "done" }, "Done");
      const side = el(".aside", prize(picture), turn(picture, pickable), el("p.doing", doing(shown, picked)), done);
      const contestants = el(
        ".contestants",
        names.map((_, seat) => contestant(shown, seat)),
      );
      Arena.redraw(holder, el(".middle", grid(picture, pickable), side), contestants);
    }

    draw(null);
    return holder;
  });
}
