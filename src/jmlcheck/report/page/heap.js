// The pane with the pre-state beside the post-state.

class HeapPane {
  graphs = new GraphPair([byId("pre"), byId("post")], "zoom");
  #prefersEntry = true;
  #trace = null;
  #at = 0;

  constructor() {
    byId("compare").onclick = () => this.switchPreState();
    byId("enlarge").onclick = () => this.enlarge();
  }

  show(trace, at) {
    if (trace !== this.#trace) this.graphs.unfolded.clear();
    [this.#trace, this.#at] = [trace, at];
    this.graphs.show(() => this.#sides());
  }

  switchPreState() {
    this.#prefersEntry = !this.#prefersEntry;
    this.graphs.draw();
  }

  enlarge() {
    byId("enlarge").ariaPressed = byId("finding").classList.toggle("enlarged");
    this.graphs.draw();
  }

  /** The moment of the pre-state, and the words for it. */
  #preState() {
    const { entry } = this.#trace.moment(this.#at);
    const isPending = entry !== ABSENT;
    byId("compare").disabled = !isPending || !this.#trace.hasSnapshot(entry);
    const usesEntry = this.#prefersEntry && !byId("compare").disabled;
    fill(byId("compare"), usesEntry ? "Compare with previous step" : "Compare with \\old");
    if (usesEntry)
      return [entry, `\\old, at step ${numeral(entry + 1)}: ${this.#trace.moment(entry).text}`];
    const why = isPending && this.#prefersEntry ? " (the state at entry was not kept)" : "";
    return [this.#at - 1, this.#at ? `previous step, ${numeral(this.#at)}${why}` : ""];
  }

  #sides() {
    const trace = this.#trace;
    const [preAt, preWords] = this.#preState();
    const moments = [preAt, this.#at];
    const snapshots = moments.map((at) => trace.snapshot(at));
    fill(byId("pre-title"), element("b", "Pre-state"), preWords);
    fill(byId("post-title"), element("b", "Post-state"), `after step ${numeral(this.#at + 1)}`);
    const isPartial = snapshots.some((snapshot) => snapshot?.isPartial);
    fill(byId("heap-note"), isPartial ? "too large: only a part is drawn" : "Δ marks a change");

    const sides = snapshots[1] ? boxesOf(...snapshots, this.graphs.unfolded) : [new Map(), new Map()];
    dropClutter(sides);
    const layout = layOut(sides);
    return sides.map((boxes, side) => {
      const [snapshot, at] = [snapshots[side], moments[side]];
      const whyEmpty = snapshot ? "No objects." : whyNoSnapshot(trace, at);
      const captionOf = (box) => holdersAndNames(box, snapshot, trace.moment(at).thread);
      return { layout, boxes, captionOf, whyEmpty };
    });
  }
}

/** Who has locked an object, and the running method's names for it. */
function holdersAndNames(box, snapshot, running) {
  const frame = snapshot.threads.find((thread) => thread.name === running)?.frames[0];
  const names = (frame?.locals ?? []).filter((local) => local.target === box.id);
  const holders = snapshot.threads.filter((thread) => thread.locks.includes(box.name));
  return [...holders.map((t) => `locked: ${t.name}`), ...names.map((local) => local.name)].join(
    " · ",
  );
}

function whyNoSnapshot(trace, at) {
  if (trace.firstWithSnapshot < 0) return "No states were recorded for this trace.";
  if (at < 0) return "Nothing comes before the first step.";
  return `States are kept from step ${numeral(trace.firstWithSnapshot + 1)} on.`;
}
