// Draws TwoOrMore: the board of tiles, the token in play, and each seat's tokens and kept tiles.
{
  const { el, number } = Arena;
  const [COLUMNS, ROWS] = [[..."abcdef"], [..."123456"]];

  const token = (value) => el("span.token", value);
  const tile = (value) => el("span.tile.up", { "data-negative": value < 0 }, number(value));

  function seatCard({ picture, names }, seat) {
    const facts = {
      seat,
      name: names[seat],
      score: picture.tokens[seat].length,
      active: picture.phase !== "over" && picture.mover === seat,
      out: !picture.playing.includes(seat),
    };
    const card = Arena.seatCard(facts, el(".won-items", picture.tokens[seat].map(token), picture.kept[seat].map(tile)));
    // The winner is highlighted too, but `active` would tell a screen reader that it is to move.
    if (picture.champion === seat) card.setAttribute("data-active", "");
    return card;
  }

  function instruction({ picture, names, legal }, picked) {
    const { phase, mover, need, champion, shifts_left } = picture;
    const swaps = Arena.counted(shifts_left, "swap");
    if (phase === "over") return champion === null ? "The bag is empty." : `${names[champion]} wins.`;
    const actions = { flip: `flips ${need} tiles`, return: "puts a tile back", shift: `may make ${swaps}` };
    if (!legal.length) return `${names[mover]} ${actions[phase]}.`;
    if (phase === "flip") return `Flip ${need} tiles that sum to ${picture.token} or −${picture.token}.`;
    if (phase === "return") return picked ? "Pick an empty cell for it." : "Pick one of these tiles to put back.";
    return picked ? "Pick the cell to swap it with." : `Pick two cells to swap in secret: ${swaps} left.`;
  }

  /** The word of the move that picking `word` after `picked` would complete, if it is legal. */
  function completed(legal, picked, word) {
    const moves = picked ? [`${picked}@${word}`, `${picked}-${word}`, `${word}-${picked}`] : [word];
    return moves.find((move) => legal.has(move));
  }

  const moveFocus = Arena.arrowFocus(
    ROWS.length,
    ([column, row], rows, columns) => `${COLUMNS[COLUMNS.indexOf(column) + columns]}${ROWS[ROWS.indexOf(row) + rows]}`,
  );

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
    const letters = COLUMNS.map((column) => el("small", column));
    return el(".grid", { onkeydown: moveFocus }, el("small"), letters, rows);
  }

  function flippedTiles(picture, pickable) {
    const values = picture.flipped.map(([, value]) => value);
    const returning = picture.phase === "return";
    const tiles = values.map((value) =>
      returning ? pickable(String(value), `Tile ${value}`, tile(value), true) : tile(value),
    );
    const toFlip = picture.phase === "flip" && !picture.missed ? picture.need - values.length : 0;
    const sum = values.reduce((total, value) => total + value, 0);
    const result = picture.missed ? ": a miss" : returning ? ": the token is won" : "";
    const gaps = Array.from({ length: toFlip }, () => el("span.tile.gap"));
    const prompt = el("p.prompt", values.length > 0 && `Sum ${number(sum)}${result}`);
    return el(".flipped", el(".tray", tiles, gaps), prompt);
  }

  function tokenInPlay({ token: value, bag, aside }) {
    const more = aside.length ? `, and ${aside.join(", ")} set aside` : "";
    return el(".in-play", token(value), el("p", el("b", "Token"), el("small", `${bag} in the bag${more}`)));
  }

  Arena.boards.set("twoormore", (shown) => {
    const { picture, names, play } = shown;
    const legal = new Set(shown.legal);
    const container = el(".twoormore");

    /** A return and a shift take two picks. `picked` is the first, and picking it again takes it back. */
    function draw(picked) {
      const pickable = (word, label, content, canStartMove) => {
        const move = completed(legal, picked, word);
        if (!move && !(canStartMove && legal.size)) return content;
        const onclick = () => (move ? play(move) : draw(word === picked ? null : word));
        const pressed = canStartMove && String(word === picked);
        return el("button.pick", { onclick, "aria-label": label, "aria-pressed": pressed, "data-key": word }, content);
      };
      const done =
        legal.has("done") && el("button.primary", { onclick: () => play("done"), "data-key": "done" }, "Done");
      const prompt = el("p.instruction", instruction(shown, picked));
      const side = el(".aside", tokenInPlay(picture), flippedTiles(picture, pickable), prompt, done);
      const seatCards = names.map((_, seat) => seatCard(shown, seat));
      Arena.redraw(container, el(".middle", grid(picture, pickable), side), el(".seat-cards", seatCards));
    }

    draw(null);
    return container;
  });
}
