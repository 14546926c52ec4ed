// The panel of a live game that has begun: its status, the board and the list of moves.
{
  const { el } = Arena;
  const { owesMove, headline, news, facts, boardStatus, moveList } = League.liveWords;
  /** A move that is answered sooner than this needs no sign. */
  const SENDING_MS = 300;

  function paceList() {
    const options = Object.keys(League.PACES).map((pace) => el("option", { selected: pace === League.pace() }, pace));
    const paces = el("select", { onchange: () => League.save("pace", paces.value) }, options);
    return el("label.pace.note", "Speed of the others’ moves", paces);
  }

  /** `send` gets each move's message, and `buttons(view)` gives those beside the headline. */
  League.liveStage = (rules, { send, buttons }) => {
    const [title, newsLine] = [el("h2.title", { "aria-live": "polite" }), el("p.news", { role: "status" })];
    const [factsLine, actions] = [el("p.note.facts-line"), el(".actions")];
    const [board, moves] = [el("", { tabindex: -1 }), el("ol.moves.narration", { "aria-label": "Moves" })];
    const moveBox = League.moveBox(play);
    const header = el("header.live-status", title, actions, newsLine);
    const side = el(".side-list", moveBox.form, moves, paceList());
    const panel = el("section.panel.live", header, factsLine, el(".replay", el(".stage-board", board), side));
    let shown = null;
    let drawn = "";
    /** Set from when a move is sent until a view answers it. */
    let sendingTimer = null;

    function play(move) {
      if (sendingTimer !== null || !owesMove(shown)) return;
      sendingTimer = setTimeout(() => {
        panel.dataset.state = "sending";
        title.textContent = "Sending your move…";
      }, SENDING_MS);
      send({ step: shown.step, move });
    }

    function show(view) {
      if (view.step !== shown?.step || !owesMove(view) || view.refusal) {
        clearTimeout(sendingTimer);
        sendingTimer = null;
      }
      const isOver = view.status === "over";
      const hasJustEnded = isOver && shown?.status !== "over";
      if (!shown || hasJustEnded) Arena.redraw(actions, buttons(view));
      shown = view;
      panel.dataset.step = view.step;
      if (sendingTimer === null) {
        panel.dataset.state = isOver ? "over" : owesMove(view) ? "yours" : "theirs";
        title.textContent = headline(view);
      }
      newsLine.textContent = news(view);
      Arena.redraw(factsLine, facts(view, rules));
      moveBox.update(view);
      if (view.picture) showBoard(view);
    }

    function showBoard(view) {
      const { game, step, picture, names, seat, legal } = view;
      // Cards that are picked and not yet laid must stay picked when news of the others comes.
      const position = JSON.stringify([step, owesMove(view), view.glimpseOnly, view.status]);
      if (position === drawn) return;
      drawn = position;
      const focused = board.contains(document.activeElement) && document.activeElement;
      const draft = view.example === null ? null : moveBox.draft;
      Arena.showBoard(board, game, { picture, names, viewer: seat, legal, play, draft, status: boardStatus(view) });
      if (focused) keepFocus(focused.dataset.key);
      Arena.redraw(moves, moveList(view));
      moves.scrollTop = moves.scrollHeight;
    }

    /** If the focused control has gone, focus the board's cursor, or else the board until it has controls again. */
    function keepFocus(key) {
      if (key !== undefined && document.activeElement.dataset.key === key) return;
      const control = board.querySelector('[data-key][tabindex="0"]') ?? board.querySelector("button:enabled");
      (control ?? board).focus({ preventScroll: true });
    }

    return { panel, header, show };
  };
}
