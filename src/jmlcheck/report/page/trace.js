// Reads what traces.py packed. Snapshots are unpacked only when they are shown.

const ABSENT = -1;
const THREAD_COLOURS = 6;

function unpackRuns(runs, length) {
  const numbers = new Int32Array(length);
  for (let run = 0, at = 0; run < runs.length; at += runs[run + 1], run += 2) {
    numbers.fill(runs[run], at, at + runs[run + 1]);
  }
  return numbers;
}

function unpackSlots({ texts }, slots) {
  return slots.map(([name, text, target]) => ({ name: texts[name], text: texts[text], target }));
}

/** A map from id to object. */
function unpackHeap(tables, heap) {
  const entries = tables.heaps[heap].map((index) => {
    const [id, name, className, isLibrary, isArray, leftOut, slots] = tables.objects[index];
    const names = { name: tables.texts[name], className: tables.texts[className] };
    return [id, { id, ...names, isLibrary, isArray, leftOut, slots: unpackSlots(tables, slots) }];
  });
  return new Map(entries);
}

class SnapshotTrace {
  constructor(packed, tables) {
    this.tables = tables;
    this.length = packed.text.length;
    this.isExcerpt = packed.isExcerpt;
    this.columns = { text: packed.text };
    for (const name of ["thread", "file", "line", "matters", "snapshot", "entry"]) {
      this.columns[name] = unpackRuns(packed[name], this.length);
    }
    const snapshots = this.columns.snapshot;
    for (let at = 1; at < this.length; at++) if (snapshots[at] === ABSENT) snapshots[at] = snapshots[at - 1];
    this.firstWithSnapshot = snapshots.findIndex((snapshot) => snapshot !== ABSENT);
    this.threads = [...new Set(this.columns.thread)].map((name) => tables.texts[name]);
    this.sources = new Map(
      packed.sources.map(([file, lines]) => [tables.texts[file], tables.sources[lines]]),
    );
  }

  moment(at) {
    const { thread, file, line, text, matters, entry } = this.columns;
    const texts = this.tables.texts;
    return {
      thread: texts[thread[at]],
      place: file[at] === ABSENT ? null : { file: texts[file[at]], line: line[at] },
      text: texts[text[at]],
      matters: matters[at] === 1,
      entry: entry[at],
    };
  }

  hasSnapshot(at) {
    return at >= 0 && this.columns.snapshot[at] !== ABSENT;
  }

  /** The state just after a moment, or null. */
  snapshot(at) {
    if (!this.hasSnapshot(at)) return null;
    const [heap, isPartial, ...threads] = this.tables.snapshots[this.columns.snapshot[at]];
    return {
      isPartial: isPartial === 1,
      threads: threads.map((index) => this.#thread(index)),
      objects: unpackHeap(this.tables, heap),
    };
  }

  nextThatMatters(from, direction) {
    return this.#next(from, direction, (at) => this.columns.matters[at]);
  }

  /** The first moment of a thread's turn. */
  nextSwitch(from, direction) {
    const thread = this.columns.thread;
    return this.#next(from, direction, (at) => thread[at] !== thread[at - 1]);
  }

  /** The class that gives a thread its colour. */
  colourOf(thread) {
    const column = this.threads.indexOf(thread);
    return column < 0 ? "colour-none" : `colour-${column % THREAD_COLOURS}`;
  }

  #next(from, direction, isWanted) {
    for (let at = from + direction; at >= 0 && at < this.length; at += direction) {
      if (isWanted(at)) return at;
    }
    return from;
  }

  #thread(index) {
    const [name, activity, awaited, locks, frames] = this.tables.threads[index];
    const texts = this.tables.texts;
    return {
      name: texts[name],
      activity: texts[activity],
      awaited: texts[awaited],
      locks: locks.map((lock) => texts[lock]),
      frames: frames.map(([method, file, line, locals]) => ({
        method: texts[method],
        place: { file: texts[file], line },
        locals: unpackSlots(this.tables, locals),
      })),
    };
  }
}

const threadTag = (trace, name) =>
  withProperties(element(`span.thread.${trace.colourOf(name)}`, name), { title: name });
