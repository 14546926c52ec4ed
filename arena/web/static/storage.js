// What this browser remembers for one league: keys, tokens and choices.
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

  function forgetInThisTab() {
    League.organiser.token = League.entrant.token = League.entrant.name = "";
    location.reload();
  }

  /** Forget every key and token that would let the next person at this computer act for a bot, in every tab. */
  League.forgetSecrets = () => {
    for (const name of ["keys", "token", "bot"]) League.save(name, null);
    League.save("forgotten", Date.now());
    forgetInThisTab();
  };
  addEventListener("storage", ({ key }) => key === storageKey("forgotten") && forgetInThisTab());
}
