// Talks to the league's server, and remembers this browser's secrets. URLs are relative, to suit any proxy.
const League = {};

{
  const unstored = new Map();
  const storageKey = (name) => `arena ${location.pathname} ${name}`;

  /** What this browser remembers under `name`. Where storage is forbidden, it lasts as long as the page. */
  League.load = (name) => {
    try {
      return unstored.get(name) ?? JSON.parse(localStorage.getItem(storageKey(name)));
    } catch {
      return null;
    }
  };

  League.save = (name, value) => {
    try {
      localStorage.setItem(storageKey(name), JSON.stringify(value));
    } catch {
      unstored.set(name, value);
    }
  };

  /** A remembered Map. `set` with no value forgets an entry. */
  League.storedMap = (name, maxSize = Infinity) => {
    const all = () => new Map(League.load(name) ?? []);
    const set = (key, value) => {
      const others = [...all()].filter(([other]) => other !== key);
      League.save(name, (value ? [...others, [key, value]] : others).slice(-maxSize));
    };
    return { all, set, get: (key) => all().get(key) };
  };

  League.keys = League.storedMap("keys");

  /** An object whose `fields` last only as long as the tab, since a school's browser may be a shared one. */
  function forThisTab(fields) {
    const property = (name) => ({
      get() {
        try {
          return unstored.get(name) ?? sessionStorage.getItem(storageKey(name));
        } catch {
          return null;
        }
      },
      set(value) {
        unstored.set(name, value);
        try {
          sessionStorage.setItem(storageKey(name), value);
        } catch {
          // It is then asked for again after a reload.
        }
      },
    });
    const properties = Object.entries(fields).map(([field, name]) => [field, property(name)]);
    return Object.defineProperties({}, Object.fromEntries(properties));
  }

  League.organiser = forThisTab({ token: "organiser" });
  League.entrant = forThisTab({ token: "personal token", name: "entrant" });

  /** The key and the token that this browser has for a bot. */
  League.credentials = (name) => ({
    key: League.keys.get(name),
    token: League.organiser.token || (League.entrant.name === name && League.entrant.token),
  });

  /** Make a request. A refusal is thrown, as an Error with the server's sentence and its `status`. */
  League.request = async (method, path, { query, json, file, token, key } = {}) => {
    if (/[^ -~]/.test(`${token}${key}`)) throw new Error("A token or a key has only plain letters, digits and signs.");
    const headers = {
      ...(json && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(key && { "Arena-Key": key }),
    };
    const url = query ? `${path}?${new URLSearchParams(query)}` : path;
    const response = await fetch(url, { method, headers, body: json ? JSON.stringify(json) : file }).catch(() => {
      throw new Error("The league is not answering. Try again in a moment.");
    });
    if (response.ok) return response;
    const { detail } = await response.json().catch(() => ({}));
    throw Object.assign(new Error(detail ?? `The league answered ${response.status}.`), { status: response.status });
  };

  /** Make a request, and return the JSON of its response. */
  League.json = async (...request) => (await League.request(...request)).json();

  /** Save the answer to a GET as a file. */
  League.download = async (path, request, filename) => {
    const file = await (await League.request("GET", path, request)).blob();
    const link = Arena.el("a", { href: URL.createObjectURL(file), download: filename });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  };

  /** Call `update` now and then, for as long as `node` is on the page. */
  League.poll = (node, ms, update) =>
    setTimeout(async () => {
      if (!node.isConnected) return;
      if (!document.hidden) await update();
      League.poll(node, ms, update);
    }, ms);

  /** For `catch`: something that does not exist is null, and any other failure stays one. */
  League.nullIfMissing = (error) => (error.status === 404 ? null : Promise.reject(error));

  let rules = null;
  League.rules = async () => (rules ??= await League.json("GET", "rules.json"));
}
