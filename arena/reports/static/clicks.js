// Lets a person make moves on a drawn scene. A click is a move and the points that are clicked, in order, to make it.
{
  const { el, svg } = Arena;
  const { CELL, at } = Arena.drawScene;
  const MAX_DOTS = 30;
  const LABEL_RADIUS = 0.3;
  /** A finger often misses a smaller cell than this, so its tap must be repeated. */
  const MIN_TOUCH_PX = 24;
  const position = (point) => point.split(",").map(Number);
  const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
  const least = (items, cost) => items.reduce((best, item) => (cost(item) < cost(best) ? item : best), items[0]);
  const distinct = (clicks) => [...new Map(clicks.map((click) => [click.move, click])).values()];
  /** The point that last had the keyboard's focus. The next turn begins near it. */
  let cursor = [0, 0];

  function unpack([move, label, ...numbers]) {
    const path = numbers.flatMap((x, index) => (index % 2 ? [] : `${x},${numbers[index + 1]}`));
    return { move, label: label || move, path };
  }

  function square(selector, point, attributes = {}) {
    const [x, y] = position(point).map((value) => at(value) - CELL / 2);
    return svg(`rect.${selector}`, { x, y, width: CELL, height: CELL, ...attributes });
  }

  function dot(selector, point, r) {
    const [cx, cy] = position(point).map(at);
    return svg(`circle.${selector}`, { cx, cy, r });
  }

  /** Marks a part that is in the free-form move so far. */
  function route({ path }) {
    const points = path.map(position);
    if (points.length > 1) {
      const ends = [shortOf(points[0], points[1]), shortOf(points.at(-1), points.at(-2))];
      [points[0], points[points.length - 1]] = ends;
    }
    const line = svg("polyline", { points: points.flat().map(at).join(" ") });
    return path.length > 0 && svg("g.route", line, dot("end", points.at(-1).join(), 14));
  }

  /** A little way from `point` towards `other`, so that a mark leaves the label at `point` clear. */
  function shortOf(point, other) {
    const share = Math.min(LABEL_RADIUS / distance(point, other), 0.4);
    return point.map((value, axis) => value + (other[axis] - value) * share);
  }

  /** The point that an arrow key leads to: the nearest that way, and rather one that is in line. */
  function pointTowards(points, from, [down, right]) {
    const offset = (point) => position(point).map((value, axis) => value - from[axis]);
    const along = (point) => offset(point)[0] * right + offset(point)[1] * down;
    const aside = (point) => Math.abs(offset(point)[0] * down + offset(point)[1] * right);
    const ahead = points.filter((point) => along(point) > 0);
    const inLine = ahead.filter((point) => aside(point) === 0);
    return least(ahead, (point) => along(point) + (inLine.length && along(point) >= 1 ? 1000 : 0.01) * aside(point));
  }

  /**
   * Add the clicks of `picture` to its `drawing`, and return the buttons that go under it.
   * With `legal` moves, `choose` gets one of them. With a `draft`, it gets any click's part of a free-form move.
   */
  Arena.addClicks = (drawing, { scene, clicks: packed = [] }, { legal, draft, choose }) => {
    const allowed = new Set(legal);
    const isInside = (point) =>
      position(point).every((value, axis) => value >= -0.5 && value <= scene.size[axis] - 0.5);
    const clicks = packed.map(unpack).filter(({ move, path }) => (draft || allowed.has(move)) && path.every(isInside));
    const covered = new Set(clicks.map(({ move }) => move));
    const others = legal.filter((move) => !covered.has(move));
    const [layer, routes, buttons] = [svg("g.clicks", { onkeydown }), svg("g"), el(".click-buttons")];
    let picked = [];
    let tapped = null;
    let targets = new Map();

    const following = (path) => clicks.filter((click) => path.every((point, index) => click.path[index] === point));

    function finish(move) {
      [picked, tapped] = [[], null];
      show();
      choose(move);
    }

    function pick(point, isImprecise) {
      cursor = position(point);
      const goesOn = following([...picked, point]).length > 0;
      const path = goesOn ? [...picked, point] : picked.includes(point) ? [] : [point];
      const open = following(path);
      const isWhole = path.length > 0 && distinct(open).length === 1 && open[0].path.length === path.length;
      if (isWhole && (draft || !isImprecise || tapped === point)) return finish(open[0].move);
      [picked, tapped] = isWhole ? [path.slice(0, -1), point] : [path, null];
      show();
      if (!isWhole && path.length && open.every((click) => click.path.length === path.length)) {
        buttons.querySelector("button").focus({ preventScroll: true });
      }
    }

    function focus(point) {
      for (const [other, node] of targets) node.setAttribute("tabindex", other === point ? 0 : -1);
      cursor = position(point);
      targets.get(point).focus();
    }

    function onkeydown(event) {
      const [point, arrow] = [event.target.dataset.key, Arena.ARROWS[event.key]];
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (arrow) focus(pointTowards([...targets.keys()], position(point), arrow) ?? point);
      else if (event.key === "Enter" || event.key === " ") pick(point, false);
      else if (event.key === "Escape") cancel();
      else return;
      event.preventDefault();
    }

    function cancel() {
      const hadFocus = buttons.contains(document.activeElement);
      [picked, tapped] = [[], null];
      show();
      if (hadFocus) layer.querySelector('[tabindex="0"]')?.focus();
    }

    function target(point, moves) {
      const [x, y] = position(point);
      const name = scene.columns[x] && scene.rows[y] ? `${scene.columns[x]} ${scene.rows[y]}` : point;
      const label = moves.length === 1 ? `${name}: ${moves[0].label}` : name;
      const onclick = ({ pointerType, target }) =>
        pick(point, pointerType === "touch" && target.getBoundingClientRect().width < MIN_TOUCH_PX);
      const attributes = { role: "button", "aria-label": label, "aria-pressed": String(picked.includes(point)) };
      return square("target", point, { ...attributes, onclick, tabindex: -1, "data-key": point });
    }

    function show() {
      const open = following(picked);
      const next = Map.groupBy(
        open.filter(({ path }) => path.length > picked.length),
        ({ path }) => path[picked.length],
      );
      const starts = clicks.flatMap(({ path }) => path.slice(0, 1));
      const points = [...new Set([...starts, ...picked, ...next.keys()])];
      const ends = (point) => distinct((next.get(point) ?? []).filter(({ path }) => path.length === picked.length + 1));
      targets = new Map(points.map((point) => [point, target(point, ends(point))]));
      const nearest = targets.get(least(points, (point) => distance(position(point), cursor)));
      const hadFocus = layer.contains(document.activeElement);
      nearest?.setAttribute("tabindex", 0);

      // A move that several points make, such as a column's, has its dot on the first.
      const single = distinct(open.filter(({ path }) => path.length === 1).reverse()).map(({ path }) => path[0]);
      const dots = picked.length ? [...next.keys()] : single.length <= MAX_DOTS ? single : [];
      Arena.redraw(
        layer,
        draft &&
          !picked.length &&
          [...next.keys()].filter((point) => !ends(point).length).map((point) => square("start", point)),
        [...picked, ...(tapped ? [tapped] : [])].map((point) => square("picked", point)),
        dots.map((point) => dot("offer", point, 13)),
        [...targets.values()],
      );
      if (hadFocus) nearest?.focus({ preventScroll: true });

      const whole = distinct(open.filter(({ path }) => path.length === picked.length));
      const button = ({ move, label }) => el("button", { onclick: () => finish(move), "data-key": move }, label);
      const prompt = tapped
        ? "Tap it again to play there."
        : picked.length
          ? "Now choose where."
          : "Choose on the board.";
      Arena.redraw(
        buttons,
        next.size > 0 && el("p.prompt", prompt),
        whole.length > 0 &&
          el(".choices", whole.map(button), picked.length > 0 && el("button", { onclick: cancel }, "Cancel")),
        others.length > 0 && !picked.length && Arena.moveChoice(others, choose),
      );
    }

    draft?.watch((text) => {
      const words = ` ${text} `;
      routes.replaceChildren(
        ...distinct(clicks)
          .filter(({ move }) => words.includes(` ${move} `))
          .map(route)
          .filter(Boolean),
      );
    });
    buttons.addEventListener("keydown", ({ key }) => key === "Escape" && cancel());
    drawing.setAttribute("role", "group");
    drawing.append(routes, layer);
    show();
    return buttons;
  };
}
