// The page on which an entrant sends a bot, and reads the verdict of its check.
{
  const { el, href } = Arena;
  const { upload } = League;
  const POLL_MS = 5000;

  /** The command that submits a bot. It wraps only between its parts, unless one is wider than the page. */
  function command({ roster }) {
    const parts = [League.homeUrl(), "--token TOKEN", ...(roster ? [] : ["--name NAME"])];
    return el("pre.output.command", "arena submit bot.py", parts.map((part) => [" ", el("span", part)]));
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
        starters.length > 0 && step("Download a starter", el("p.note", "It already plays."), el(".actions", starters)),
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
        step("Send it with this form, or from a terminal", command(info)),
      ),
    );
  }

  const load = () => Promise.all([League.json("GET", "league.json"), League.loadOwnBots()]);
  const isLate = ({ open, closes }) => open && closes?.seconds_left < 0;

  /** The page of a league with one token for all. `first` is what `load` gave. */
  function openPage(first) {
    let [info, statuses] = first;
    const update = League.updater(load, (loaded) => {
      [info, statuses] = loaded;
      show();
    });
    const [verdict, form, own] = [League.verdictPart(), League.submitForm(info), League.ownBots(update)];
    const closed = League.part("", (words, late) => {
      return words && el("p.error-line", words, late && " Only a bot with an extension is taken.");
    });

    function show() {
      const { pending, receipt, failure } = upload.state;
      const mayChange = (status) =>
        !info.closed || League.organiser.token || (isLate(info) && (!status || status.extension?.seconds_left > 0));
      closed.show(info.closed, isLate(info));
      form.hidden = !(mayChange() || pending || failure);
      form.show();
      verdict.show(receipt, statuses.find(({ bot, stale }) => bot === receipt?.bot && !stale));
      own.show(statuses.map((status) => ({ ...status, fixed: !mayChange(status) })));
    }

    const note = "It is checked first, and starts to play as soon as it passes.";
    const panel = Arena.section("Submit a bot", note, closed, form);
    const page = League.formsPage(verdict, el(".halves", panel, firstSteps(info)), own);
    upload.onchange = () => {
      const { receipt } = upload.state;
      // Until the list is read again, it may say that a bot which has just returned is withdrawn.
      const entered = receipt?.accepted && statuses.find(({ bot }) => bot === receipt.bot);
      if (entered) entered.state = "playing";
      show();
      if (!receipt) return;
      verdict.scrollIntoView({ block: "nearest" });
      update().catch(() => {});
    };
    show();
    League.poll(page, POLL_MS, update);
    return page;
  }

  Arena.pages.set("submit", {
    tab: () => "Submit",
    async draw({ signal }) {
      const loaded = await load();
      const [info] = loaded;
      if (signal.aborted) return null;
      if (!info.roster || League.organiser.token) return openPage(loaded);
      const verdict = League.verdictPart();
      return League.formsPage(verdict, el(".halves", await League.entrantPanel(info, verdict), firstSteps(info)));
    },
  });
}
