// The Submit page of a league with a roster: an entrant signs in with a personal token, and has one bot.
{
  const { el } = Arena;
  const { upload } = League;
  const POLL_MS = 3000;
  const fetchStatus = (token) => League.json("GET", "entrant", { token });

  /** For `catch`: a token that the league refuses gives null. */
  const nullIfStale = (error) => ([401, 429].includes(error.status) ? null : Promise.reject(error));

  function signIn(enter) {
    const token = League.textInput({ type: "password", required: true });
    async function send() {
      const status = await fetchStatus(token.value.trim());
      League.entrant.token = token.value.trim();
      enter(status);
    }
    const note = "The organiser gives you one of your own. It is forgotten when you sign out or close this tab.";
    const form = League.form(send, el("button.primary", "Sign in"), League.field("Personal token", token, note));
    return Arena.section("Submit a bot", null, form);
  }

  function signedIn(info, status, verdict, signOut) {
    const { token } = League.entrant;
    const update = League.updater(
      () => fetchStatus(token).catch(nullIfStale),
      (newer) => section.isConnected && (newer ? show(newer) : signOut()),
    );
    const [heading, button, file] = [el("h2"), el("button.primary"), League.fileField(info)];
    const row = League.botRow(() => [], update);
    const summary = League.part(".stack", (hasBot, closes, closed) => [
      closes && closes.at !== info.closes?.at && League.deadline(closes, "Your deadline is", "Your deadline was"),
      closed && el("p.error-line", closed),
      hasBot ? el("ul.rows", row) : el("p", "You have no bot yet."),
    ]);
    const progress = League.part("", (pending, checking, failure) => [
      pending && upload.progress("Sending it, and checking it"),
      !pending && checking && League.spinner("It has arrived, and is being checked. You may leave this page."),
      failure && el("p.error-line", { role: "alert" }, failure),
    ]);

    async function send() {
      if (upload.state.pending) return;
      const { filename, file: bytes } = await file.read();
      upload.start(async (options) => {
        const receipt = await League.json("POST", "bots", { ...options, query: { filename }, file: bytes, token });
        file.clear();
        return receipt;
      });
    }
    const form = League.form(send, button, file, progress);

    function show(newer = status) {
      status = newer;
      const [{ name, bot, closes, closed, checking, receipt }, { pending, failure }] = [status, upload.state];
      League.entrant.name = name;
      heading.textContent = `You are ${name}`;
      button.textContent = bot ? "Check and replace my bot" : "Check and submit";
      button.parentNode.hidden = Boolean(pending);
      form.hidden = Boolean(closed) && !(pending || checking || failure);
      summary.show(Boolean(bot), closes, closed);
      if (bot) row.show({ ...bot, fixed: Boolean(closed) });
      progress.show(pending, checking, failure);
      verdict.show(!pending && !checking && !failure && receipt, bot);
    }

    const header = el("header.result", heading, el("button", { onclick: signOut }, "Sign out"));
    const section = el("section.panel.stack", header, summary, form);
    upload.onchange = async () => {
      const { receipt } = upload.state;
      show(receipt && { ...status, checking: false, receipt });
      if (!receipt) return;
      await update().catch(() => {});
      verdict.scrollIntoView({ block: "nearest" });
    };
    show();
    League.poll(section, POLL_MS, update);
    return section;
  }

  /** The panel in which an entrant signs in and submits. `verdict` is the place for their verdict. */
  League.entrantPanel = async (info, verdict) => {
    const container = el(".stack");
    const enter = (status) => Arena.redraw(container, signedIn(info, status, verdict, signOut));
    function signOut() {
      League.entrant.token = League.entrant.name = "";
      upload.forget();
      verdict.show(null);
      Arena.redraw(container, signIn(enter));
    }
    const status = League.entrant.token && (await fetchStatus(League.entrant.token).catch(nullIfStale));
    if (status) enter(status);
    else signOut();
    return container;
  };
}
