// Talks to the league's server. URLs are relative, to suit any proxy.
{
  const ANSWER_MS = 20_000;
  const DOWNLOAD_MS = 120_000;
  const PROXY_HAS_NO_ANSWER = [502, 504];

  const unanswered = () =>
    Object.assign(new Error("The league is not answering. Try again in a moment."), { unanswered: true });

  async function refusal(status, body) {
    const { detail } = await parse(body).catch(() => ({}));
    if (!detail && PROXY_HAS_NO_ANSWER.includes(status)) return unanswered();
    const words = status === 413 ? "That is too large for the league’s proxy." : `The league answered ${status}.`;
    return Object.assign(new Error(detail ?? words), { status });
  }

  const parse = async (body) => JSON.parse(await body.text());

  /**
   * Make a request, and return the whole body of its response. It is given up after `ms`, or when `signal` says so.
   * A failure is an Error with a sentence to show, and either the refusal's `status` or `unanswered`.
   */
  League.request = async (method, path, { query, json, file, token, key, ms = ANSWER_MS, signal } = {}) => {
    if (/[^ -~]/.test(`${token}${key}`)) throw new Error("A token or a key has only plain letters, digits and signs.");
    const headers = {
      ...(json && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(key && { "Arena-Key": key }),
    };
    const url = query ? `${path}?${new URLSearchParams(query)}` : path;
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), ms);
    signal?.addEventListener("abort", () => controller.abort());
    let response, body;
    try {
      const content = json ? JSON.stringify(json) : file;
      response = await fetch(url, { method, headers, body: content, signal: controller.signal });
      body = await response.blob();
    } catch {
      throw unanswered();
    } finally {
      clearTimeout(timer);
    }
    if (response.ok) return body;
    throw await refusal(response.status, body);
  };

  /** Make a request, and return the JSON of its response. A network's own sign-in page is no answer. */
  League.json = async (...request) => parse(await League.request(...request)).catch(() => Promise.reject(unanswered()));

  /** Save the answer to a GET as a file. */
  League.download = async (path, request, filename) => {
    const file = await League.request("GET", path, { ms: DOWNLOAD_MS, ...request });
    const link = Arena.el("a", { href: URL.createObjectURL(file), download: filename });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  };

  /** Wait `ms`, or less if the page comes back into view or the network returns. */
  function pause(ms) {
    const listening = new AbortController();
    return new Promise((resume) => {
      setTimeout(resume, ms);
      for (const event of ["visibilitychange", "online"]) addEventListener(event, resume, { signal: listening.signal });
    }).finally(() => listening.abort());
  }

  /** Call `update` now and then, for as long as `node` is on the page. A failed request is tried again next time. */
  League.poll = async (node, ms, update) => {
    for (await pause(ms); node.isConnected; await pause(ms)) {
      try {
        if (!document.hidden) await update();
      } catch (error) {
        if (!error.unanswered && !error.status) reportError(error);
      }
    }
  };

  /** A function that calls `load` and gives the result to `show`, unless a later call has already shown its own. */
  League.updater = (load, show) => {
    let [begun, shown] = [0, 0];
    return async () => {
      const turn = ++begun;
      const result = await load();
      if (turn < shown) return;
      shown = turn;
      show(result);
    };
  };

  /** For `catch`: something that does not exist is null, and any other failure stays one. */
  League.nullIfMissing = (error) => (error.status === 404 ? null : Promise.reject(error));

  let rules = null;
  League.rules = async () => (rules ??= await League.json("GET", "rules.json"));
}
