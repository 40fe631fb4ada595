// The selected row's state, counts and verdict.

function* details(row) {
  const { step, pass, draw } = row;
  yield element("h3", "", rowName(row));
  if (!pass) {
    const isEmpty = frame.draws.length === 0;
    yield element("p", isEmpty ? "verdict warning" : "verdict",
      step.kind === "Start" ? "The buffers before the first object is drawn." : `2D drawing changed ${plural(step.changes, "pixel")}.`,
      isEmpty && " There are no objects: one that is wholly out of view is dropped when it is submitted.");
    return;
  }
  yield element("div", "quiet", `${queueText(draw)} · ${distanceText(draw)}`);
  const { text, isWarning } = verdictOf(row);
  yield element("p", isWarning ? "verdict warning" : "verdict", text);
  yield element("div", "counts", ...FATES.map(({ key, name, color }) =>
    styled(element("div", "", element("b", key, number(pass[key])), name), { borderColor: css(color) })));
  yield element("div", "quiet",
    `${plural(pass.total, frame.samples > 1 ? "sample" : "fragment")} from ${plural(pass.triangles, "triangle")} after culling and clipping`);
  yield element("pre", "", element("span", "quiet", `// ${pass.shader}\n`), pass.state.join("\n"));
  if (!draw.source) return;
  const { model, nodes, materials } = draw.source;
  yield element("dl", "", ...[["Model", [model]], ["Node", nodes], ["Material", materials]]
    .filter(([, names]) => names.length > 0)
    .flatMap(([term, names]) => [element("dt", "quiet", names.length > 1 ? `${term}s` : term), element("dd", "", names.join(", "))]));
}

