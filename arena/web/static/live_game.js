// A live game: the invitation, the wait for players, and the board. The server sends each view whole.
{
  const { el, href, number } = Arena;
  const [NO_SEAT, REPLACED] = [4404, 4409];
  const list = new Intl.ListFormat("en");
  const toLobby = (label) => el("a.button", { href: href("play") }, label);
  const notice = (title, ...content) => el("section.panel.centred", el("h2.title", title), content);
  const gone = () =>
    notice("This game is gone", el("p.note", "It ended long ago, or the league was restarted."), toLobby("New game"));

  /** Keep a socket open to one seat, and return a function that sends on it. */
  function connect(id, ticket, signal, { onview, ondisconnect, onend }) {
    let socket = null;
    let failures = 0;
    function open() {
      if (signal.aborted) return;
      socket = new WebSocket(new URL(`tables/${id}`, location.href).href.replace(/^http/, "ws"));
      socket.onopen = () => socket.send(JSON.stringify({ ticket }));
      socket.onmessage = ({ data }) => {
        failures = 0;
        onview(JSON.parse(data));
      };
      socket.onclose = ({ code }) => {
        if (signal.aborted) return;
        if (code === NO_SEAT || code === REPLACED) return onend(code);
        ondisconnect();
        setTimeout(open, Math.min(5000, 250 * 2 ** failures++));
      };
    }
    open();
    signal.addEventListener("abort", () => socket?.close());
    return (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
  }

  const owesMove = ({ legal, example }) => legal.length > 0 || example !== null;

  /** What the seat cards and the note under the board say. */
  function boardStatus({ first, to_move, result, termination, names }) {
    const ending = result && Arena.endingText(termination, names, result);
    return { first, toMove: to_move, results: result, ending };
  }

  function headline(view) {
    const { status, seat, names, to_move, away, result, ending, picture, left } = view;
    if (status === "over" && !result) return ending;
    if (status === "over") {
      const first = names.filter((_, at) => result[at].rank === 1 && !result[at].forfeit);
      if (first.length !== 1) return names.length > 2 ? `${list.format(first)} share first place` : "A draw";
      return first[0] === names[seat] ? "You win" : `${first[0]} wins`;
    }
    if (left.includes(seat)) return "You have left this game";
    if (owesMove(view)) return "Your move";
    const others = to_move.filter((at) => at !== seat).map((at) => names[at] + (away.includes(at) ? " (away)" : ""));
    if (!others.length) return picture ? "One moment" : "Starting";
    return `Waiting for ${list.format(others)}`;
  }

  function finalScores({ result, names }) {
    const order = names.map((_, seat) => seat).sort((one, other) => result[one].rank - result[other].rank);
    const faults = order.filter((seat) => result[seat].forfeit && result[seat].forfeit.reason !== "left");
    return [
      order.map((seat) => `${names[seat]} ${number(result[seat].score)}`).join(" · "),
      faults.map((seat) => [` · ${names[seat]} forfeited. `, Arena.prose(result[seat].forfeit.hint)]),
    ];
  }

  function moveList({ log, names }) {
    const named = (line) => line.replace(/\b[Ss]eat (\d+)\b/g, (words, seat) => names[seat] ?? words);
    const item = ({ movers, told }) =>
      el("li", el("span.movers", movers.map(Arena.seatMark)), el("", Arena.sentences(told.map(named))));
    return log.length ? log.map(item) : el("li", el(""), el("p.faint", "The moves will appear here."));
  }

  function howToPlay(rules, game) {
    const nodes = rules.games[game];
    const forBots = nodes.findIndex(([tag, title]) => tag === "h2" && /^(Options|Protocol)/.test(title));
    const text = League.markdown(nodes.slice(nodes[0]?.[0] === "h1" ? 1 : 0, forBots < 0 ? undefined : forBots));
    return text.length > 0 && el("details.panel", el("summary", "How to play"), el(".prose", text));
  }

  function waitingRoom({ against, size, names, game }, rules, leave) {
    const missing = size - names.length;
    const link = [
      el("p", `Send this link to ${size > 2 ? "your friends" : "your friend"}. The game starts when all are here.`),
      League.copyable("The link to this game", location.href),
    ];
    return notice(
      League.titleOf(rules, game),
      against === "friend"
        ? link
        : el("p", "Stay on this page. The game starts as soon as somebody else asks for the same."),
      League.spinner(`Waiting for ${Arena.counted(missing, "more player")}`),
      names.length > 1 && el("p.note", `Here so far: ${list.format(names)}`),
      el("button", { onclick: leave }, "Cancel"),
    );
  }

  function showGame(container, id, saved, rules, signal) {
    const [title, facts] = [el("h2.title", { "aria-live": "polite" }), el("p.note")];
    const [board, moves, actions] = [el(""), el("ol.moves.narration", { "aria-label": "Moves" }), el(".actions")];
    const errorLine = League.errorLine();
    const paces = el(
      "select",
      { onchange: () => League.save("pace", paces.value) },
      Object.keys(League.PACES).map((pace) => el("option", { selected: pace === League.pace() }, pace)),
    );
    const moveBox = League.moveBox((move) => send({ step: +stage.dataset.step, move }));
    const side = el(".side-list", moveBox.form, moves, el("label.pace.note", "Pace of the others’ moves", paces));
    const header = el("header.result", el("", title, facts), actions);
    const stage = el("section.panel.live", header, errorLine, el(".replay", el(".stage-board", board), side));
    let drawn = "";
    let over = false;

    function leave() {
      send({ leave: true });
      League.tickets.set(id, { ...saved, over: true });
      location.hash = href("play");
    }
    const leaveButton = League.confirmButton("Leave", "Really leave?", leave);

    function endButtons(view) {
      const again = () => errorLine.showFailure(() => League.openGame(saved.request));
      return [
        saved.request && el("button.primary", { onclick: again }, "Play again"),
        view.result && el("a.button", { href: href("game", id) }, "Replay"),
        toLobby("New game"),
      ];
    }

    function show(view) {
      const { status, game, step, picture, names, seat, legal } = view;
      if (status === "waiting") return Arena.redraw(container, waitingRoom(view, rules, leave), howToPlay(rules, game));
      if (status === "over" && !picture) return Arena.redraw(container, notice(view.ending, toLobby("New game")));
      if (stage.parentNode !== container) Arena.redraw(container, stage, howToPlay(rules, game));
      stage.dataset.step = step;
      stage.dataset.state = status === "over" ? "over" : owesMove(view) ? "yours" : "theirs";
      title.textContent = headline(view);
      const you = [`${League.titleOf(rules, game)} · you are `, Arena.seatMark(seat), ` ${names[seat]}`];
      const played = view.move && `You played ${view.move.slice(0, 80)}${view.move.length > 80 ? "…" : ""}`;
      Arena.redraw(facts, view.result ? finalScores(view) : played || you);
      moveBox.update(view);
      if (status === "over") Arena.redraw(actions, endButtons(view));
      else if (!leaveButton.parentNode) actions.append(leaveButton);
      // Cards that are picked and not yet laid must stay picked when news of the others comes.
      const position = JSON.stringify([step, owesMove(view), view.glimpseOnly, Boolean(view.result)]);
      if (!picture || position === drawn) return;
      drawn = position;
      const hadFocus = board.contains(document.activeElement);
      const [play, draft] = [(move) => send({ step, move }), view.example === null ? null : moveBox.draft];
      Arena.showBoard(board, game, { picture, names, viewer: seat, legal, play, draft, status: boardStatus(view) });
      keepFocus(hadFocus);
      Arena.redraw(moves, moveList(view));
      moves.scrollTop = moves.scrollHeight;
    }

    /** While the others move the board has no buttons, so it holds the keyboard's focus itself. */
    function keepFocus(hadFocus) {
      board.tabIndex = -1;
      if (!hadFocus || (board.contains(document.activeElement) && document.activeElement !== board)) return;
      (board.querySelector('.target[tabindex="0"]') ?? board).focus({ preventScroll: true });
    }

    const enqueue = League.paced(show, signal);
    const send = connect(id, saved.ticket, signal, {
      onview(view) {
        errorLine.textContent = "";
        if ((over = view.status === "over")) League.tickets.set(id, { ...saved, over });
        enqueue(view);
      },
      ondisconnect: () => over || (errorLine.textContent = "The connection is lost. Trying again…"),
      onend(code) {
        if (over) return;
        const here = el("button.primary", { onclick: () => location.reload() }, "Play here");
        Arena.redraw(container, code === NO_SEAT ? gone() : notice("This game is open in another tab", here));
      },
    });
    Arena.redraw(container, notice("", League.spinner("Connecting")));
  }

  function invitation(live, rules, join) {
    if (live.status !== "waiting") {
      return notice(live.status === "over" ? "This game is over" : "This game is full", toLobby("New game"));
    }
    const verb = live.names.length > 1 ? "invite" : "invites";
    const form = League.form(
      join,
      el("button.primary", "Join the game"),
      League.field("Your name", League.nameInput()),
    );
    const words = `${list.format(live.names)} ${verb} you to ${League.titleOf(rules, live.game)}`;
    return [notice(words, form), howToPlay(rules, live.game)];
  }

  Arena.pages.set("table", {
    under: "play",
    compact: true,
    title: () => "Play",
    async draw({ words: [id], signal }) {
      if (!/^\w+$/.test(id ?? "")) return gone();
      const [container, rules] = [el(".stack"), await League.rules()];
      const takeSeat = () => showGame(container, id, League.tickets.get(id), rules, signal);
      if (League.tickets.get(id)) {
        takeSeat();
        return container;
      }
      const live = await League.json("GET", `tables/${id}`).catch(League.nullIfMissing);
      async function join() {
        const { ticket } = await League.json("POST", `tables/${id}`, { json: { name: League.ownName() } });
        League.tickets.set(id, { ticket, game: live.game });
        takeSeat();
      }
      Arena.redraw(container, live ? invitation(live, rules, join) : gone());
      return container;
    },
  });
}
