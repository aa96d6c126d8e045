// The view of a symbolic run: each method's paths, one at a time.

const PATH_HEIGHT = 22;

class Gallery {
  graphs = new GraphPair([byId("before"), byId("after")], "path-zoom");
  #content;
  #onFinding;
  #method = -1;
  #paths = [];
  /** The indices of the paths that the chosen outcome lets through, and the place among them. */
  #shown = [];
  #at = 0;

  constructor(content, onFinding) {
    [this.#content, this.#onFinding] = [content, onFinding];
    const options = content.methods.map(({ name }) => element("option", shortened(name, 90)));
    fill(byId("methods"), options).onchange = (event) => this.choose(event.target.selectedIndex, 0);
    byId("outcomes").onchange = () => this.#filter(this.#shown[this.#at]);
    byId("path-slider").oninput = (event) => this.goTo(event.target.valueAsNumber);
    byId("path-enlarge").onclick = () => this.enlarge();
    byId("path-list").onscroll = () => this.#list();
    addEventListener("resize", () => this.#list());
  }

  get isEmpty() {
    return !this.#content.methods.length;
  }

  choose(method, path) {
    const { methods, tables } = this.#content;
    if (!methods[method]) return;
    byId("methods").selectedIndex = this.#method = method;
    this.#paths = methods[method].paths.map((row) => new Path(row, tables));
    const counts = new Map([["", this.#paths.length]]);
    for (const { group } of this.#paths) counts.set(group, (counts.get(group) ?? 0) + 1);
    const option = ([value, count]) =>
      withProperties(element("option", `${value || "any outcome"} (${numeral(count)})`), { value });
    fill(byId("outcomes"), [...counts].map(option)).selectedIndex = 0;
    this.#filter(path);
  }

  chooseNext(direction) {
    this.choose(this.#method + direction, 0);
  }

  filterByNext() {
    const menu = byId("outcomes");
    menu.selectedIndex = (menu.selectedIndex + 1) % menu.length;
    menu.onchange();
  }

  enlarge() {
    byId("path-enlarge").ariaPressed = byId("paths").classList.toggle("enlarged");
    this.step(0);
  }

  step(count) {
    if (this.#method < 0) this.choose(0, 0);
    else this.goTo(this.#at + count);
  }

  goToAbrupt(direction) {
    for (let at = this.#at + direction; at in this.#shown; at += direction) {
      if (this.#paths[this.#shown[at]].sort !== "returns") return this.goTo(at);
    }
  }

  goTo(wanted) {
    const at = (this.#at = clamp(wanted, 0, this.#shown.length - 1));
    const [index, { branches }] = [this.#shown[at], this.#content.methods[this.#method]];
    const path = this.#paths[index];
    byId("path-slider").value = at;
    fill(byId("path-position"), `Path ${numeral(index + 1)} of ${numeral(this.#paths.length)}`);
    fill(
      byId("objects-note"),
      path.isPartial ? "too many: only a part is drawn" : "Δ marks a change",
    );
    reveal(byId("path-list"), { left: 0, width: 0, top: at * PATH_HEIGHT, height: PATH_HEIGHT });
    this.#list();
    this.#describe(path, index);
    this.graphs.unfolded.clear();
    this.graphs.show(() => path.sides(branches, this.graphs.unfolded));
  }

  /** Stays at that path if it can. */
  #filter(current) {
    const group = byId("outcomes").value;
    this.#shown = [...this.#paths.keys()].filter((at) => !group || this.#paths[at].group === group);
    byId("path-slider").max = this.#shown.length - 1;
    byId("path-extent").style.height = `${this.#shown.length * PATH_HEIGHT}px`;
    this.goTo(this.#shown.indexOf(current));
  }

  /** Only the rows in view exist. */
  #list() {
    const { scrollTop, clientHeight } = byId("path-list");
    const first = Math.floor(scrollTop / PATH_HEIGHT);
    const visible = this.#shown.slice(first, first + Math.ceil(clientHeight / PATH_HEIGHT) + 1);
    const rows = visible.map((index, offset) => {
      const { call, outcome, sort } = this.#paths[index];
      const row = element(
        first + offset === this.#at ? "div.step.current" : "div.step",
        element("span.number", numeral(index + 1)),
        element("code", call),
        element(`code.${sort}`, outcome),
      );
      return withProperties(row, { onclick: () => this.goTo(first + offset) });
    });
    fill(byId("path-rows"), rows).style.top = `${first * PATH_HEIGHT}px`;
  }

  #describe({ call, outcome, sort, answers, steps, isRepeatable }, index) {
    const isHere = ({ path }) => path?.[0] === this.#method && path[1] === index;
    const finding = this.#content.findings.findIndex(isHere);
    const link = withProperties(element("button.link", "Step through this counterexample"), {
      onclick: () => this.#onFinding(finding),
    });
    const listOf = (lines) =>
      element(
        "ol",
        lines.map((line) => element("li", element("code", line))),
      );
    fill(
      byId("path"),
      element("pre.path-call", call),
      element(`pre.outcome.${sort}`, outcome),
      finding >= 0 && element("p", link),
      !isRepeatable && element("p.muted", "The input alone does not decide this path."),
      steps.length && titled("How the input is made", listOf(steps)),
      answers.length && titled("What the stubs answer", listOf(answers)),
    );
  }
}
