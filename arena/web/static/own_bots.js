// What a bot's owner, or the organiser, can do with it: get its source, withdraw it, read its debug output.
{
  const { el, href } = Arena;
  const dateFormat = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });
  const forBot = (name, more) => ({ query: { name, ...more }, ...League.credentials(name) });

  const download = ({ bot, filename }) => League.download("bots/source", forBot(bot), filename);

  League.dateText = (iso) => dateFormat.format(new Date(iso));

  /** A row for one bot. `more(status, parts)` gives further buttons. A `fixed` bot cannot be withdrawn. */
  League.botRow = (first, more, { fixed = false } = {}) => {
    const row = el("li");
    function draw(status) {
      const { bot, state, submitted, filename, extension } = status;
      const [errorLine, extra] = [League.errorLine(), el(".extra")];
      const setWithdrawn = (withdrawn) =>
        errorLine.showFailure(async () => {
          draw(await League.json("PATCH", "bots", { ...forBot(bot), json: { withdrawn } }));
        });
      const origin = submitted ? `${filename} · ${League.dateText(submitted)}` : "from the tournament file";
      const name = state === "playing" ? Arena.botLink(bot) : el("span.name", bot);
      const tag = el(state === "playing" ? "span.tag.won" : "span.tag.fault", state);
      const buttons = el(
        ".actions",
        submitted && el("button", { onclick: () => errorLine.showFailure(() => download(status)) }, "Source"),
        more(status, { errorLine, extra, setWithdrawn }),
        !fixed &&
          state !== "withdrawn" &&
          League.confirmButton("Withdraw", "Really withdraw?", () => setWithdrawn(true)),
      );
      const note = el("p.note", origin, extension && ` · may be replaced until ${extension.text}`);
      Arena.redraw(row, el("", el(".name-row", name, tag), note), buttons, errorLine, extra);
    }
    draw(first);
    return row;
  };

  function ownRow(status) {
    return League.botRow(status, ({ bot, state }, { extra }) => [
      state === "playing" && el("a.button", { href: href("games", "all", bot) }, "Games"),
      el("button", { onclick: () => Arena.redraw(extra, League.copyable("Its key", League.keys.get(bot))) }, "Key"),
    ]);
  }

  async function rowFor([name, key]) {
    try {
      return ownRow((await League.json("GET", "bots", { query: { name }, key }))[0]);
    } catch (error) {
      const forget = League.confirmButton("Forget", "Really forget its key?", () => {
        League.keys.set(name, null);
        row.remove();
      });
      const row = el("li", el("", el(".name-row", el("span.name", name)), el("p.note", error.message)), forget);
      return row;
    }
  }

  function keyForm(added) {
    const [name, key] = [League.textInput({ required: true }), League.textInput({ required: true })];
    async function send() {
      const secret = key.value.trim();
      const [{ bot }] = await League.json("GET", "bots", { query: { name: name.value.trim() }, key: secret });
      League.keys.set(bot, secret);
      await added();
    }
    const fields = el(".field-line", League.field("Name of the bot", name), League.field("Key", key));
    const form = League.form(send, el("button", "Add it"), fields);
    return el("details", el("summary", "I have the key of a bot that was sent from elsewhere"), form);
  }

  /** The section of this browser's bots. Its `update` draws it again. */
  League.ownBots = async () => {
    const container = el("");
    const note = "This browser remembers their keys. A bot’s debug output is under each of its replays.";
    const section = Arena.section("Your bots", note, container);
    section.update = async () => {
      const rows = await Promise.all([...League.keys.all()].map(rowFor));
      Arena.redraw(container, rows.length > 0 && el("ul.rows", rows), keyForm(section.update));
    };
    await section.update();
    return section;
  };

  /** For each seat of a stored game whose bot this browser may read, that bot's debug output. */
  League.debugOutput = ({ id, players }) =>
    Promise.all(
      players
        .filter(({ bot }) => Object.values(League.credentials(bot)).some(Boolean))
        .map(async ({ bot }) => {
          const output = await League.json("GET", "bots/chatter", forBot(bot, { game: id })).catch(() => null);
          if (!output) return null;
          const { chatter: text, fault } = output;
          return Arena.section(
            `Debug output of ${bot}`,
            "Only its owner and the organiser see this.",
            fault && el("pre.output.failed", fault),
            text ? el("pre.output", text) : el("p", "It wrote nothing but its answers."),
          );
        }),
    );
}
