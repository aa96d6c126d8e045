// Turns a pre-state and a post-state into boxes: folds the JDK's insides, and marks what differs.

const MOST_HELD = 12;
// Where the JDK's collections keep what they were given, beside the elements of arrays.
const PAYLOAD_FIELDS = new Set(["item", "key", "value", "val", "element"]);

const isFoldable = (object) => object.isLibrary || object.isArray;
const targetsOf = (slots, snapshot) => slots.flatMap((slot) => snapshot.objects.get(slot.target) ?? []);
const localsOf = (snapshot) => snapshot.threads.flatMap((t) => t.frames.flatMap((f) => f.locals));

/** Adds what the user's code can name: its own objects, and what they and the locals refer to. */
function addExposed(snapshot, exposed) {
  const objects = [...snapshot.objects.values()];
  const referred = new Set(objects.flatMap((object) => object.slots.map((slot) => slot.target)));
  const found = new Set([
    ...objects.filter((object) => !isFoldable(object) || !referred.has(object.id)),
    ...targetsOf(localsOf(snapshot), snapshot),
  ]);
  for (const object of found) {
    exposed.add(object.id);
    if (!object.isLibrary) for (const next of targetsOf(object.slots, snapshot)) found.add(next);
  }
}

/** The objects that a JDK object leads to without passing an exposed one. */
function insidesOf(owner, snapshot, exposed) {
  const found = new Set([owner]);
  for (const object of found) {
    for (const next of targetsOf(object.slots, snapshot)) if (!exposed.has(next.id)) found.add(next);
  }
  return [...found].slice(1);
}

const rowOf = (slot) => ({ ...slot, key: slot.name, state: slot.target ?? slot.text });
const remarkRow = (key, name, state = name) => ({ key, name, text: "", state, isRemark: true });

function plainRows(object) {
  const rows = object.slots.map(rowOf);
  if (object.leftOut) rows.push(remarkRow("…", `… ${numeral(object.leftOut)} more`));
  return rows;
}

function foldedRows(owner, insides, exposed) {
  const isShown = (slot) => slot.target === undefined || exposed.has(slot.target);
  const isPayload = (object, slot) =>
    slot.target === undefined
      ? slot.text !== "null" && (object.isArray || PAYLOAD_FIELDS.has(slot.name))
      : exposed.has(slot.target) && slot.target !== owner.id;
  const seen = new Map();
  const held = insides
    .flatMap((object) => object.slots.filter((slot) => isPayload(object, slot)))
    .map((slot) => {
      // Known by what it is, not by where it is, so that a shift is not marked all along.
      const row = rowOf(slot);
      seen.set(row.state, (seen.get(row.state) ?? 0) + 1);
      const name = slot.name === "key" ? "key" : "holds";
      return { ...row, name, key: `holds ${row.state} ${seen.get(row.state)}` };
    });
  // Every edge is kept, and only plain values are cut short.
  const kept = held.filter((row, at) => at < MOST_HELD || row.target !== undefined);
  const own = owner.slots.filter((slot) => isShown(slot) && slot.text !== "null");
  const rows = [...own.map(rowOf), ...kept];
  if (kept.length < held.length) rows.push(remarkRow("…", `… ${held.length - kept.length} more`));
  const state = JSON.stringify([owner.slots.filter((slot) => !isShown(slot)), insides]);
  return [...rows, remarkRow("insides", `${insides.length} folded inside`, state)];
}

function boxesOfSnapshot(snapshot, exposed, unfolded) {
  const boxes = new Map();
  const add = (object, rows, fold) => {
    const { id, name, className } = object;
    const lacksClass = object.isLibrary && rows.length && !name.startsWith(`${className}#`);
    const first = lacksClass ? [remarkRow("the class", className)] : [];
    boxes.set(id, { id, name, object, rows: [...first, ...rows], fold });
  };
  for (const object of snapshot.objects.values()) {
    if (!exposed.has(object.id)) continue;
    const insides = object.isLibrary ? insidesOf(object, snapshot, exposed) : [];
    if (!insides.length) {
      add(object, plainRows(object));
    } else if (unfolded.has(object.id)) {
      add(object, plainRows(object), "open");
      for (const inside of insides) add(inside, plainRows(inside));
    } else {
      add(object, foldedRows(object, insides, exposed), "closed");
    }
  }
  return boxes;
}

/** Threads, lambdas, empty `args` and classes with no static fields would only take up room. */
function dropClutter(sides) {
  const all = sides.flatMap((boxes) => [...boxes.values()]);
  const referred = new Set(all.flatMap((box) => box.rows.map((row) => row.target)));
  for (const { id, name, object } of all) {
    const isBare = !object.slots.length && (isFoldable(object) || name.startsWith("class "));
    const isClutter = (isBare || name.includes("$$Lambda$")) && !referred.has(id);
    if (isClutter) for (const boxes of sides) boxes.delete(id);
  }
}

function markDifferences(boxes, others, otherSnapshot, lonelyMark) {
  for (const box of boxes.values()) {
    const other = others.get(box.id);
    // What a partial snapshot lacks may still exist.
    if (!otherSnapshot.objects.has(box.id) && !otherSnapshot.isPartial) box.mark = lonelyMark;
    if (!other) continue;
    const states = new Map(other.rows.map((row) => [row.key, row.state]));
    const fields = new Map(other.object.slots.map((slot) => [slot.name, rowOf(slot).state]));
    for (const row of box.rows) {
      row.isChanged = (states.get(row.key) ?? fields.get(row.key)) !== row.state;
    }
  }
}

/** Two maps from an object's id to its box. `pre` may be null. */
function boxesOf(pre, post, unfolded) {
  // An object that is exposed in one state is so in both, or else the two would fold differently.
  const exposed = new Set();
  for (const snapshot of [pre, post]) if (snapshot) addExposed(snapshot, exposed);
  const [before, after] = [pre, post].map((snapshot) =>
    snapshot ? boxesOfSnapshot(snapshot, exposed, unfolded) : new Map(),
  );
  if (pre) {
    markDifferences(before, after, post, "gone");
    markDifferences(after, before, pre, "new");
  }
  return [before, after];
}
