// The pane with the pre-state beside the post-state.

class HeapPane {
  graphs = new GraphPair([byId("pre"), byId("post")], "zoom");
  #prefersEntry = true;
  #film = null;
  #at = 0;

  constructor() {
    byId("compare").onclick = () => this.switchPreState();
    byId("enlarge").onclick = () => this.enlarge();
  }

  show(film, at) {
    if (film !== this.#film) this.graphs.unfolded.clear();
    [this.#film, this.#at] = [film, at];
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
    const { entry } = this.#film.moment(this.#at);
    const isPending = entry !== ABSENT;
    byId("compare").disabled = !isPending || !this.#film.hasScene(entry);
    const usesEntry = this.#prefersEntry && !byId("compare").disabled;
    fill(byId("compare"), usesEntry ? "Compare with previous step" : "Compare with \\old");
    if (usesEntry)
      return [entry, `\\old, at step ${numeral(entry + 1)}: ${this.#film.moment(entry).text}`];
    const why = isPending && this.#prefersEntry ? " (the state at entry was not kept)" : "";
    return [this.#at - 1, this.#at ? `previous step, ${numeral(this.#at)}${why}` : ""];
  }

  #sides() {
    const film = this.#film;
    const [preAt, preWords] = this.#preState();
    const moments = [preAt, this.#at];
    const scenes = moments.map((at) => film.scene(at));
    fill(byId("pre-title"), element("b", "Pre-state"), preWords);
    fill(byId("post-title"), element("b", "Post-state"), `after step ${numeral(this.#at + 1)}`);
    const isPartial = scenes.some((scene) => scene?.isPartial);
    fill(byId("heap-note"), isPartial ? "too large: only a part is drawn" : "Δ marks a change");

    const sides = scenes[1] ? boxesOf(...scenes, this.graphs.unfolded) : [new Map(), new Map()];
    dropClutter(sides);
    const layout = layOut(sides);
    return sides.map((boxes, side) => {
      const [scene, at] = [scenes[side], moments[side]];
      const whyEmpty = scene ? "No objects." : whyNoScene(film, at);
      const captionOf = (box) => holdersAndNames(box, scene, film.moment(at).thread);
      return { layout, boxes, captionOf, whyEmpty };
    });
  }
}

/** Who has locked an object, and the running method's names for it. */
function holdersAndNames(box, scene, running) {
  const frame = scene.threads.find((thread) => thread.name === running)?.frames[0];
  const names = (frame?.locals ?? []).filter((local) => local.target === box.id);
  const holders = scene.threads.filter((thread) => thread.locks.includes(box.name));
  return [...holders.map((t) => `locked: ${t.name}`), ...names.map((local) => local.name)].join(
    " · ",
  );
}

function whyNoScene(film, at) {
  if (film.firstWithScene < 0) return "No states were recorded for this trace.";
  if (at < 0) return "Nothing comes before the first step.";
  return `States are kept from step ${numeral(film.firstWithScene + 1)} on.`;
}
