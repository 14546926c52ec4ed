// The bots whose keys this browser has.
{
  const { el, href } = Arena;
  const STALE = "This key is no longer right. Ask the organiser for the new one, and add it below.";

  /** Their statuses. A bot whose key the league refuses is `stale`, and one that it never took is left out. */
  League.loadOwnBots = async () => {
    const statusOf = ([name, key]) =>
      League.json("GET", "bots", { query: { name }, key }).catch((error) =>
        error.status === 403 ? [{ bot: name, stale: true }] : (League.nullIfMissing(error) ?? []),
      );
    const statuses = (await Promise.all([...League.keys.all()].map(statusOf))).flat();
    return statuses.sort((one, other) => one.bot.localeCompare(other.bot));
  };

  function ownButtons({ bot, state }, { drawer }) {
    const showKey = drawer.toggle("key", () => League.copyable("Its key", League.keys.get(bot)));
    return [
      state === "playing" && el("a.button", { href: href("games", "all", bot) }, "Games"),
      el("button", { onclick: showKey, "data-key": "key" }, "Key"),
    ];
  }

  function staleRow(bot, changed) {
    function forget() {
      League.keys.set(bot, null);
      changed().catch(() => row.remove());
    }
    const words = el("", el(".name-row", el("span.name", bot)), el("p.note", STALE));
    const row = el("li", words, League.confirmButton("Forget", "Really forget its key?", forget));
    return Object.assign(row, { show() {} });
  }

  function keyForm(added) {
    const [name, key] = [League.textInput({ required: true }), League.textInput({ required: true })];
    async function send() {
      const secret = key.value.trim();
      const [{ bot }] = await League.json("GET", "bots", { query: { name: name.value.trim() }, key: secret });
      League.keys.set(bot, secret);
      form.reset();
      await added();
    }
    const fields = el(".field-line", League.field("Name of the bot", name), League.field("Key", key));
    const form = League.form(send, el("button", "Add it"), fields);
    return el("details", el("summary", "I have the key of a bot that was sent from elsewhere"), form);
  }

  /** Their section, with `show(statuses)`. It calls `changed` after a change. */
  League.ownBots = (changed) => {
    const list = League.rowList(
      "ul.rows",
      ({ bot, stale }) => JSON.stringify([bot, Boolean(stale)]),
      ({ bot, stale }) => (stale ? staleRow(bot, changed) : League.botRow(ownButtons, changed)),
    );
    const shared = el(
      ".result.forget",
      el("p.note", "Do others use this computer? Keep a copy of your key, and then:"),
      League.confirmButton("Forget this computer’s keys", "Really forget them?", League.forgetSecrets),
    );
    const note = "This browser remembers their keys. A bot’s debug output is under each of its replays.";
    const section = Arena.section("Your bots", note, list, shared, keyForm(changed));
    section.show = (statuses) => {
      list.show(statuses);
      shared.hidden = !(League.keys.all().size || League.load("token")) || Boolean(League.upload.state.pending);
    };
    return section;
  };
}
