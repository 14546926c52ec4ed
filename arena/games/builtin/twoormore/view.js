// Draws TwoOrMore: the board of tiles, the token in play, and each seat's tokens and kept tiles.
{
  const { el, number } = Arena;
  const [COLUMNS, ROWS] = [[..."abcdef"], [..."123456"]];

  const token = (value) => el("span.token", value);
  const tile = (value) => el("span.tile.up", { "data-negative": value < 0 }, number(value));

  const cells = Arena.gridButtons();

  function seatCard(shown, seat) {
    const { picture } = shown;
    const facts = {
      seat,
      score: picture.tokens[seat].length,
      active: picture.phase !== "over" && picture.mover === seat,
      out: !picture.playing.includes(seat),
    };
    const won = el(".won-items", picture.tokens[seat].map(token), picture.kept[seat].map(tile));
    const card = Arena.seatCard(shown, facts, won);
    // The winner is highlighted too, but `active` would tell a screen reader that it is to move.
    if (picture.champion === seat) card.setAttribute("data-active", "");
    return card;
  }

  function instruction({ picture, names, legal, status }, picked) {
    const { phase, mover, need, champion, shifts_left, tokens } = picture;
    const swaps = Arena.counted(shifts_left, "swap");
    if (phase === "over" && champion === null) return "The bag is empty.";
    if (phase === "over")
      return `${names[champion]} ${tokens[champion].length < 6 ? "reaches zero" : "has six tokens"}, and wins.`;
    if (status.ending) return status.ending;
    const actions = { flip: `flips ${need} tiles`, return: "puts a tile back", shift: `may make ${swaps}` };
    if (!legal.length) return `${names[mover]} ${actions[phase]}.`;
    if (phase === "flip") return `Flip ${need} tiles that add up to ${picture.token} or −${picture.token}.`;
    if (phase === "return") return picked ? "Pick an empty cell for it." : "Pick one of these tiles to put back.";
    return picked
      ? "Pick the cell to swap it with."
      : `Pick two cells to swap in secret, or press Done. ${swaps} left.`;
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

  /** `choice(word, canStartMove)` gives the attributes of what can be picked. */
  function grid({ picture, play }, picked, choice) {
    const { phase, moved, returned } = picture;
    // Everyone saw the tile that went back. Tiles that have won leave the board once one of them is picked.
    const faceUp = new Map(
      returned !== null ? [[moved[0], returned]] : phase === "return" && picked ? [] : picture.flipped,
    );
    const square = (column, row) => {
      const cell = column + row;
      const value = picture.board[COLUMNS.indexOf(column) * ROWS.length + ROWS.indexOf(row)];
      const hidden = value !== null && el("span.tile.down", value !== 0 && number(value));
      const content = faceUp.has(cell) ? tile(faceUp.get(cell)) : hidden;
      const marks = { "data-moved": moved.includes(cell) && !picked, "data-won": faceUp.has(cell) && value === null };
      if (!play) return el(".cell", marks, content);
      const label = `${cell}: ${faceUp.get(cell) ?? (value === null ? "empty" : "face down")}`;
      const isOffered = phase === "return" && faceUp.has(cell);
      const attributes = isOffered ? choice(String(faceUp.get(cell)), true) : choice(cell, phase === "shift");
      return el(".cell", marks, cells.button("button.pick", cell, { ...attributes, "aria-label": label }, content));
    };
    const rows = ROWS.map((row) => [el("small", row), COLUMNS.map((column) => square(column, row))]);
    const letters = COLUMNS.map((column) => el("small", column));
    return cells.group(".grid", { onkeydown: moveFocus, "aria-label": "The board" }, el("small"), letters, rows);
  }

  function flippedTiles({ picture, legal, status }, choice) {
    const { phase, missed, need, returned, moved } = picture;
    const values = picture.flipped.map(([, value]) => value);
    const offer = (value) =>
      el(
        "button.pick",
        { ...choice(String(value), true), "aria-label": `Tile ${value}`, "data-key": value },
        tile(value),
      );
    const tiles = values.map(phase === "return" && legal.length ? offer : tile);
    const toFlip = phase === "flip" && !missed && !status.ending ? need - values.length : 0;
    const sum = values.reduce((total, value) => total + value, 0);
    const result = missed ? ": a miss" : phase === "flip" ? "" : ": a win";
    const gaps = Array.from({ length: toFlip }, () => el("span.tile.gap"));
    const back = returned !== null && `${number(returned)} went back on ${moved[0]}`;
    return el(
      ".flipped",
      el(".tray", tiles, gaps),
      el("p.prompt", values.length ? `Total ${number(sum)}${result}` : back),
    );
  }

  function tokenInPlay({ token: value, bag, aside }) {
    const more = aside.length ? `, and ${aside.join(", ")} set aside` : "";
    return el(".in-play", token(value), el("p", el("b", "Token"), el("small", `${bag} in the bag${more}`)));
  }

  function view(shown) {
    const { picture, names, play } = shown;
    const legal = new Set(shown.legal);
    const container = el(".twoormore");

    /** A return and a shift take two picks. `picked` is the first, and picking it again takes it back. */
    function draw(picked) {
      function choice(word, canStartMove) {
        const move = completed(legal, picked, word);
        if (!move && !(canStartMove && legal.size)) return {};
        const onclick = () => (move ? play(move) : draw(word === picked ? null : word));
        return { onclick, "aria-pressed": canStartMove && String(word === picked) };
      }
      const done =
        legal.has("done") && el("button.primary", { onclick: () => play("done"), "data-key": "done" }, "Done");
      const prompt = el("p.instruction", instruction(shown, picked));
      const side = el(".aside", tokenInPlay(picture), flippedTiles(shown, choice), prompt, done);
      const seatCards = names.map((_, seat) => seatCard(shown, seat));
      Arena.redraw(container, el(".middle", grid(shown, picked, choice), side), el(".seat-cards", seatCards));
    }

    draw(null);
    return container;
  }

  view.isGlimpse = ({ missed, returned, phase }) => missed || returned !== null || phase === "return";
  Arena.boards.set("twoormore", view);
}
