// This browser's seats in live games: takes them, remembers them and gives them up.
{
  const { href } = Arena;

  /** By live game: the `ticket`, the `game`, the `request` that opened it, and whether `begun`, `left` or `over`. */
  League.tickets = League.storedMap("seats", 30);

  League.markSeat = (id, change) => League.tickets.set(id, { ...League.tickets.get(id), ...change });

  League.nameInput = () => {
    const oninput = ({ target }) => League.save("name", target.value);
    return League.textInput({ value: League.load("name"), placeholder: "Guest", maxlength: 40, oninput });
  };

  League.ownName = () => League.load("name")?.trim() || "Guest";

  /** The signals of the pages that have asked for a seat. Each page gets one, however often it is pressed. */
  const asking = new WeakSet();

  async function takeSeat(path, json, facts, signal) {
    if (asking.has(signal)) return;
    asking.add(signal);
    const { table, ticket } = await League.json("POST", path, { json }).catch((error) => {
      asking.delete(signal);
      throw error;
    });
    League.tickets.set(table, { ticket, ...facts });
    if (signal.aborted) League.leaveSeat(table);
    else location.hash = href("table", table);
  }

  League.openGame = (request, signal) => {
    const json = { ...request, name: League.ownName(), confirm: true };
    return takeSeat("tables", json, { game: request.game, request }, signal);
  };

  League.openRematch = (id, { ticket, game }, signal) =>
    takeSeat(`tables/${id}/rematch`, { ticket }, { game, isRematch: true }, signal);

  /** Give up a seat. It goes on trying on any page, and after a reload. `onlost` is called while it cannot. */
  League.leaveSeat = (id, onlost = () => {}) =>
    new Promise((resolve) => {
      League.markSeat(id, { left: true });
      const controller = new AbortController();
      function finish(over) {
        if (over) League.markSeat(id, { over });
        controller.abort();
        resolve();
      }
      const send = League.seatSocket(id, League.tickets.get(id).ticket, controller.signal, {
        onview: ({ status, left, seat }) => (status === "over" || left.includes(seat)) && finish(true),
        onlost,
        onend: (isElsewhere) => finish(!isElsewhere),
      });
      send({ leave: true });
    });

  for (const [id, { left, over }] of League.tickets.all()) if (left && !over) League.leaveSeat(id);

  /** Until `signal` aborts, a double click is one click. Its second half could land on the next position or page. */
  League.ignoreDoubleClicks = (signal) => {
    function onclick(event) {
      // On a touch screen, a small cell asks for two taps.
      const isCellTap = event.pointerType === "touch" && event.target.closest(".scene");
      if (event.detail !== 2 || isCellTap || !event.target.closest("main")) return;
      event.preventDefault();
      event.stopPropagation();
    }
    addEventListener("click", onclick, { capture: true, signal });
  };
}
