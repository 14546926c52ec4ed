// Sends a bot, and shows how that goes. It outlasts the page that began it, so the verdict is there on return.
{
  const { el, href } = Arena;
  const VERDICT_MS = 3_600_000;
  const STOPPED = "You stopped waiting. The league may still have taken the bot, and it is safe to send it again.";
  let controller = null;

  const newKey = () =>
    Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

  /** The last upload: `pending`, and then its `receipt` or the `failure`'s words. The page in view sets `onchange`. */
  const upload = (League.upload = { state: {}, onchange() {} });

  upload.set = (state) => {
    upload.state = state;
    upload.onchange();
  };

  /** Run `send(options)`, which posts a bot with those options of a request and returns the receipt. */
  upload.start = async (send) => {
    const [{ signal }, begun] = [(controller = new AbortController()), { pending: true }];
    upload.set(begun);
    const outcome = await send({ ms: VERDICT_MS, signal }).then(
      (receipt) => ({ receipt }),
      (error) => ({ failure: signal.aborted ? STOPPED : error.message }),
    );
    if (upload.state === begun) upload.set(outcome);
  };

  /** Show nothing more of the last upload, since its sender has left. */
  upload.forget = () => Object.assign(upload, { state: {}, onchange() {} });

  /** Post under a name. A new name's key is saved first, so that the name stays ours if the answer never comes. */
  upload.withKey = async (bot, filename, request) => {
    const known = League.keys.get(bot);
    const key = known ?? newKey();
    League.keys.set(bot, key);
    const query = { name: bot, filename, keep_key: true };
    const receipt = await League.json("POST", "bots", { ...request, query, key }).catch((error) => {
      if (error.status < 500) League.keys.set(bot, known);
      throw error;
    });
    League.keys.set(bot, known);
    if (receipt.key) League.keys.set(receipt.bot, receipt.key);
    return receipt;
  };

  // Closing the tab would end the upload, and in most leagues its check.
  addEventListener("beforeunload", (event) => upload.state.pending && event.preventDefault());

  upload.progress = (words) => {
    const stop = el("button", { type: "button", onclick: () => controller.abort() }, "Stop waiting");
    return el(".result", League.spinner(words), stop);
  };

  /** The verdict in a receipt. `earlier` is the state of the bot's earlier version, if it has one. */
  function verdictPanel({ bot, accepted, replaced, verdict, key }, earlier) {
    const kept = "Only this key can send a new version. This browser remembers it; keep a copy for anywhere else.";
    const remains = `The earlier version ${earlier === "playing" ? "plays on" : `is still ${earlier}`}.`;
    const [title, note] = accepted
      ? [`${bot} is in the league`, replaced ? "It has replaced the earlier version." : "It has passed the check."]
      : [`${earlier ? `This version of ${bot}` : bot} was not entered`, earlier ? remains : "Nothing has changed."];
    return el(
      "section.panel.receipt",
      { "data-accepted": accepted },
      el(
        "header.result",
        el("", el("h2.title", title), el("p.note", note)),
        accepted && el("a.button.primary", { href: href("bot", bot) }, "See how it does"),
      ),
      el("pre.output", verdict),
      key && el(".new-key", el("b", "Its key"), League.copyable("Its key", key), el("p.note", kept)),
    );
  }

  /** The place for a verdict. Its `show(receipt, status)` leaves out one that the bot's `status` has made untrue. */
  League.verdictPart = () => {
    const part = League.part(".stack", (receipt, earlier) => receipt && verdictPanel(receipt, earlier));
    const { show } = part;
    part.setAttribute("aria-live", "polite");
    part.show = (receipt, status) => {
      const isOutdated = receipt?.accepted && status && status.state !== "playing";
      show(!isOutdated && receipt, receipt?.accepted ? null : status?.state);
    };
    return part;
  };

  /** The field for a bot's file. Its `read()` gives the name and the bytes of the file that is chosen. */
  League.fileField = ({ kinds, limits }) => {
    const limit = League.megabytes(limits.upload);
    // A file chooser looks only at what follows the last dot.
    const accept = kinds.map((kind) => kind.slice(kind.lastIndexOf("."))).join(",");
    const input = el("input", { type: "file", required: true, accept });
    const note = `One source file, or a folder packed as zip, jar, tar or tar.gz. Up to ${limit}.`;
    const field = League.field("File", input, note);
    // A browser will not read a file again once it has been edited.
    field.clear = () => (input.value = "");
    field.read = async () => {
      const [chosen] = input.files;
      if (chosen.size > limits.upload) throw new Error(`An upload may have at most ${limit}.`);
      const file = await chosen.arrayBuffer().catch(() => {
        field.clear();
        throw new Error("The file has changed since it was chosen. Choose it again.");
      });
      return { filename: chosen.name, file };
    };
    return field;
  };
}
