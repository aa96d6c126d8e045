// Two graphs side by side, which zoom and scroll together.

const LEAST_READABLE_SCALE = 0.75;
const ZOOM_STEP = 1.25;

class GraphPair {
  unfolded = new Set();
  #panes;
  #fitButton;
  /** A number, "fit" for the whole graph, or null for as much of it as stays readable. */
  #zoom = null;
  #scale = 1;
  #sidesOf = null;

  /** The ids of the buttons that zoom begin with `prefix`. */
  constructor(panes, prefix) {
    this.#panes = panes;
    // A pane that only followed must not lead in turn: that would stop a smooth scroll.
    const followedTo = new Map();
    const offsetOf = (pane) => `${pane.scrollLeft} ${pane.scrollTop}`;
    for (const [pane, other] of [panes, [...panes].reverse()]) {
      pane.onscroll = () => {
        if (followedTo.get(pane) === offsetOf(pane) || !pane.querySelector("svg")) return;
        followedTo.delete(pane);
        other.scrollTo(pane.scrollLeft, pane.scrollTop);
        followedTo.set(other, offsetOf(other));
      };
    }
    byId(`${prefix}-in`).onclick = () => this.zoom(1);
    byId(`${prefix}-out`).onclick = () => this.zoom(-1);
    this.#fitButton = withProperties(byId(`${prefix}-fit`), { onclick: () => this.fit() });
    addEventListener("resize", () => this.draw());
  }

  /** `sidesOf()` gives two of what `drawGraph` takes, each with the words for `whyEmpty`. */
  show(sidesOf) {
    this.#sidesOf = sidesOf;
    this.draw();
  }

  zoom(direction) {
    this.#zoom = clamp(this.#scale * ZOOM_STEP ** direction, 0.1, 3);
    this.draw();
  }

  fit() {
    this.#zoom = this.#zoom === "fit" ? null : "fit";
    this.draw();
  }

  draw({ keepsScroll } = {}) {
    if (!this.#sidesOf) return;
    this.#fitButton.ariaPressed = this.#zoom === "fit";
    const sides = this.#sidesOf();
    const scale = (this.#scale = Math.min(...sides.map(({ layout }) => this.#scaleFor(layout))));
    this.#panes.forEach((pane, at) => {
      const onToggle = (id) => this.#toggle(id, pane);
      const side = { ...sides[at], scale, onToggle };
      fill(pane, side.boxes.size ? drawGraph(side) : element("p.empty", side.whyEmpty));
    });
    if (!keepsScroll) this.#revealChanges(sides[1]);
  }

  #toggle(id, pane) {
    if (!this.unfolded.delete(id)) this.unfolded.add(id);
    this.draw({ keepsScroll: true });
    pane.querySelector(`[data-id="${id}"]`)?.focus({ preventScroll: true });
  }

  #scaleFor({ width, height }) {
    if (typeof this.#zoom === "number") return this.#zoom;
    const { offsetWidth, offsetHeight } = this.#panes[1];
    const fitting = Math.min((offsetWidth - 4) / width, (offsetHeight - 4) / height);
    return clamp(fitting, this.#zoom === "fit" ? 0.02 : LEAST_READABLE_SCALE, 1.1);
  }

  /** Where not all changes fit, a new object wins. */
  #revealChanges({ layout, boxes }) {
    const all = [...boxes.values()];
    const changed = all.filter((box) => box.rows.some((row) => row.isChanged));
    const [scale, room] = [this.#scale, SIZE.margin];
    for (const box of [...changed, ...all.filter((each) => each.mark)]) {
      const { x, y, width, height } = layout.nodes.get(box.id);
      const row = box.rows.findIndex((each) => each.isChanged);
      const areas = [[y, height], ...(row < 0 ? [] : [[y + rowMiddle(row), 0]])];
      for (const [top, extent] of areas) {
        reveal(this.#panes[1], {
          left: (x - room) * scale,
          top: (top - room) * scale,
          width: (width + 2 * room) * scale,
          height: (extent + 2 * room) * scale,
        });
      }
    }
    this.#panes[0].scrollTo(this.#panes[1].scrollLeft, this.#panes[1].scrollTop);
  }
}
