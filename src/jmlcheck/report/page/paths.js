// Reads what paths.py packed. A path's objects are unpacked only when they are shown.

class Path {
  #tables;
  #packed;

  constructor(row, tables) {
    const [call, outcome, group, roots, before, changed, answers, steps, ...flags] = row;
    [this.call, this.outcome, this.group] = [call, outcome, group].map((at) => tables.texts[at]);
    /** "returns", "throws" or "violation". */
    this.sort = this.group.split(" ")[0];
    this.answers = answers.map((at) => tables.texts[at]);
    this.steps = steps.map((at) => tables.texts[at]);
    [this.isRepeatable, this.isPartial] = flags.map((flag) => flag === 1);
    [this.#tables, this.#packed] = [tables, { roots, before, changed }];
  }

  /** The input and the output. A path that fails has no output. */
  snapshots() {
    const { roots, before, changed } = this.#packed;
    const locals = unpackSlots(this.#tables, roots);
    const snapshot = (objects, names) => ({ objects, threads: [{ frames: [{ locals: names }] }] });
    const input = unpackHeap(this.#tables, before);
    const given = locals.filter((local) => local.name !== "\\result");
    if (changed === null) return [snapshot(input, given), null];
    const output = new Map([...input, ...unpackHeap(this.#tables, changed)]);
    if (!this.isPartial) {
      const kept = reachedIn(output, locals);
      for (const id of reachedIn(input, given)) if (!kept.has(id)) output.delete(id);
    }
    return [snapshot(input, given), snapshot(output, locals)];
  }

  /** For a `GraphPair`. If there are `branches`, those fields make trees. */
  sides(branches, unfolded) {
    const snapshots = this.snapshots();
    const [input, output] = snapshots;
    const both = output
      ? boxesOf(input, output, unfolded)
      : boxesOf(null, input, unfolded).reverse();
    const shared = !branches.length && layOut(both);
    return both.map((all, side) => {
      const namesOf = (box) => localsOf(snapshots[side]).filter((local) => local.target === box.id);
      const captionOf = (box) => [...new Set(namesOf(box).map(({ name }) => name))].join(" · ");
      const whyEmpty = snapshots[side] ? "No objects." : "The path ends at the violation.";
      if (shared) return { layout: shared, boxes: all, captionOf, whyEmpty };
      const boxes = asTreeBoxes(all, branches);
      return { layout: layOutTree(boxes), boxes, captionOf, whyEmpty, edgesOf: drawTreeEdges };
    });
  }
}

/** The ids of what the variables and the static fields lead to. */
function reachedIn(objects, locals) {
  const statics = [...objects.keys()].filter((id) => id < 0);
  const found = new Set([...statics, ...locals.map((local) => local.target)]);
  for (const id of found) for (const slot of objects.get(id)?.slots ?? []) found.add(slot.target);
  return found;
}
