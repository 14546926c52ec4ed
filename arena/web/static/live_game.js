// The page of a live game: the invitation, the wait for players, the game, and leaving it.
{
  const { el, href } = Arena;
  const { list, howToPlay } = League.liveWords;
  const LOST = "The connection is lost. Trying again…";
  const toLobby = () => el("a.button", { href: href("play") }, "New game");
  const notice = (title, ...content) => el("section.panel.centred", el("h2.title", title), content);
  const gone = () =>
    notice("This game is gone", el("p.note", "It ended long ago, or the league was restarted."), toLobby());

  function waitingRoom({ against, size, names, game }, isRematch, rules, ...more) {
    const [missing, friends] = [size - names.length, size > 2 ? "your friends" : "your friend"];
    const invitation = isRematch
      ? `You have asked for a rematch. If ${friends} closed the last game, send this link.`
      : `Send this link to ${friends}. The game starts when all are here.`;
    return notice(
      League.titleOf(rules, game),
      against === "friend"
        ? [el("p", invitation), League.copyable("The link to this game", location.href)]
        : el("p", "Stay on this page. The game starts as soon as somebody else asks for the same."),
      League.spinner(missing ? `Waiting for ${Arena.counted(missing, "more player")}` : "Checking that all are here"),
      names.length > 1 && missing > 0 && el("p.note", `Here so far: ${list.format(names)}`),
      more,
    );
  }

  function showGame(container, id, rules, signal) {
    const saved = League.tickets.get(id);
    const [lostLine, errorLine] = [League.errorLine(), League.errorLine()];
    const alerts = el(".alerts", lostLine, errorLine);
    const leaving = new AbortController();
    const stage = League.liveStage(rules, { send: (move) => send(move), buttons });
    let latest = null;

    const button = (selector, label, act) => League.button(selector, label, act, errorLine);
    const again = () => League.openGame(saved.request, signal);
    const isInQueue = () => saved.request?.against === "anyone" && !League.tickets.get(id)?.begun;
    const showNotice = (title, ...buttons) =>
      Arena.redraw(container, notice(title, errorLine, el(".actions", buttons)));

    async function leave() {
      leaving.abort();
      const words = el("p.note", League.spinner("Leaving"));
      Arena.redraw(container, notice("You have left this game", words, toLobby()));
      await League.leaveSeat(id, () => (words.textContent = "The others will be told when the connection is back."));
      if (!signal.aborted) location.hash = href("play");
    }

    function buttons({ status, against, result, left, names }) {
      if (status !== "over") return League.confirmButton("Leave", "Really leave?", leave);
      const canRematch = against !== "bot" && left.length < names.length - 1;
      return [
        canRematch && button("button.primary", "Rematch", () => League.openRematch(id, saved, signal)),
        against === "bot" && button("button.primary", "Play again", again),
        against === "anyone" && saved.request && button("button", "New opponent", again),
        result && el("a.button", { href: href("game", id) }, "Replay"),
        toLobby(),
      ];
    }

    function showNeverBegun({ against, ending, left, seat }) {
      const askAgain = saved.request && button("button.primary", "Try again", again);
      showNotice(left.includes(seat) ? "You were away, and lost your place" : ending, askAgain, toLobby());
      if (against === "anyone" && askAgain && left.length > 0 && !left.includes(seat) && !saved.over) askAgain.click();
    }

    function show(view) {
      const { status, game, picture } = view;
      if (status === "waiting") {
        const cancel = el("button", { onclick: leave, "data-key": "cancel" }, "Cancel");
        const room = waitingRoom(view, saved.isRematch, rules, alerts, cancel);
        return Arena.redraw(container, room, howToPlay(rules, game, true));
      }
      if (status === "over" && !picture) return showNeverBegun(view);
      if (stage.panel.parentNode !== container) {
        stage.header.append(alerts);
        Arena.redraw(container, stage.panel, howToPlay(rules, game));
      }
      stage.show(view);
    }

    const playing = AbortSignal.any([signal, leaving.signal]);
    const enqueue = League.paced(show, playing);
    const send = League.seatSocket(id, saved.ticket, playing, {
      onview(view) {
        if (view.status !== latest?.status) {
          League.markSeat(id, { begun: view.status !== "waiting", over: view.status === "over" });
        }
        latest = view;
        lostLine.textContent = "";
        enqueue(view);
      },
      onlost: () => latest?.status === "over" || (lostLine.textContent = LOST),
      onend(isElsewhere) {
        if (latest?.status === "over") return;
        leaving.abort();
        const here = el("button.primary", { onclick: () => location.reload() }, "Play here");
        if (isElsewhere) showNotice("This game is open in another tab", here);
        else if (latest?.status !== "waiting") Arena.redraw(container, gone());
        else
          showNotice("You lost your place", saved.request && button("button.primary", "Try again", again), toLobby());
      },
    });
    // Nobody may be paired with a person who has gone to another page.
    signal.addEventListener("abort", () => isInQueue() && !leaving.signal.aborted && League.leaveSeat(id));
    Arena.redraw(container, notice("", League.spinner("Connecting"), alerts));
  }

  function invitation(live, rules, join) {
    if (live.status !== "waiting") {
      return notice(live.status === "over" ? "This game is over" : "This game is full", toLobby());
    }
    const verb = live.names.length > 1 ? "invite" : "invites";
    const form = League.form(
      join,
      el("button.primary", "Join the game"),
      League.field("Your name", League.nameInput()),
    );
    const words = `${list.format(live.names)} ${verb} you to ${League.titleOf(rules, live.game)}`;
    return [notice(words, form), howToPlay(rules, live.game, true)];
  }

  Arena.pages.set("table", {
    under: "play",
    compact: true,
    title: () => "Play",
    async draw({ words: [id], signal }) {
      if (!/^\w+$/.test(id ?? "")) return gone();
      League.ignoreDoubleClicks(signal);
      const [container, rules] = [el(".stack"), await League.rules()];
      if (League.tickets.get(id)?.left) return notice("You have left this game", toLobby());
      if (League.tickets.get(id)) {
        showGame(container, id, rules, signal);
        return container;
      }
      const live = await League.json("GET", `tables/${id}`).catch(League.nullIfMissing);
      async function join() {
        const { ticket } = await League.json("POST", `tables/${id}`, { json: { name: League.ownName() } });
        League.tickets.set(id, { ticket, game: live.game });
        showGame(container, id, rules, signal);
      }
      Arena.redraw(container, live ? invitation(live, rules, join) : gone());
      return container;
    },
  });
}
