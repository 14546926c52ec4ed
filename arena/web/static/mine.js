// What the holder of a bot's key, or the organiser, can do with it: get its source, withdraw it, read its chatter.
{
  const { el, href } = Arena;
  const when = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });
  const about = (name, more) => ({ query: { name, ...more }, ...League.secretsOf(name) });

  async function download({ bot, filename }) {
    const file = await (await League.request("GET", "bots/source", about(bot))).blob();
    const link = el("a", { href: URL.createObjectURL(file), download: filename });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  /** A row for one bot. `more(entered, tools)` gives further buttons. */
  League.botRow = (first, more) => {
    const row = el("li");
    function draw(entered) {
      const { bot, state, submitted, filename } = entered;
      const [complaint, extra] = [League.complaint(), el(".extra")];
      const setWithdrawn = (withdrawn) =>
        complaint.attempt(async () => draw(await League.ask("PATCH", "bots", { ...about(bot), json: { withdrawn } })));
      const origin = submitted ? `${filename} · ${when.format(new Date(submitted))}` : "from the tournament file";
      const name = state === "playing" ? Arena.botLink(bot) : el("span.name", bot);
      const tag = el(state === "playing" ? "span.tag.won" : "span.tag.fault", state);
      const buttons = el(
        ".actions",
        submitted && el("button", { onclick: () => complaint.attempt(() => download(entered)) }, "Source"),
        more(entered, { complaint, extra, setWithdrawn }),
        state !== "withdrawn" && League.confirmed("Withdraw", "Really withdraw?", () => setWithdrawn(true)),
      );
      Arena.redraw(row, el("", el(".named", name, tag), el("p.note", origin)), buttons, complaint, extra);
    }
    draw(first);
    return row;
  };

  function ownRow(entered) {
    return League.botRow(entered, ({ bot, state }, { extra }) => [
      state === "playing" && el("a.button", { href: href("games", "all", bot) }, "Games"),
      el("button", { onclick: () => Arena.redraw(extra, League.copyable("Its key", League.keys.get(bot))) }, "Key"),
    ]);
  }

  async function rowFor([name, key]) {
    try {
      return ownRow((await League.ask("GET", "bots", { query: { name }, key }))[0]);
    } catch (error) {
      const forget = League.confirmed("Forget", "Really forget its key?", () => {
        League.keys.set(name, null);
        row.remove();
      });
      const row = el("li", el("", el(".named", el("span.name", name)), el("p.note", error.message)), forget);
      return row;
    }
  }

  function keyForm(added) {
    const [name, key] = [League.textInput({ required: true }), League.textInput({ required: true })];
    async function send() {
      const secret = key.value.trim();
      const [{ bot }] = await League.ask("GET", "bots", { query: { name: name.value.trim() }, key: secret });
      League.keys.set(bot, secret);
      await added();
    }
    const fields = el(".field-line", League.field("Name of the bot", name), League.field("Key", key));
    const form = League.form(send, el("button", "Add it"), fields);
    return el("details", el("summary", "I have the key of a bot that was sent from elsewhere"), form);
  }

  /** The section of this browser's bots. Its `update` draws it again. */
  League.ownBots = async () => {
    const holder = el("");
    const note = "This browser remembers their keys. A bot’s chatter is under each of its replays.";
    const section = Arena.section("Your bots", note, holder);
    section.update = async () => {
      const rows = await Promise.all([...League.keys.all()].map(rowFor));
      Arena.redraw(holder, rows.length > 0 && el("ul.rows", rows), keyForm(section.update));
    };
    await section.update();
    return section;
  };

  /** For each seat of a stored game whose bot this browser may read, what else that bot wrote. */
  League.chatter = ({ id, players }) =>
    Promise.all(
      players
        .filter(({ bot }) => League.keys.get(bot) || League.organiser.token)
        .map(async ({ bot }) => {
          const written = await League.ask("GET", "bots/chatter", about(bot, { game: id })).catch(() => null);
          if (!written) return null;
          const { chatter, fault } = written;
          return Arena.section(
            `Chatter of ${bot}`,
            "Only the holder of its key and the organiser see this.",
            fault && el("pre.printout.failed", fault),
            chatter ? el("pre.printout", chatter) : el("p", "It wrote nothing but its answers."),
          );
        }),
    );
}
