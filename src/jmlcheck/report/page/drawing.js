// Draws the boxes of one state as SVG, where the layout says.

function edgePath(layout, from, port, to) {
  const y = from.y + port;
  const right = from.x + from.width;
  if (from === to) {
    const end = from.y + SIZE.head / 2;
    return [
      `M${right} ${y}C${right + 20} ${y} ${right + 20} ${end} ${right + 6} ${end}`,
      right,
      end,
      -1,
    ];
  }
  const isBack = to.column < from.column;
  const direction = isBack ? -1 : 1;
  const [near, far] = isBack ? ["right", "left"] : ["left", "right"];
  let [atX, atY] = [layout.columns[from.column][far], y];
  let path = `M${isBack ? from.x : right} ${y}H${atX}`;
  const curveTo = (x, endY) => {
    const middle = (atX + x) / 2;
    path += `C${middle} ${atY} ${middle} ${endY} ${x} ${endY}`;
    atY = endY;
  };
  for (let at = from.column + direction; at !== to.column; at += direction) {
    curveTo(layout.columns[at][near], layout.lanes.get(laneKey(to, at, isBack)).y);
    atX = layout.columns[at][far];
    path += `H${atX}`;
  }
  curveTo(layout.columns[to.column][near] - 6 * direction, to.y + SIZE.head / 2);
  const tip = isBack ? to.x + to.width : to.x;
  return [`${path}H${tip - 6 * direction}`, tip, atY, direction];
}

function drawEdges(layout, boxes, box) {
  const from = layout.nodes.get(box.id);
  return box.rows.map((row, at) => {
    if (!boxes.has(row.target)) return null;
    const [path, x, y, direction] = edgePath(
      layout,
      from,
      rowMiddle(at),
      layout.nodes.get(row.target),
    );
    return shape(
      "g",
      { class: classesOf({ edge: true, changed: row.isChanged || box.mark === "new" }) },
      shape("path", { class: "line", d: path }),
      shape("path", { class: "tip", d: `M${x} ${y}l${-7 * direction} -4v8z` }),
    );
  });
}

function drawRow(row, at, width) {
  const y = rowMiddle(at);
  const flags = { row: true, changed: row.isChanged, remark: row.isRemark };
  return shape(
    "g",
    { class: classesOf(flags), "data-name": row.name },
    shape("title", {}, row.isRemark ? row.name : `${row.name} = ${row.text}`),
    row.isChanged && [
      shape("rect", { x: 1, y: y - SIZE.row / 2, width: width - 2, height: SIZE.row }),
      shape("text", { class: "sign", x: 4, y }, "Δ"),
    ],
    shape("text", { class: "name", x: SIZE.padding + SIZE.character, y }, nameLabel(row)),
    shape("text", { class: "value", x: width - SIZE.padding, y }, valueLabel(row)),
  );
}

function markLabel({ mark, name }) {
  if (mark === "gone") return "− GONE ";
  // A class's static fields were there before, but a snapshot has them only once they are used.
  return name.startsWith("class ") ? "+ FIRST USE " : "+ NEW ";
}

function drawBox(box, { x, y, width, height }, caption, onToggle) {
  const flags = { box: true, library: box.object.isLibrary, foldable: box.fold };
  const room = Math.floor((width + SIZE.gapX - 8) / 5.6) - (box.mark ? 9 : 0);
  const drawn = shape(
    "g",
    {
      class: `${classesOf(flags)} ${box.mark ?? ""}`,
      transform: `translate(${x} ${y})`,
      "data-id": box.id,
      "data-name": box.name,
    },
    shape("title", {}, [box.name, caption].filter(Boolean).join("\n")),
    shape("rect", { class: "body", width, height, rx: 4 }),
    shape("rect", { class: "head", width, height: SIZE.head, rx: 4 }),
    shape("text", { class: "label", x: SIZE.padding, y: SIZE.head / 2 + 1 }, headLabel(box)),
    box.rows.map((row, at) => drawRow(row, at, width)),
    shape("rect", { class: "outline", width, height, rx: 4 }),
    shape(
      "text",
      { class: "caption", x: 1, y: -6 },
      box.mark && shape("tspan", { class: "mark" }, markLabel(box)),
      shortened(caption, Math.max(room, 4)),
    ),
  );
  if (box.fold) {
    drawn.setAttribute("tabindex", 0);
    drawn.setAttribute("role", "button");
    drawn.setAttribute("aria-expanded", box.fold === "open");
    drawn.onclick = () => onToggle(box.id);
    drawn.onkeydown = (event) => event.key === "Enter" && onToggle(box.id);
  }
  return drawn;
}

/** `edgesOf` goes with the layout. */
function drawGraph({ layout, boxes, captionOf, scale, onToggle, edgesOf = drawEdges }) {
  const { width, height } = layout;
  const all = [...boxes.values()];
  return shape(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, width: width * scale, height: height * scale },
    all.map((box) => edgesOf(layout, boxes, box)),
    all.map((box) => drawBox(box, layout.nodes.get(box.id), captionOf(box), onToggle)),
  );
}
