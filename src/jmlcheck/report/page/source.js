// The source, with the current line, the line that fails, and where each thread stands.

const KEYWORDS = (
  "abstract assert boolean break byte case catch char class continue default do double else enum " +
  "extends false final finally float for if implements import instanceof int interface long new " +
  "null package private protected public record return short static super switch synchronized " +
  "this throw throws true try var void volatile while"
).replaceAll(" ", "|");
const TOKEN = new RegExp(
  String.raw`//.*|/\*.*?(?:\*/|$)|"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|\b(?:${KEYWORDS})\b`,
  "g",
);

function tokenKind(token) {
  if (/^\/[/*]/.test(token)) return token[2] === "@" ? "jml" : "comment";
  return /^["']/.test(token) ? "string" : "keyword";
}

/** Colours lines in their order, since a comment may run on. */
function highlighter() {
  let openComment = null;
  return (line) => {
    const pieces = [];
    let rest = line;
    if (openComment) {
      const end = line.includes("*/") ? line.indexOf("*/") + 2 : line.length;
      pieces.push(element(`span.${openComment}`, line.slice(0, end)));
      if (line.includes("*/")) openComment = null;
      rest = line.slice(end);
    }
    let done = 0;
    for (const { 0: token, index } of rest.matchAll(TOKEN)) {
      pieces.push(rest.slice(done, index), element(`span.${tokenKind(token)}`, token));
      done = index + token.length;
      if (token.startsWith("/*") && !token.slice(2).endsWith("*/")) openComment = tokenKind(token);
    }
    return [pieces, rest.slice(done)];
  };
}

class SourcePane {
  #pane = byId("source");
  #lines = null;
  #rows = new Map();

  /** `place` is the line to bring into view. `current` and `failing` may be in other files. */
  show(trace, place, { current, failing, threads }) {
    const lines = trace.sources.get(place?.file);
    const line = place?.line ? `:${place.line}` : " (this step is on no line)";
    fill(byId("source-name"), place && baseName(place.file) + line).title = place?.file ?? "";
    if (!lines) {
      this.#lines = null;
      const why = place
        ? "This file could not be read."
        : "This step is on no line of the sources.";
      fill(this.#pane, element("p.empty", why));
      return;
    }
    if (lines !== this.#lines) this.#list(lines, trace.isExcerpt);
    for (const tag of this.#pane.querySelectorAll(".thread")) tag.remove();
    for (const row of this.#pane.querySelectorAll(".current, .failing, .chosen"))
      row.className = "line";
    const rowAt = (other) => (other?.file === place.file ? this.#rows.get(other.line) : null);
    rowAt(failing)?.classList.add("failing");
    rowAt(current)?.classList.add("current");
    for (const { name, frames } of threads) rowAt(frames[0]?.place)?.append(threadTag(trace, name));
    const row = rowAt(place);
    if (!row) return;
    if (place !== current) row.classList.add("chosen");
    const context = this.#pane.clientHeight / 3;
    const [top, height] = [row.offsetTop - context, row.offsetHeight + 2 * context];
    reveal(this.#pane, { left: this.#pane.scrollLeft, width: 0, top, height });
  }

  #list(lines, isExcerpt) {
    this.#lines = lines;
    this.#rows.clear();
    const highlighted = highlighter();
    lines.forEach((line, at) => {
      if (isExcerpt && !line) return;
      const number = element("span.number", `${at + 1}`);
      this.#rows.set(at + 1, element("div.line", number, element("code", highlighted(line))));
    });
    fill(this.#pane, element("div.listing", [...this.#rows.values()]));
  }
}
