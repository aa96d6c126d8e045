// The verdict, and what it rests on.

const verdictBadge = (verdict) => element(`span.badge.${verdict}`, verdict);

function findingLabel({ standing, place, message }) {
  const lead = standing === "violation" ? "" : `(${standing}) `;
  return `${lead}${place ? `${baseName(place.file)}:${place.line}: ` : ""}${message.split("\n")[0]}`;
}

const tableRow = (tag, cells) =>
  element(
    "tr",
    cells.map((cell) => element(tag, cell)),
  );

function methodTable(targets, methods, onPath) {
  const label = (name) => {
    const at = methods.findIndex((method) => method.name === name);
    const code = element("code", name);
    const link = () => withProperties(element("button.link", code), { onclick: () => onPath(at) });
    return at < 0 ? code : link();
  };
  return element(
    "table.targets",
    tableRow("th", ["Method", "Verdict", "Paths", "Time"]),
    targets.map(({ name, verdict, paths, time }) =>
      tableRow("td", [label(name), verdictBadge(verdict), paths, time]),
    ),
  );
}

function targetTable(targets) {
  return element(
    "table.targets",
    tableRow("th", ["Target", "Harness", "Verdict", "Covered", "States", "Time"]),
    targets.map(({ name, harness, verdict, covered, states, time }) =>
      tableRow("td", [
        element("code", name),
        harness,
        verdictBadge(verdict),
        covered,
        states,
        time,
      ]),
    ),
  );
}

function showSummary({ summary, findings, methods }, onChoose, onPath) {
  const { verdict, meaning, figures, errors, targets, sections, isSymbolic } = summary;
  const section = (title, body) =>
    element("section", element("h2", title), element("div.padded", body));
  const list = (entries) =>
    element(
      "ul",
      entries.map((entry) => element("li", entry)),
    );
  const problem = ({ where, text, excerpt }) =>
    element(
      "div.problem",
      element("code", where),
      element("p", text),
      excerpt && element("pre", excerpt),
    );
  const link = (finding, index) =>
    withProperties(element("button.link", findingLabel(finding)), {
      onclick: () => onChoose(index),
    });
  fill(
    byId("summary"),
    element("h1", verdictBadge(verdict), element("span", meaning)),
    figures.length && element("p.muted", figures.join(" · ")),
    errors.length && section("Errors", errors.map(problem)),
    findings.length && section("Findings", list(findings.map(link))),
    isSymbolic
      ? section("Methods", methodTable(targets, methods, onPath))
      : targets.length && section("Targets", targetTable(targets)),
    sections.map(([title, entries]) => section(title, list(entries))),
  );
}
