// Parts of a page that follow the server, and leave alone whatever the reader has opened, selected or typed.
{
  const { el } = Arena;
  const withoutCountdown = (key, value) => (key === "seconds_left" ? undefined : value);

  /** An element whose `show(...facts)` fills it with `draw(...facts)`, but only if the facts have changed. */
  League.part = (selector, draw) => {
    const node = el(selector);
    let drawn = null;
    node.show = (...facts) => {
      const text = JSON.stringify(facts, withoutCountdown);
      if (text !== drawn) Arena.redraw(node, draw(...facts));
      drawn = text;
    };
    return node;
  };

  /** A list whose `show(items)` keeps one row for each `idOf(item)`. `makeRow(item)` gives a row with `show`. */
  League.rowList = (selector, idOf, makeRow) => {
    const [list, rows] = [el(selector), new Map()];
    list.show = (items) => {
      const wanted = items.map((item) => {
        const id = idOf(item);
        if (!rows.has(id)) rows.set(id, makeRow(item));
        rows.get(id).show(item);
        return rows.get(id);
      });
      // A row that is moved loses the focus, so those that stay are left in place.
      for (const row of [...list.children]) if (!wanted.includes(row)) row.remove();
      wanted.forEach((row, at) => list.children[at] === row || list.insertBefore(row, list.children[at] ?? null));
    };
    return list;
  };

  /** The room under a row. `open(kind, ...content)` fills it, and `toggle(kind, draw)` gives a button's action. */
  League.drawer = () => {
    const node = el(".extra");
    let shown = null;
    node.open = (kind, ...content) => {
      shown = kind;
      Arena.redraw(node, content);
    };
    node.close = () => node.open(null);
    node.toggle = (kind, draw) => () => (shown === kind ? node.close() : node.open(kind, draw()));
    return node;
  };

  /** A page of forms. A double click there is one click, even if the first puts another button under it. */
  League.formsPage = (...content) => {
    const page = el(".stack", content);
    function ignoreRepeat(event) {
      if (event.detail < 2 || !event.target.closest("button, a, summary")) return;
      event.preventDefault();
      event.stopPropagation();
    }
    page.addEventListener("click", ignoreRepeat, { capture: true });
    return page;
  };
}
