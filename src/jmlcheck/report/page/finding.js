// What failed and why: the part of a counterexample that does not change with the step.

const titled = (title, ...children) => [element("h3", title), children];

/** An old value stands beside the new one. */
function valueTable(values) {
  const valueOf = new Map(values);
  const oldOf = (text) => `\\old(${text})`;
  const paired = new Set(values.map(([text]) => oldOf(text)).filter((old) => valueOf.has(old)));
  const rows = values
    .filter(([text]) => !paired.has(text))
    .map(([text, value]) => {
      const old =
        paired.has(oldOf(text)) && element("span.muted", ` (\\old: ${valueOf.get(oldOf(text))})`);
      return element("tr", element("td", text), element("td", element("b", value), old));
    });
  return element("table.values", rows);
}

function diffLine(line) {
  if (/^(\+\+\+|---|@@)/.test(line)) return element("div.muted", line);
  return element({ "+": "div.added", "-": "div.removed" }[line[0]] ?? "div", line || " ");
}

function repairBlock({ text, isConfirmed, diff }) {
  const words = element(isConfirmed ? "p.confirmed" : "p", text);
  return element("div.repair", words, diff.length && element("pre.diff", diff.map(diffLine)));
}

function showFinding(finding, trace, onChoose, onPath) {
  const { standing, place, message, clause, falsePart, witness, values } = finding;
  const { notes, repairs, scenario, target, input, path } = finding;
  const [headline, ...more] = message.split("\n");
  fill(
    byId("headline"),
    standing !== "violation" && element("span.badge.baselined", standing),
    element("span", headline),
    place && placeLink(place, onChoose),
  );
  const note = (each) =>
    element("li", each.text, each.place && [" ", placeLink(each.place, onChoose)]);
  const calls = ([thread, made]) =>
    element("div.calls", threadTag(trace, thread), " ", element("code", made.join("; ")));
  const draw = withProperties(element("button.link", "Draw this input"), {
    onclick: () => onPath(...path),
  });
  fill(
    byId("why"),
    more.length && element("pre", more.join("\n")),
    clause && element("pre.clause", clause),
    falsePart && titled("False part", element("pre.false-part", falsePart)),
    witness.length && titled("Witness", valueTable(witness)),
    values.length && titled("Values", valueTable(values)),
    path && titled("Input", element("pre.input", input.join("\n")), element("p", draw)),
    scenario.length && titled("Scenario", scenario.map(calls)),
    notes.length && titled("Notes", element("ul", notes.map(note))),
    repairs.length && titled("Repairs", repairs.map(repairBlock)),
    target && element("p.muted", `Found in ${target}.`),
  );
  byId("why").scrollTop = 0;
}
