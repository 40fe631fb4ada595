// The list of draws and passes.

const SORT_NAMES = { ByTriangle: ", sorted by triangle", ByPixel: ", sorted by pixel" };

function passButton(pass) {
  const share = ({ key, color }) =>
    styled(element("span", ""), { width: `${100 * pass[key] / (pass.total || 1)}%`, background: css(color) });
  const button = rowButton(pass.row, "row pass",
    element("span", "name", pass.name),
    element("span", pass.written ? "quiet" : "idle", `${number(pass.written)} of ${number(pass.total)}`),
    element("span", "bar", ...FATES.map(share)));
  button.title = FATES.map(({ key, name }) => `${number(pass[key])} ${name}`).concat("", pass.state).join("\n");
  return button;
}

// It selects the draw's last pass, so that the pictures show the whole draw.
function drawButton(draw) {
  const button = rowButton(draw.lastRow, "draw",
    element("b", "", draw.name),
    element("span", "quiet", `${distanceText(draw)} · ${plural(draw.triangles, "triangle")}`));
  return Object.assign(button, { title: draw.name });
}

function* stepList() {
  let last = {};
  for (const [index, row] of rows.entries()) {
    const { step, pass, draw } = row;
    if (pass && draw.queue !== last.draw?.queue) {
      yield element("div", "queue", queueText(draw) + (SORT_NAMES[step.kind] ?? ""));
    }
    if (pass && draw !== last.draw) yield draw.button = drawButton(draw);
    yield row.button = pass ? passButton(pass) : rowButton(index, "row", element("span", "name", rowName(row)));
    last = row;
  }
}

function markInList({ button, draw }) {
  const list = byId("steps");
  for (const marked of list.querySelectorAll("[aria-current], .selected")) {
    marked.ariaCurrent = null;
    marked.classList.remove("selected");
  }
  button.ariaCurrent = true;
  draw?.button.classList.add("selected");
  setTabStop(list, button);
}

function revealInList({ button, draw }) {
  for (const node of [draw?.button ?? button, button]) reveal(byId("steps"), node);
}

