// A bot's debug output under a replay, for its owner and the organiser.
{
  const { el } = Arena;
  const STALE_KEY = "This browser’s key for it is no longer right. Ask the organiser for the new one.";

  async function output(bot, game, again) {
    try {
      const { chatter, fault } = await League.json("GET", "bots/chatter", League.forBot(bot, { game }));
      return [
        fault && el("pre.output.failed", fault),
        chatter ? el("pre.output", chatter) : el("p", "It wrote nothing but its answers."),
      ];
    } catch (error) {
      if (error.status === 403 && League.keys.get(bot)) return el("p", STALE_KEY);
      if (error.status < 500) return el("p", error.message);
      return el(".result", el("p", error.message), el("button", { onclick: again }, "Try again"));
    }
  }

  /** For each bot in a stored game whose key or token this browser has: its debug output, or why there is none. */
  League.debugOutput = ({ id, players }) =>
    [...new Set(players.map(({ bot }) => bot))]
      .filter((bot) => Object.values(League.credentials(bot)).some(Boolean))
      .map((bot) => {
        const content = el("");
        async function load() {
          Arena.redraw(content, League.spinner("Loading"));
          Arena.redraw(content, await output(bot, id, load));
        }
        load();
        return Arena.section(`Debug output of ${bot}`, "Only its owner and the organiser see this.", content);
      });
}
