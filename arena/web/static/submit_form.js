// The form that sends a bot under a name. It asks before it replaces one, since a computer may be shared.
{
  const { el } = Arena;
  const { field, textInput, upload } = League;

  const cleanName = (name) => name.trim().normalize("NFC").replace(/ +/g, " ");
  const fold = (name) => name.normalize("NFKC").toUpperCase().toLowerCase();

  /** The status of every bot if `token` is the organiser's, and otherwise null. */
  const everyBot = (token) =>
    League.json("GET", "bots", { token }).catch((error) => (error.status === 401 ? null : Promise.reject(error)));

  function question({ bot, state, filename, submitted }, replace, keep) {
    const facts = `The league has ${filename}, sent on ${League.dateText(submitted)}.`;
    return el(
      ".question",
      { role: "alert" },
      el("p", el("b", `Replace ${bot}?`)),
      el("p", facts, state === "withdrawn" && " It is withdrawn, and a new version would play."),
      el("p.note", "If it is not your bot, keep it and give another name."),
      el(
        ".actions",
        el("button.primary", { type: "button", onclick: replace }, "Replace it"),
        el("button", { type: "button", onclick: keep }, "Keep it"),
      ),
    );
  }

  /** The form. Its `show` draws the state of the last upload. */
  League.submitForm = (info) => {
    const file = League.fileField(info);
    const name = textInput({ required: true, maxlength: info.limits.name, value: League.load("bot") });
    const token = textInput({ type: "password", required: !League.organiser.token, value: League.load("token") });
    const [asking, button] = [el(""), el("button.primary", "Check and submit")];
    const status = League.part("", ({ pending, failure }) => [
      pending && upload.progress("Building it, and playing it from every seat"),
      failure && el("p.error-line", { role: "alert" }, failure),
    ]);

    function ask(content) {
      Arena.redraw(asking, content);
      form.show();
    }

    function start(bot, { filename, file: bytes }, secret) {
      token.value = League.load("token") ?? "";
      League.save("bot", bot);
      ask(null);
      upload.start(async (options) => {
        const receipt = await upload.withKey(bot, filename, { ...options, file: bytes, token: secret });
        file.clear();
        return receipt;
      });
    }

    async function send() {
      if (upload.state.pending) return;
      upload.set({});
      const [typed, chosen] = [cleanName(name.value), await file.read()];
      const secret = League.organiser.token || token.value.trim();
      // The organiser may type their own token at an entrant's computer, which must not remember it.
      const mayBeOrganiser = League.organiser.token || secret !== League.load("token");
      const all = mayBeOrganiser ? await everyBot(secret) : null;
      if (!all && !League.organiser.token) League.save("token", secret);
      const replaceable = all ?? (await League.loadOwnBots());
      const earlier = replaceable.find(({ bot, submitted }) => submitted && fold(bot) === fold(typed));
      if (!earlier) return start(typed, chosen, secret);
      ask(question(earlier, () => start(earlier.bot, chosen, secret), () => ask(null)));
      asking.scrollIntoView({ block: "nearest" });
    }

    const form = League.form(
      send,
      button,
      file,
      field("Name", name, "Everybody sees it. Use the same name to send a new version."),
      !League.organiser.token && field("Token", token, "The organiser gives it out."),
      asking,
      status,
    );
    form.addEventListener("input", () => ask(null));
    form.show = () => {
      const { pending, failure } = upload.state;
      status.show({ pending, failure });
      button.parentNode.hidden = Boolean(pending) || asking.hasChildNodes();
    };
    return form;
  };
}
