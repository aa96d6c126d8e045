// Each thread's stack and locals, and for each lock its holder, wait set and blocked threads.

function lockEntries(threads) {
  const locks = new Map();
  const add = (lock, role, thread) => {
    if (!locks.has(lock)) locks.set(lock, { "held by": [], "wait set": [], blocked: [] });
    locks.get(lock)[role].push(thread.name);
  };
  const names = new Set(threads.map((thread) => thread.name));
  for (const thread of threads) for (const lock of thread.locks) add(lock, "held by", thread);
  for (const thread of threads) {
    const { activity, awaited } = thread;
    if (activity === "waiting") add(awaited, "wait set", thread);
    // A thread that is joined is no lock.
    if (activity === "blocked" && (locks.has(awaited) || !names.has(awaited))) {
      add(awaited, "blocked", thread);
    }
  }
  return [...locks].sort(([one], [other]) => one.localeCompare(other, "en"));
}

function lockRow(trace, [lock, roles]) {
  const parts = Object.entries(roles)
    .filter(([, names]) => names.length)
    .map(([role, names]) =>
      element(
        "span.role",
        role,
        names.map((name) => [" ", threadTag(trace, name)]),
      ),
    );
  return element(
    "div.lock",
    element("code", lock),
    parts.map((part) => [" ", part]),
  );
}

function frameRow(frame, onChoose) {
  const method = frame.method.split("(")[0].split(".").slice(-2).join(".");
  const locals = frame.locals.map(({ name, text }) => [
    element("code.local", element("span", `${name} = `), text),
    " ",
  ]);
  const name = withProperties(element("code", method), { title: frame.method });
  return element("div.frame", element("div.call", name, placeLink(frame.place, onChoose)), locals);
}

function threadCard(trace, thread, isCurrent, onChoose) {
  const { name, activity, awaited, frames } = thread;
  const words = {
    runnable: isCurrent ? "running" : "runnable",
    waiting: `waiting on ${awaited}`,
    blocked: `blocked on ${awaited}`,
    ended: "ended",
  }[activity];
  const card = element(
    `div.card.${trace.colourOf(name)}`,
    element(
      "div.standing",
      threadTag(trace, name),
      " ",
      element(`span.activity.${activity}`, words),
    ),
    frames.map((frame) => frameRow(frame, onChoose)),
  );
  card.dataset.name = name;
  card.classList.toggle("current", isCurrent);
  return card;
}

function showThreads(trace, at, snapshot, onChoose) {
  if (!snapshot) {
    fill(byId("locks"));
    fill(byId("threads"), element("p.empty", whyNoSnapshot(trace, at)));
    return;
  }
  const current = trace.moment(at).thread;
  // The thread that moves comes first, where it is seen without scrolling.
  const rank = ({ name, frames }) => {
    if (name === current) return -1;
    return frames.length && trace.threads.includes(name)
      ? trace.threads.indexOf(name)
      : trace.threads.length;
  };
  const threads = [...snapshot.threads].sort((one, other) => rank(one) - rank(other));
  const locks = lockEntries(threads).map((entry) => lockRow(trace, entry));
  fill(byId("locks"), locks.length ? locks : element("span.muted", "No lock is held or awaited."));
  fill(
    byId("threads"),
    threads.map((t) => threadCard(trace, t, t.name === current, onChoose)),
  );
}
