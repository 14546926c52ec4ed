// What the page of a live game says about a view: whose move it is, who has gone, the result and the rules.
{
  const { el, number } = Arena;
  const list = new Intl.ListFormat("en");
  const MAX_MOVE_SHOWN = 80;

  const owesMove = ({ legal, example }) => legal.length > 0 || example !== null;

  function resultText({ result, names, seat }) {
    const first = names.filter((_, at) => result[at].rank === 1 && !result[at].forfeit);
    if (first.length === 1) return first[0] === names[seat] ? "You win" : `${first[0]} wins`;
    if (!first.length) return "Nobody wins";
    return names.length > 2 ? `${list.format(first)} share first place` : "A draw";
  }

  function headline(view) {
    const { status, seat, names, to_move, result, ending, picture, left } = view;
    if (status === "over") return result ? resultText(view) : ending;
    if (left.includes(seat)) return "You have left this game";
    if (owesMove(view)) return "Your move";
    const others = to_move.filter((at) => at !== seat && !left.includes(at)).map((at) => names[at]);
    if (!others.length) return picture ? "One moment" : "Starting";
    return `Waiting for ${list.format(others)}`;
  }

  /** Who has left, has lost the connection or wants a rematch. */
  function news({ status, seat, names, left, away, rematch }) {
    function say(seats, one, many) {
      const others = seats.filter((at) => at !== seat).map((at) => names[at]);
      return others.length ? `${list.format(others)} ${others.length > 1 ? many : one}.` : [];
    }
    if (status === "over") return [say(rematch, "wants a rematch", "want a rematch")].flat().join(" ");
    const gone = say(left, "has left the game", "have left the game");
    return [gone, say(away, "is not connected", "are not connected")].flat().join(" ");
  }

  function finalScores({ result, names }) {
    const order = names.map((_, seat) => seat).sort((one, other) => result[one].rank - result[other].rank);
    const faults = order.filter((seat) => result[seat].forfeit && result[seat].forfeit.reason !== "left");
    return [
      order.map((seat) => `${names[seat]}: ${number(result[seat].score)}`).join(" · "),
      faults.map((seat) => [` · ${names[seat]} forfeited. `, Arena.prose(result[seat].forfeit.hint)]),
    ];
  }

  /** The line under the headline. */
  function facts(view, rules) {
    const { result, move, game, seat, names } = view;
    if (result) return finalScores(view);
    if (move) return `You played ${move.slice(0, MAX_MOVE_SHOWN)}${move.length > MAX_MOVE_SHOWN ? "…" : ""}`;
    return [`${League.titleOf(rules, game)} · you are `, Arena.seatMark(seat), ` ${names[seat]}`];
  }

  /** What the seat cards and the note under the board say. */
  function boardStatus({ to_move, result, termination, names, ending }) {
    return {
      toMove: to_move,
      results: result,
      ending: result ? Arena.endingText(termination, names, result) : ending,
    };
  }

  function moveList({ log, names }) {
    const named = (line) => Arena.withNames(line, names);
    const item = ({ movers, told }) =>
      el("li", el("span.movers", movers.map(Arena.seatMark)), el("", Arena.sentences(told.map(named))));
    return log.length ? log.map(item) : el("li", el(""), el("p.faint", "The moves will appear here."));
  }

  /** The part of a game's rules that a person needs. The Rules tab has the rest. */
  function howToPlay(rules, game, open = false) {
    const nodes = rules.games[game];
    const forBots = nodes.findIndex(([tag, title]) => tag === "h2" && /^(Rulings|Options|Protocol)/.test(title));
    const text = League.markdown(nodes.slice(nodes[0]?.[0] === "h1" ? 1 : 0, forBots < 0 ? undefined : forBots));
    return text.length > 0 && el("details.panel", { open }, el("summary", "How to play"), el(".prose", text));
  }

  League.liveWords = { list, owesMove, headline, news, facts, boardStatus, moveList, howToPlay };
}
