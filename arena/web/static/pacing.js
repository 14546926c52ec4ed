// Shows a live game's positions one after another, slowly enough to follow. A bot's moves all arrive at once.
{
  const PAUSE_MS = 750;
  // A turned-over tile that is about to be hidden again must be remembered. A game's view says so by `isGlimpse`.
  const GLIMPSE_MS = 1900;

  League.PACES = { Slow: 1.8, Normal: 1, Fast: 0.4, Instant: 0 };
  League.pace = () => (Object.hasOwn(League.PACES, League.load("pace")) ? League.load("pace") : "Normal");

  /** Return a function that queues each view, and calls `show` with it when it is due. */
  League.paced = (show, signal) => {
    const queue = [];
    let shown = null;
    let shownAt = 0;
    let timer = null;

    function msUntil(next) {
      if (!shown?.picture || (next.step === shown.step && !shown.glimpseOnly)) return 0;
      if (!shown.glimpseOnly && next.movers.includes(next.seat) && next.step !== shown.step) return 0;
      const pause =
        shown.glimpseOnly || Arena.boards.get(shown.game)?.isGlimpse?.(shown.picture) ? GLIMPSE_MS : PAUSE_MS;
      return shownAt + pause * League.PACES[League.pace()] - performance.now();
    }

    function advance() {
      clearTimeout(timer);
      while (queue.length && !signal.aborted) {
        const ms = msUntil(queue[0]);
        if (ms > 0) return void (timer = setTimeout(advance, ms));
        if (queue[0].step !== shown?.step || shown.glimpseOnly) shownAt = performance.now();
        show((shown = queue.shift()));
      }
    }

    return (view) => {
      // A game with only a text view draws what is seen for a moment as a picture of its own.
      if (view.glimpse.length && !Arena.boards.has(view.game) && view.step !== (queue.at(-1) ?? shown)?.step) {
        const picture = { text: view.glimpse };
        queue.push({ ...view, status: "playing", picture, legal: [], example: null, result: null, glimpseOnly: true });
      }
      queue.push(view);
      advance();
    };
  };
}
