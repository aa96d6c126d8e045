// Lays out the boxes of one state as a tree, from the top down. A rotation moves nodes, so unlike
// in layout.js the two states do not share places.

const TREE = { narrowest: 62, gapX: 12, gapY: 34, absentChild: 62, mark: 46 };

/** By id, the row that each box hangs from. Branches go first, so no shortcut bends a tree. */
function spanTrees(boxes, isBranch) {
  const above = new Map();
  const isAbove = (id, other) =>
    id === other || (above.has(other) && isAbove(id, above.get(other).id));
  for (const isDue of [isBranch, (_, box) => !box.rows.some(isBranch), () => true]) {
    for (const box of boxes.values()) {
      for (const row of box.rows) {
        const isFree = boxes.has(row.target) && !above.has(row.target);
        if (isFree && isDue(row, box) && !isAbove(row.target, box.id)) {
          above.set(row.target, { id: box.id, row });
        }
      }
    }
  }
  return above;
}

/** A branch's edge says what its row would, so the row stays only if it changed. */
function asTreeBoxes(boxes, branches) {
  const isBranch = (row) => branches.includes(row.name);
  const above = spanTrees(boxes, isBranch);
  const isOfTree = (row) => above.get(row.target)?.row === row;
  const isSaid = (row) => isBranch(row) && (row.text === "null" || isOfTree(row));
  const slimmed = (box) => ({
    ...box,
    isRoot: !above.has(box.id),
    rows: box.rows.filter((row) => row.isChanged || !isSaid(row)),
    // A link to the parent would only run beside the edge from it.
    links: box.rows
      .filter(
        (row) => isBranch(row) || (boxes.has(row.target) && row.target !== above.get(box.id)?.id),
      )
      .map((row) => ({ ...row, isBranch: isBranch(row), isOfTree: isOfTree(row) })),
  });
  return new Map([...boxes].map(([id, box]) => [id, slimmed(box)]));
}

/** A missing child keeps some room, so that an only child leans to its own side. */
function childrenOf({ links }, nodes) {
  const absent = () => ({ width: TREE.absentChild, height: 0, children: [] });
  const below = links.filter((link) => link.isOfTree || link.isBranch);
  if (!below.some((link) => link.isOfTree)) return [];
  return below.map((link) => (link.isOfTree ? nodes.get(link.target) : absent()));
}

/** Packs subtrees side by side. Gives their outline: each level's ends, from the middle. */
function packTrees(trees) {
  const outline = [];
  for (const tree of trees) {
    const own = [[-tree.width / 2, tree.width / 2], ...packTrees(tree.children)];
    const overlaps = outline.slice(0, own.length).map(([, right], at) => right - own[at][0]);
    tree.offset = overlaps.length ? Math.max(...overlaps) + TREE.gapX : 0;
    own.forEach(([left, right], at) => {
      outline[at] = [outline[at]?.[0] ?? left + tree.offset, right + tree.offset];
    });
  }
  const middle = (trees.at(-1)?.offset ?? 0) / 2;
  for (const tree of trees) tree.offset -= middle;
  return outline.map((ends) => ends.map((end) => end - middle));
}

/** Takes what `asTreeBoxes` gives. */
function layOutTree(boxes) {
  const nodes = measuredNodes([boxes], TREE.narrowest);
  for (const [id, box] of boxes) nodes.get(id).children = childrenOf(box, nodes);
  let level = [...nodes.values()].filter((node) => boxes.get(node.id).isRoot);
  const ends = packTrees(level).flat();
  const [left, right] = [Math.min(0, ...ends), Math.max(0, ...ends)];
  const margin = SIZE.margin + TREE.gapX;
  for (const root of level) root.x = margin - left + root.offset - root.width / 2;
  let y = SIZE.margin;
  while (level.length) {
    for (const node of level) {
      node.y = y;
      for (const child of node.children) {
        child.x = node.x + node.width / 2 + child.offset - child.width / 2;
      }
    }
    y += Math.max(...level.map((node) => node.height)) + TREE.gapY;
    level = level.flatMap((node) => node.children);
  }
  return { nodes, width: right - left + 2 * margin, height: y - TREE.gapY + SIZE.margin };
}

/** From its start to its tip, with the two points that steer a curve between them. */
function treeEdgePoints(from, to, isOfTree, isMarked) {
  const middle = (node) => node.x + node.width / 2;
  if (isOfTree) {
    const lean = clamp(middle(to) - middle(from), -from.width / 4, from.width / 4);
    const start = [middle(from) + lean, from.y + from.height];
    // The left of a box's top is for its mark.
    const tip = [Math.max(middle(to), to.x + isMarked * TREE.mark), to.y];
    return [start, start, start, tip];
  }
  const side = middle(to) < middle(from) ? -1 : 1;
  const flank = (node, towards, y) => [middle(node) + (towards * node.width) / 2, node.y + y];
  const isBeside = Math.abs(middle(to) - middle(from)) > (from.width + to.width) / 2 + 30;
  const [out, back] = isBeside ? [side, -side] : [-side, -side];
  const [start, tip] = [flank(from, out, from.height - 8), flank(to, back, SIZE.head / 2)];
  return [start, [start[0] + out * 28, start[1]], [tip[0] + back * 28, tip[1]], tip];
}

function drawTreeEdges(layout, boxes, box) {
  return box.links.map((link) => {
    if (!boxes.has(link.target)) return null;
    const [from, to] = [box.id, link.target].map((id) => layout.nodes.get(id));
    const [{ isOfTree }, isMarked] = [link, Boolean(boxes.get(link.target).mark)];
    const [start, first, second, tip] = treeEdgePoints(from, to, isOfTree, isMarked);
    const degrees = (Math.atan2(tip[1] - second[1], tip[0] - second[0]) * 180) / Math.PI;
    const changed = link.isChanged || box.mark === "new";
    const [x, y] = start.map((at, axis) => at + (tip[axis] - at) * 0.35);
    return shape(
      "g",
      { class: classesOf({ edge: true, across: !isOfTree, changed }) },
      shape("title", {}, `${box.name}.${link.name} = ${link.text}`),
      shape("path", { class: "line", d: `M${start}C${first} ${second} ${tip}` }),
      shape("path", {
        class: "tip",
        d: "M1 0l-8 -4v8z",
        transform: `translate(${tip}) rotate(${degrees})`,
      }),
      link.isBranch && isOfTree && shape("text", { x, y }, shortened(link.name, 12)),
    );
  });
}
