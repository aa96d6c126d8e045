// The keys, the buttons that do the same, and the list that explains them.

const LEAP = 20;

/** Each has its keys, their spelling for the reader, what it does, and perhaps a button. */
function commandsOf(player) {
  const stepping = [
    [["Home"], "Home", "First step", () => player.goTo(0), "|‹"],
    [["ArrowLeft", "ArrowUp", "k"], "← ↑ k", "Previous step", () => player.step(-1), "‹ Back"],
    [["ArrowRight", "ArrowDown", "j"], "→ ↓ j", "Next step", () => player.step(1), "Next ›"],
    [["End"], "End", "Last step: the failure", () => player.goTo(Infinity), "›|"],
    [["PageUp"], "PgUp", `${LEAP} steps back`, () => player.step(-LEAP)],
    [["PageDown"], "PgDn", `${LEAP} steps on`, () => player.step(LEAP)],
    [["n"], "n", "Next step that matters", () => player.goToWhatMatters(1)],
    [["N", "p"], "N p", "Previous step that matters", () => player.goToWhatMatters(-1)],
    [["t"], "t", "Next thread switch", () => player.goToSwitch(1)],
    [["T"], "T", "Previous thread switch", () => player.goToSwitch(-1)],
    [["o"], "o", "Pre-state: \\old, or the previous step", () => player.heap.switchPreState()],
    [["h"], "h", "Enlarge the heap", () => player.heap.enlarge()],
    ...zoomCommands(player.heap.graphs),
  ];
  const findings = [
    [["]"], "]", "Next finding", () => player.chooseNext(1)],
    [["["], "[", "Previous finding", () => player.chooseNext(-1)],
  ];
  const paths = [[["i"], "i", "The paths and their inputs", () => player.showView("paths")]];
  const general = [
    [["v"], "v", "The verdict, or back from it", () => player.switchView()],
    [["?"], "?", "These keys", () => byId("show-keys").click()],
  ];
  const groups = [
    [stepping, ["finding"]],
    [pathCommands(player.gallery), ["paths"]],
    [findings, ["finding", "summary"]],
    [paths, player.gallery.isEmpty ? [] : ["finding", "summary"]],
    [general, VIEWS],
  ];
  return groups.flatMap(([commands, views]) =>
    commands.map(([keys, spelling, words, run, button]) => {
      return { keys, spelling, words, run, button, views };
    }),
  );
}

function zoomCommands(graphs) {
  return [
    [["+", "="], "+", "Zoom in", () => graphs.zoom(1)],
    [["-"], "-", "Zoom out", () => graphs.zoom(-1)],
    [["f"], "f", "Fit the whole heap", () => graphs.fit()],
  ];
}

function pathCommands(gallery) {
  return [
    [["Home"], "Home", "First path", () => gallery.goTo(0), "|‹"],
    [["ArrowLeft", "ArrowUp", "k"], "← ↑ k", "Previous path", () => gallery.step(-1), "‹ Back"],
    [["ArrowRight", "ArrowDown", "j"], "→ ↓ j", "Next path", () => gallery.step(1), "Next ›"],
    [["End"], "End", "Last path", () => gallery.goTo(Infinity), "›|"],
    [["PageUp"], "PgUp", `${LEAP} paths back`, () => gallery.step(-LEAP)],
    [["PageDown"], "PgDn", `${LEAP} paths on`, () => gallery.step(LEAP)],
    [["n"], "n", "Next path that throws or fails", () => gallery.goToAbrupt(1)],
    [["N", "p"], "N p", "Previous path that throws or fails", () => gallery.goToAbrupt(-1)],
    [["o"], "o", "Only the paths with the next outcome", () => gallery.filterByNext()],
    [["h"], "h", "Enlarge the objects", () => gallery.enlarge()],
    ...zoomCommands(gallery.graphs),
    [["]"], "]", "Next method", () => gallery.chooseNext(1)],
    [["["], "[", "Previous method", () => gallery.chooseNext(-1)],
  ];
}

function bindKeys(player) {
  const commands = commandsOf(player);
  const commandsIn = (view) => commands.filter(({ views }) => views.includes(view));
  addEventListener("keydown", (event) => {
    // Some keyboards need AltGr for a bracket, and Windows reports that as Ctrl with Alt.
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if ((isShortcut && !event.getModifierState("AltGraph")) || byId("keys").open) return;
    const isForPane = /Up$|Down$/.test(event.key) && event.target.closest?.(".scrolls, select");
    const command = commandsIn(player.view).find(({ keys }) => keys.includes(event.key));
    if (!command || isForPane) return;
    event.preventDefault();
    command.run();
  });

  const button = ({ button: label, words, spelling, run }) =>
    label &&
    withProperties(element("button", label), {
      title: `${words} (${spelling})`,
      ariaLabel: words,
      onclick: run,
    });
  fill(byId("buttons"), commandsIn("finding").map(button));
  fill(byId("path-buttons"), commandsIn("paths").map(button));

  const row = ({ spelling, words }) => {
    const keys = spelling.split(" ").map((key) => element("kbd", key));
    return element("tr", element("td", keys), element("td", words));
  };
  byId("keys").onclick = () => byId("keys").close();
  byId("show-keys").onclick = () => {
    const table = element("table", commandsIn(player.view).map(row));
    fill(byId("keys"), table, element("p.muted", "Esc closes this.")).showModal();
  };
}
