// One layout for the boxes of both states, so that an object stands at the same place in each.
// It has columns from left to right. An edge that skips a column gets a lane there, between boxes.

const SIZE = { character: 6.7, head: 20, row: 16, padding: 7, gapX: 34, gapY: 20, margin: 18 };
const NARROWEST_BOX = 90;
const LANE_GAP = 8;
const LONGEST_LABEL = 26;

const rowMiddle = (index) => SIZE.head + (index + 0.5) * SIZE.row + 1;
const nameLabel = (row) => shortened(row.name, LONGEST_LABEL);

/** A lock or an atomic is named after the field that holds it, which its edge says already. */
const valueLabel = (row) =>
  row.target !== undefined && row.text.endsWith(`.${row.name}`)
    ? ""
    : shortened(row.text, LONGEST_LABEL);

function headLabel(box) {
  const sign = { open: "▾ ", closed: "▸ " }[box.fold] ?? "";
  return sign + shortened(box.name, LONGEST_LABEL + 4);
}

/** In a monospaced font, where East Asian characters and emoji take two places. */
const placesOf = (text) => [...text].reduce((sum, c) => sum + (c >= "\u2e80" ? 2 : 1), 0);

function measuredNodes(sides, narrowest = NARROWEST_BOX) {
  const nodes = new Map();
  for (const box of sides.flatMap((boxes) => [...boxes.values()])) {
    if (!nodes.has(box.id)) {
      nodes.set(box.id, {
        id: box.id,
        width: narrowest,
        height: 0,
        edges: [],
        column: 0,
        pulls: [],
      });
    }
    const node = nodes.get(box.id);
    const rows = box.rows.map((row) => placesOf(nameLabel(row) + valueLabel(row)) + 3);
    const places = Math.max(placesOf(headLabel(box)), ...rows);
    node.width = Math.max(node.width, Math.ceil(places * SIZE.character) + 2 * SIZE.padding);
    node.height = Math.max(node.height, SIZE.head + (rows.length && rows.length * SIZE.row + 3));
    box.rows.forEach((row, at) => node.edges.push({ target: row.target, port: rowMiddle(at) }));
  }
  for (const node of nodes.values()) {
    node.edges = node.edges
      .filter((edge) => edge.target !== node.id && nodes.has(edge.target))
      .map((edge) => ({ to: nodes.get(edge.target), port: edge.port }));
  }
  return nodes;
}

/** Puts each node to the right of all that refer to it, except by an edge that closes a cycle. */
function assignColumns(nodes) {
  const referred = new Set(nodes.flatMap((node) => node.edges.map((edge) => edge.to)));
  const visited = new Set();
  const finished = new Set();
  const visit = (node) => {
    if (visited.has(node)) return;
    visited.add(node);
    for (const edge of node.edges) {
      edge.isBack = visited.has(edge.to) && !finished.has(edge.to);
      visit(edge.to);
    }
    finished.add(node);
  };
  nodes.filter((node) => !referred.has(node)).forEach(visit);
  nodes.forEach(visit);
  for (const node of [...finished].reverse()) {
    for (const { to, isBack } of node.edges) {
      if (!isBack) to.column = Math.max(to.column, node.column + 1);
    }
  }
}

const laneKey = (target, column, isBack) => `${target.id} ${column} ${isBack}`;

/** Edges to one target share their lanes. Each item is pulled by those in the column before. */
function addLanes(nodes, columns) {
  const lanes = new Map();
  for (const node of nodes) {
    for (const { to, port, isBack } of node.edges) {
      const [left, right] = isBack ? [to, node] : [node, to];
      let pull = { from: left, port: isBack ? SIZE.head / 2 : port };
      for (let column = left.column + 1; column < right.column; column++) {
        const key = laneKey(to, column, isBack);
        if (!lanes.has(key)) {
          lanes.set(key, { isLane: true, width: 0, height: 0, pulls: [] });
          columns[column].items.push(lanes.get(key));
        }
        lanes.get(key).pulls.push(pull);
        pull = { from: lanes.get(key), port: 0 };
      }
      if (!isBack) right.pulls.push(pull);
    }
  }
  return lanes;
}

/** Each item comes as near to what pulls it as the others allow: those that collide move as one. */
function stack(items) {
  for (const item of items) {
    const sum = item.pulls.reduce((total, { from, port }) => total + from.y + port, 0);
    item.aim = sum / (item.pulls.length || 1);
  }
  items.sort((one, other) => one.aim - other.aim);
  const groups = [];
  let offset = 0;
  for (const item of items) {
    offset += item.isLane ? LANE_GAP : SIZE.gapY;
    item.y = offset;
    offset += item.height;
    // A box aims above its edge by half its height, so that a chain does not slope down.
    let group = { items: [item], shift: item.aim - item.height / 2 - item.y };
    while (groups.length && groups.at(-1).shift > group.shift) {
      const above = groups.pop();
      const both = [...above.items, ...group.items];
      const sum = above.shift * above.items.length + group.shift * group.items.length;
      group = { items: both, shift: sum / both.length };
    }
    groups.push(group);
  }
  for (const group of groups) for (const item of group.items) item.y += Math.round(group.shift);
}

function layOut(sides) {
  const nodes = measuredNodes(sides);
  const ordered = [...nodes.values()].sort((one, other) => one.id - other.id);
  assignColumns(ordered);
  const columns = [];
  for (const node of ordered) (columns[node.column] ??= { items: [] }).items.push(node);
  const lanes = addLanes(ordered, columns);
  let x = SIZE.margin;
  for (const column of columns) {
    stack(column.items);
    column.left = x;
    column.right = x + Math.max(...column.items.map((item) => item.width));
    for (const item of column.items) item.x = x;
    x = column.right + SIZE.gapX;
  }
  const items = columns.flatMap((column) => column.items);
  const top = items.reduce((least, item) => Math.min(least, item.y), Infinity);
  for (const item of items) item.y += SIZE.margin - top;
  const bottom = items.reduce((most, item) => Math.max(most, item.y + item.height), 0);
  return { nodes, columns, lanes, width: x, height: bottom + 8 };
}
