// A bot's debug output under a replay, for its owner and the organiser.
{
  const { el } = Arena;
  const STALE_KEY = "This browser’s key for it is no longer right. Ask the organiser for the new one, and add it on the Submit tab.";

  async function output(bot, game) {
    try {
      const { chatter, fault } = await League.json("GET", "bots/chatter", League.forBot(bot, { game }));
      return [
        fault && el("pre.output.failed", fault),
        chatter ? el("pre.output", chatter) : el("p", "It wrote nothing but its answers."),
      ];
    } catch (error) {
      if (error.status === 403 && League.keys.get(bot)) return el("p", STALE_KEY);
      if (error.status < 500) return el("p", error.message);
      const again = async () => failed.replaceWith(...[await output(bot, game)].flat().filter(Boolean));
      const failed = el(".result", el("p", error.message), League.button("button", "Try again", again, League.errorLine()));
      return failed;
    }
  }

  /** For each bot in a stored game whose key or token this browser has: its debug output, or why there is none. */
  League.debugOutput = ({ id, players }) =>
    [...new Set(players.map(({ bot }) => bot))]
      .filter((bot) => Object.values(League.credentials(bot)).some(Boolean))
      .map((bot) => {
        const content = el("", League.spinner("Loading"));
        output(bot, id).then((found) => Arena.redraw(content, found));
        return Arena.section(`Debug output of ${bot}`, "Only its owner and the organiser see this.", content);
      });
}
