// The page on which an entrant sends a bot, and reads the verdict of its check.
{
  const { el, href } = Arena;
  const { field, textInput } = League;

  const stem = (file) => file.name.replace(/\.[^.]*$/, "");
  const cleanName = (name) => name.trim().normalize("NFC").replace(/ +/g, " ");
  const newKey = () =>
    Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

  /** Send a bot. A new name's key is saved first, so that the name stays ours if the league takes it and never answers. */
  async function upload(bot, filename, file, token) {
    const known = League.keys.get(bot);
    const key = known ?? newKey();
    League.keys.set(bot, key);
    const query = { name: bot, filename, keep_key: true };
    const receipt = await League.json("POST", "bots", { query, file, token, key }).catch((error) => {
      if (error.status < 500) League.keys.set(bot, known);
      throw error;
    });
    League.keys.set(bot, known);
    if (receipt.key) League.keys.set(receipt.bot, receipt.key);
    return receipt;
  }

  function verdict({ bot, accepted, verdict, key }) {
    const kept = "Only this key can send a new version. This browser remembers it; keep a copy for anywhere else.";
    return el(
      "section.panel.verdict",
      { "data-accepted": accepted },
      el(
        "header.result",
        el(
          "",
          el("h2.title", accepted ? `${bot} is in the league` : `${bot} was not entered`),
          el("p.note", accepted ? "It has started to play." : "Nothing has changed. Any earlier version plays on."),
        ),
        accepted && el("a.button.primary", { href: href("bot", bot) }, "See how it does"),
      ),
      el("pre.output", verdict),
      key && el(".new-key", el("b", "Its key"), League.copyable("Its key", key), el("p.note", kept)),
    );
  }

  League.verdict = verdict;

  League.fileInput = (info) => el("input", { type: "file", required: true, accept: info.kinds.join(",") });

  League.fileField = (file, info) => {
    const extensions = Object.keys(info.starters).join(" ");
    const limit = League.megabytes(info.limits.upload);
    return field("File", file, `One source file${extensions && ` (${extensions})`} or a zip of a folder, up to ${limit}.`);
  };

  /** The file that is chosen in the input `file`, and its bytes. */
  League.readChosen = async (file, info) => {
    const [chosen] = file.files;
    const limit = League.megabytes(info.limits.upload);
    if (chosen.size > info.limits.upload) throw new Error(`An upload may have at most ${limit}.`);
    const data = await chosen.arrayBuffer().catch(() => {
      file.value = "";
      throw new Error("The file has changed since it was chosen. Choose it again.");
    });
    return [chosen, data];
  };

  function form(info, outcome, onSubmitted) {
    const file = League.fileInput(info);
    file.onchange = () => (name.placeholder = file.files.length ? stem(file.files[0]) : "");
    const name = textInput({ maxlength: info.limits.name, value: League.load("bot") });
    const secret = League.load("token");
    const token = textInput({ type: "password", required: !League.organiser.token, value: secret });
    const progress = el("");

    async function send() {
      const [chosen, data] = await League.readChosen(file, info);
      const bot = cleanName(name.value) || cleanName(stem(chosen));
      Arena.redraw(outcome);
      Arena.redraw(progress, League.spinner("Building it, and playing it from every seat"));
      const secret = League.organiser.token || token.value.trim();
      const receipt = await upload(bot, chosen.name, data, secret).finally(() => Arena.redraw(progress));
      League.save("token", token.value.trim());
      League.save("bot", name.value);
      // A browser will not read the file again once it has been edited.
      file.value = "";
      Arena.redraw(outcome, verdict(receipt));
      outcome.scrollIntoView({ block: "nearest" });
      await onSubmitted();
    }

    return League.form(
      send,
      el("button.primary", "Check and submit"),
      League.fileField(file, info),
      field("Name", name, "Left empty, it is the file’s. Use the same name to send a new version."),
      !League.organiser.token && field("Token", token, "The organiser gives it out."),
      progress,
    );
  }

  function firstSteps(info) {
    const starters = Object.entries(info.starters).map(([extension, language]) =>
      el("a.button", { href: `starter${extension}`, download: `bot${extension}` }, Arena.capitalise(language)),
    );
    const step = (title, ...content) => el("li", el("b", title), content);
    return Arena.section(
      "Write a bot",
      null,
      el(
        "ol.steps",
        starters.length > 0 &&
          step("Download a starter", el("p.note", "It already plays, at random."), el(".actions", starters)),
        step(
          starters.length ? "Improve its choice of move" : "Write a program that plays",
          el("p.note", el("a", { href: href("rules") }, "The rules and the protocol"), " explain each line it reads."),
        ),
        info.kit &&
          step(
            "Practise at home",
            el("p.note", "The kit has the rules, starters and a tournament with this league’s limits."),
            el(".actions", el("a.button", { href: "kit.zip", download: "kit.zip" }, "Download the kit")),
          ),
        step(
          "Send it with this form, or from a terminal",
          el("pre.output", `arena submit bot.py ${League.homeUrl()} --token TOKEN`),
        ),
      ),
    );
  }

  Arena.pages.set("submit", {
    tab: () => "Submit",
    async draw() {
      const [info, own] = await Promise.all([League.json("GET", "league.json"), League.ownBots()]);
      const outcome = el(".stack", { "aria-live": "polite" });
      if (info.roster && !League.organiser.token) {
        return [outcome, el(".halves", await League.entrantPanel(info, outcome), firstSteps(info))];
      }
      const isLate = info.open && info.closes?.seconds_left < 0;
      const closed = info.closed && el("p.error-line", info.closed, isLate && " Only a bot with an extension is taken.");
      const fields = (!closed || isLate || League.organiser.token) && form(info, outcome, own.update);
      const note = "It is checked first, and starts to play as soon as it passes.";
      return [outcome, el(".halves", Arena.section("Submit a bot", note, closed, fields), firstSteps(info)), own];
    },
  });
}
