// One bot in a list, with what its owner or the organiser can do: get its source, and withdraw it.
{
  const { el } = Arena;
  const dateFormat = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

  League.dateText = (iso) => dateFormat.format(new Date(iso));

  /** The options of a request about one bot, with this browser's secrets for it. */
  League.forBot = (name, more) => ({ query: { name, ...more }, ...League.credentials(name) });

  function facts({ bot, state, submitted, filename, extension }) {
    const origin = submitted ? `${filename} · ${League.dateText(submitted)}` : "from the tournament file";
    const name = state === "playing" ? Arena.botLink(bot) : el("span.name", bot);
    const tag = el(state === "playing" ? "span.tag.won" : "span.tag.fault", state);
    const until = extension && ` · may be replaced until ${extension.text}`;
    return [el(".name-row", name, tag), el("p.note", origin, until)];
  }

  /**
   * A row whose `show(status)` draws a bot. With `fixed` in its status, it cannot be withdrawn.
   * `more(status, parts)` gives further buttons, and `changed` is called after a change.
   */
  League.botRow = (more, changed) => {
    const [errorLine, drawer] = [League.errorLine(), League.drawer()];

    function buttons(status) {
      const { bot, state, submitted, filename, fixed } = status;
      async function setWithdrawn(withdrawn) {
        await League.json("PATCH", "bots", { ...League.forBot(bot), json: { withdrawn } });
        await changed();
      }
      const withdraw = () => errorLine.showFailure(() => setWithdrawn(true));
      const download = () => League.download("bots/source", League.forBot(bot), filename);
      return [
        submitted && League.button("button", "Source", download, errorLine),
        more(status, { errorLine, drawer, setWithdrawn }),
        !fixed && state !== "withdrawn" && League.confirmButton("Withdraw", "Really withdraw?", withdraw),
      ];
    }

    const parts = [League.part("", facts), League.part(".actions", buttons)];
    const row = el("li", parts, errorLine, drawer);
    row.show = (status) => parts.forEach((part) => part.show(status));
    return row;
  };
}
