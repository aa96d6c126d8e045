// The list of steps, with a column for each thread. Only the rows in view exist.

const STEP_HEIGHT = 22;
// Browsers refuse taller elements, so a longer list scrolls faster than its scroll bar.
const TALLEST_LIST = 8_000_000;
const NUMBER_WIDTH = { least: 14, digit: 7 };
// A row has one event, so its text may run on under the later columns. The last needs the room.
const COLUMN_WIDTH = { least: 80, last: 250 };

class StepList {
  #pane = byId("steps");
  #trace = null;
  #at = 0;
  #numberWidth = 0;
  #onChoose;

  constructor(onChoose) {
    this.#onChoose = onChoose;
    this.#pane.onscroll = () => this.#draw();
    new ResizeObserver(() => this.#trace && this.show(this.#trace, this.#at)).observe(this.#pane);
  }

  show(trace, at) {
    [this.#trace, this.#at] = [trace, at];
    const count = trace.threads.length;
    const { least, last } = COLUMN_WIDTH;
    this.#numberWidth = NUMBER_WIDTH.least + NUMBER_WIDTH.digit * numeral(trace.length).length;
    const style = byId("steps-extent").style;
    style.height = `${Math.min((trace.length + 1) * STEP_HEIGHT, TALLEST_LIST)}px`;
    style.minWidth = `${this.#numberWidth + (count - 1) * least + last}px`;
    const columns = count > 1 ? `repeat(${count - 1}, minmax(0, 1fr)) ${last}px` : "minmax(0, 1fr)";
    style.setProperty("--columns", `${this.#numberWidth}px ${columns}`);
    if (trace.length) this.#revealCurrent();
    this.#draw();
  }

  get #rowsInView() {
    return Math.max(Math.floor(this.#pane.clientHeight / STEP_HEIGHT) - 1, 1);
  }

  /** How far the pane scrolls for each row. */
  get #pitch() {
    const range = byId("steps-extent").offsetHeight - this.#pane.clientHeight;
    return Math.max(range, 1) / Math.max(this.#trace.length - this.#rowsInView, 1);
  }

  get #firstInView() {
    return Math.round(this.#pane.scrollTop / this.#pitch);
  }

  #revealCurrent() {
    const [pane, trace, at] = [this.#pane, this.#trace, this.#at];
    const context = Math.min(2, (this.#rowsInView - 1) >> 1);
    const first = clamp(this.#firstInView, at + context + 1 - this.#rowsInView, at - context);
    // The list scrolls sideways only when its columns are at their narrowest.
    const left = trace.threads.indexOf(trace.moment(at).thread) * COLUMN_WIDTH.least;
    reveal(pane, { left, width: COLUMN_WIDTH.last + this.#numberWidth, top: 0, height: 0 });
    pane.scrollTop = Math.ceil(first * this.#pitch);
  }

  #draw() {
    const trace = this.#trace;
    if (!trace) return;
    const names = trace.threads.map((name) => element("div", threadTag(trace, name)));
    const rows = [];
    const first = this.#firstInView;
    for (let at = first; at < Math.min(first + this.#rowsInView + 1, trace.length); at++) {
      rows.push(this.#row(at));
    }
    byId("steps-window").style.maxHeight = `${this.#pane.clientHeight}px`;
    fill(byId("steps-window"), element("div.step-names", element("div.number"), names), rows);
  }

  #row(at) {
    const { thread, text, matters, place } = this.#trace.moment(at);
    const cell = element(`div.event.${this.#trace.colourOf(thread)}`, text);
    cell.style.gridColumn = `${this.#trace.threads.indexOf(thread) + 2} / -1`;
    return withProperties(element("div", element("div.number", numeral(at + 1)), cell), {
      className: classesOf({ step: true, matters, current: at === this.#at }),
      title: place ? `${text}\n${place.file}:${place.line}` : text,
      onclick: () => this.#onChoose(at),
    });
  }
}
