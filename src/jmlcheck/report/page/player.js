// Holds the current view, finding and step, and tells the panes.

const VIEWS = ["finding", "paths", "summary"];

class Player {
  view = "summary";
  gallery;
  heap = new HeapPane();
  #steps = new StepList((at) => this.goTo(at));
  #source = new SourcePane();
  #content;
  #finding = null;
  #trace = null;
  #at = 0;

  constructor(content) {
    this.#content = content;
    this.gallery = new Gallery(content, (index) => this.choose(index));
    byId("slider").oninput = (event) => this.goTo(event.target.valueAsNumber);
  }

  /** Opens it at its last step, which is the failure. */
  choose(index) {
    const finding = this.#content.findings[index];
    if (!finding) return;
    this.#finding = finding;
    this.#trace = new SnapshotTrace(finding.trace, this.#content.tables);
    this.#at = Math.max(this.#trace.length - 1, 0);
    byId("findings").selectedIndex = index;
    byId("slider").max = this.#at;
    byId("finding").classList.toggle("stepless", !this.#trace.length);
    const onPath = (method, path) => this.showPath(method, path);
    showFinding(finding, this.#trace, (place) => this.#showSource(place), onPath);
    this.showView("finding");
  }

  chooseNext(direction) {
    this.choose(this.#content.findings.indexOf(this.#finding) + direction);
  }

  showView(view) {
    if (view === "finding" && !this.#finding) return this.choose(0);
    if (view === "paths" && !this.#content.methods.length) return;
    this.view = view;
    byId("findings").hidden = view === "paths" || this.#content.findings.length < 2;
    for (const name of VIEWS) {
      byId(name).hidden = name !== view;
      byId(`show-${name}`).ariaPressed = name === view;
    }
    if (view === "finding") this.goTo(this.#at);
    if (view === "paths") this.gallery.step(0);
  }

  showPath(method, path) {
    this.showView("paths");
    this.gallery.choose(method, path);
  }

  /** Between the verdict and what there is to step through. */
  switchView() {
    const other = this.#content.findings.length ? "finding" : "paths";
    this.showView(this.view === "summary" ? other : "summary");
  }

  step(count) {
    this.goTo(this.#at + count);
  }

  goToWhatMatters(direction) {
    this.goTo(this.#trace.nextThatMatters(this.#at, direction));
  }

  goToSwitch(direction) {
    this.goTo(this.#trace.nextSwitch(this.#at, direction));
  }

  goTo(wanted) {
    const trace = this.#trace;
    if (!trace.length) return;
    const at = (this.#at = clamp(wanted, 0, trace.length - 1));
    const { thread, text } = trace.moment(at);
    byId("slider").value = at;
    fill(byId("position"), `Step ${numeral(at + 1)} of ${numeral(trace.length)}`);
    fill(byId("now"), threadTag(trace, thread), " ", element("code", text)).title = text;
    this.#steps.show(trace, at);
    this.#showSource();
    showThreads(trace, at, trace.snapshot(at), (place) => this.#showSource(place));
    this.heap.show(trace, at);
  }

  #showSource(chosen) {
    if (!this.#trace.length) return;
    const current = this.#trace.moment(this.#at).place;
    const threads = this.#trace.snapshot(this.#at)?.threads ?? [];
    const failing = this.#finding.place;
    // A step on no line, such as a thread's end, leaves the file of the failure in view.
    const fallback = failing && { file: failing.file, line: 0 };
    this.#source.show(this.#trace, chosen ?? current ?? fallback, { current, failing, threads });
  }
}
