// Starts the page.

const content = JSON.parse(byId("content").textContent);
const { summary, findings, methods } = content;
const player = new Player(content);

document.title = `jmlcheck: ${summary.verdict}`;
fill(byId("verdict"), verdictBadge(summary.verdict));
showSummary(
  content,
  (index) => player.choose(index),
  (method) => player.showPath(method, 0),
);
bindKeys(player);

const options = findings.map((finding, at) =>
  element("option", `${at + 1} of ${findings.length}: ${shortened(findingLabel(finding), 140)}`),
);
withProperties(fill(byId("findings"), options), {
  onchange: (event) => player.choose(event.target.selectedIndex),
});
for (const view of VIEWS) byId(`show-${view}`).onclick = () => player.showView(view);
byId("show-finding").hidden = !findings.length;
byId("show-paths").hidden = !methods.length;
byId("show-keys").hidden = !findings.length && !methods.length;
byId("top").hidden = false;

// A known violation or an allowed race is not the news, so the verdict comes first then.
player.showView(findings[0]?.standing === "violation" ? "finding" : "summary");
