// The replay of one game: a board, the controls that step through it, and the list of its moves.
{
  const { el, href, number } = Arena;
  const PLAYBACK_SECONDS = 60;

  /** Undo reports/frames.py's `difference`: a list holds a new value or pieces of a list, and an object the changed parts. */
  function applyDifference(old, difference) {
    const piece = (part) => (part.length === 1 ? part : old.slice(part[0], part[0] + part[1]));
    if (Array.isArray(difference)) return difference.length === 1 ? difference[0] : difference[1].flatMap(piece);
    const copy = Array.isArray(old) ? [...old] : { ...old };
    for (const [key, part] of Object.entries(difference)) copy[key] = applyDifference(old[key], part);
    return copy;
  }

  /** One viewer's frames: the picture and the narration of each step. */
  function unpackFrames(differences) {
    let frame = null;
    return differences.map((difference) => (frame = applyDifference(frame, difference)));
  }

  function remarks(replay, step, viewer) {
    const { moves, forfeits = [] } = replay.steps[step];
    const notes = forfeits.map((seat) => {
      const { bot, forfeit } = replay.players[seat];
      return el("p.remark.fault", el("b", `${bot} forfeits: ${forfeit.reason}. `), Arena.prose(forfeit.hint));
    });
    // A seat never heard the others' comments, and they may give its opponents' secrets away.
    for (const [seat, , comment, mistake] of moves) {
      const whose = moves.length > 1 && Arena.seatMark(seat);
      if (comment && (viewer === null || viewer === seat)) {
        const isScore = Arena.isEvaluation(comment);
        notes.push(
          el(
            `p.remark.${isScore ? "score" : "comment"}`,
            whose,
            isScore ? Arena.evaluation(comment) : el("q", comment),
          ),
        );
      }
      if (mistake) {
        const cost = el("b", `Gave away ${mistake.cost}. `);
        notes.push(el("p.remark.mistake", whose, cost, `The best move was ${mistake.best}.`));
      }
    }
    return notes;
  }

  function moveList(replay, frames, viewer, goTo) {
    const names = replay.players.map(({ bot }) => bot);
    return frames.map(([, narration], step) => {
      const moves = replay.steps[step].moves;
      const times = moves.map(([, time]) => el("p", time));
      const named = narration.map((line) => Arena.withNames(line, names));
      const lines = Arena.sentences(named.length || step ? named : ["The start."]);
      const movers = moves.map(([seat]) => Arena.seatMark(seat));
      return el(
        "li",
        { onclick: () => goTo(step) },
        el("span.step", step),
        el("span.movers", movers),
        el(".told", lines, remarks(replay, step, viewer)),
        el(".ms", times),
      );
    });
  }

  /** The steps that have a mistake or a forfeit, as marks along the slider. */
  function marks({ steps }, goTo) {
    return steps.flatMap(({ moves, forfeits }, step) => {
      const kind = forfeits ? "fault" : moves.some(([, , , mistake]) => mistake) && "mistake";
      const label = `${forfeits ? "Forfeit" : "Mistake"} at step ${step}`;
      const style = { "--at": step / Math.max(1, steps.length - 1) };
      return kind ? el(`button.${kind}`, { onclick: () => goTo(step), title: label, "aria-label": label, style }) : [];
    });
  }

  /** How the game ended. A referee program may give no scores. */
  function ending({ termination, players, result }, scored) {
    const names = players.map(({ bot }) => bot);
    if (scored) return { results: players, ending: Arena.endingText(termination, names, players) };
    return { results: players.map(({ forfeit }) => ({ forfeit })), ending: `${result}.` };
  }

  /** What the seat cards say at a step. */
  function status(replay, step, viewer, scored) {
    const { steps, players } = replay;
    const movers = (at) => steps[at]?.moves.map(([seat]) => seat) ?? [];
    const lastComment = (seat) =>
      steps.findLast((_, at) => at <= step && movers(at).includes(seat))?.moves.find(([mover]) => mover === seat)[2];
    const evaluations = players.map((_, seat) => (viewer ?? seat) === seat && lastComment(seat));
    return {
      first: movers(steps.findIndex(({ moves }) => moves.length)),
      toMove: movers(step + 1),
      evaluations: evaluations.map((comment) => Arena.isEvaluation(comment) && comment),
      ...(step === steps.length - 1 && ending(replay, scored)),
    };
  }

  function header(replay, overview) {
    const options = replay.options.map(([name, value]) => `${name} ${value}`);
    const name = (bot) => (overview.places.has(bot) ? Arena.botLink(bot) : el("span.name", bot));
    const players = replay.players.map(({ bot, score }, seat) =>
      el("span.player", Arena.seatMark(seat), name(bot), overview.scored && el("b", number(score))),
    );
    const round = replay.round === null ? [] : [`round ${replay.round}`];
    const facts = [`Game ${replay.id}`, ...round, ...options].join(" · ");
    const why = replay.termination && [el("b", Arena.capitalise(replay.termination)), " · "];
    const title = el("", el("h2.title", replay.result), el("p.note", why, facts));
    return el("header.result", title, el(".seats-list", players));
  }

  function replayViewer(game, replay, { overview, words, signal }) {
    const last = replay.steps.length - 1;
    const names = replay.players.map(({ bot }) => bot);
    const [board, list] = [el(""), el("ol.moves", { "aria-label": "Moves", tabindex: 0 })];
    const counter = el("a.counter", { title: "A link to this move" });
    const caption = el(".caption", { "aria-live": "polite" });
    const verdict = el(".verdict", { "aria-hidden": "true" });
    const slider = el("input", {
      type: "range",
      min: 0,
      max: last,
      "aria-label": "Move",
      oninput: () => stopAt(+slider.value),
    });
    let step = 0;
    let viewer = null;
    let frames = [];
    let timer = null;
    let addressTimer = null;

    function goTo(wanted) {
      list.children[step]?.removeAttribute("aria-current");
      step = Math.max(0, Math.min(last, wanted));
      const shown = { picture: frames[step][0], names, viewer, status: status(replay, step, viewer, overview.scored) };
      Arena.showBoard(board, game, shown);
      const item = list.children[step];
      item.setAttribute("aria-current", "step");
      list.scrollTop = item.offsetTop - list.clientHeight / 2 + item.clientHeight / 2;
      caption.replaceChildren(item.children[2].cloneNode(true));
      verdict.replaceChildren(...[...item.querySelectorAll(".mistake, .fault")].map((one) => one.cloneNode(true)));
      slider.value = step;
      counter.textContent = `${number(step)} / ${number(last)}`;
      counter.href = viewer === null ? href("game", replay.id, step) : href("game", replay.id, step, viewer);
      // Browsers limit how often the address may change.
      clearTimeout(addressTimer);
      addressTimer = setTimeout(() => history.replaceState(history.state, "", counter.href), 150);
    }

    function setViewer(seat, at) {
      viewer = seat;
      const whole = unpackFrames(replay.whole);
      // A seat's frame has its own narration only where it differs from the onlooker's.
      const withNarration = ([picture, narration], index) => [picture, narration ?? whole[index][1]];
      frames = seat === null ? whole : unpackFrames(replay.seats[seat]).map(withNarration);
      Arena.redraw(list, moveList(replay, frames, viewer, stopAt));
      goTo(at);
    }

    function setPlaying(playing) {
      clearInterval(timer);
      const stepMs = Math.max(350, Math.min(last <= 10 ? 2500 : 1100, (PLAYBACK_SECONDS * 1000) / last));
      timer = playing ? setInterval(() => (step + 1 < last ? goTo(step + 1) : stopAt(last)), stepMs) : null;
      toggle.replaceChildren(Arena.icon(playing ? "pause" : "play"));
      toggle.setAttribute("aria-label", playing ? "Pause" : "Play");
      if (playing) goTo(step < last ? step + 1 : 0);
    }

    function stopAt(wanted) {
      setPlaying(false);
      goTo(wanted);
    }

    const actions = {
      Home: () => stopAt(0),
      ArrowLeft: () => stopAt(step - 1),
      " ": () => setPlaying(!timer),
      ArrowRight: () => stopAt(step + 1),
      End: () => stopAt(last),
    };

    function onkeydown(event) {
      const isForControl =
        event.target.matches("select") || (event.key === " " && event.target.matches("button, summary"));
      if (isForControl || event.altKey || event.ctrlKey || event.metaKey || !actions[event.key]) return;
      event.preventDefault();
      actions[event.key]();
    }

    const button = (icon, label, key) =>
      el("button.round", { onclick: actions[key], "aria-label": label }, Arena.icon(icon));
    const toggle = button("play", "Play", " ");
    toggle.classList.add("primary");
    toggle.dataset.once = "";
    const buttons = [button("first", "Start", "Home"), button("back", "Back", "ArrowLeft"), toggle];
    buttons.push(button("next", "Forward", "ArrowRight"), button("last", "End", "End"));

    const linked = /^\d+$/.test(words[2]) && replay.seats[+words[2]] ? +words[2] : null;
    const viewers = el(
      "select",
      { "aria-label": "Seen by", onchange: ({ target }) => setViewer(target.value ? +target.value : null, step) },
      el("option", { value: "" }, "Seen whole"),
      names.map((name, seat) =>
        el("option", { value: seat, selected: seat === linked }, `Seen by ${names.indexOf(name) === names.lastIndexOf(name) ? name : `seat ${seat}`}`),
      ),
    );

    addEventListener("keydown", onkeydown, { signal });
    signal.addEventListener("abort", () => [timer, addressTimer].forEach(clearTimeout));
    setViewer(linked, Math.floor(+words[1]) || 0);
    requestAnimationFrame(() => signal.aborted || goTo(step));
    const marked = marks(replay, stopAt);
    const track = el(".track", slider, marked.length > 0 && el(".marks", marked));
    const controls = el(".controls", el(".buttons", buttons), track, counter, replay.seats.length > 0 && viewers);
    const keys = el("p.note.wide", "← and → step, Space plays, and the address links to the move shown.");
    const side = el(".side-list", list, replay.review && el("p.note", Arena.prose(replay.review)));
    const stage = el(".stage-board", controls, marked.length > 0 && verdict, board, caption, keys);
    return el(".replay", { "data-long-names": overview.hasLongNames }, stage, side);
  }

  Arena.pages.set("game", {
    under: "games",
    compact: true,
    title: ([id]) => `Game ${id}`,
    async draw(context) {
      const { overview, source, words, signal } = context;
      const replay = await source.replay(words[0] ?? "");
      // A viewer made after its page was left would still change the address.
      if (signal.aborted) return [];
      const game = replay?.game ?? overview.game;
      if (replay) return el("section.panel", header(replay, overview), replayViewer(game, replay, context));
      if (source.refreshMs) return Arena.emptyPanel("There is no such game");
      const command = /^\w+$/.test(words[0] ?? "") ? words[0] : "ID";
      const advice = ["Whoever has the results can show any game: ", el("code", `arena replay RESULTS ${command}`)];
      return Arena.emptyPanel("This game's replay is not in the report", advice);
    },
  });
}
