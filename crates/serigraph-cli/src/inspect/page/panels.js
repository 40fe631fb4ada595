// Builds the list, the details and the history. Names reach the page only as text nodes.

const STEP_NAMES = { Start: "Clear and 2D backdrop", Overlay: "2D overlay" };
const SORT_NAMES = { ByTriangle: ", sorted by triangle", ByPixel: ", sorted by pixel" };

function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children.filter(child => child !== false));
  return node;
}

function styled(node, style) {
  Object.assign(node.style, style);
  return node;
}

const css = color => `rgb(${color})`;
const chip = color => styled(element("span", "chip"), { background: css(color) });
const hex = word => "#" + channelsOf(word).map(channel => channel.toString(16).padStart(2, "0")).join("");
const swatch = word => element("span", "", chip(channelsOf(word)), hex(word));
const queueText = draw => `Queue ${draw.queue}` + (draw.queueName === `${draw.queue}` ? "" : ` (${draw.queueName})`);
const distanceText = draw => draw.distance === null ? "clip space" : `distance ${draw.distance.toFixed(3)}`;
const rowName = ({ step, pass, draw }) => pass ? `${draw.name} · ${pass.name}` : STEP_NAMES[step.kind];

// A button that selects a row.
function rowButton(row, className, ...children) {
  const button = element("button", className, ...children);
  button.dataset.row = row;
  return button;
}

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

function* stepList() {
  let last = {};
  for (const [index, row] of rows.entries()) {
    const { step, pass, draw } = row;
    if (pass && draw.queue !== last.draw?.queue) {
      yield element("div", "queue", queueText(draw) + (SORT_NAMES[step.kind] ?? ""));
    }
    if (pass && draw !== last.draw) {
      const name = Object.assign(element("b", "", draw.name), { title: draw.name });
      yield element("div", "draw", name, element("span", "quiet", `${distanceText(draw)} · ${plural(draw.triangles, "triangle")}`));
    }
    yield pass ? passButton(pass) : rowButton(index, "row", element("span", "name", rowName(row)));
    last = row;
  }
}

function* details(row) {
  const { step, pass, draw } = row;
  yield element("h3", "", rowName(row));
  if (!pass) {
    const isEmpty = frame.draws.length === 0;
    yield element("p", isEmpty ? "verdict warning" : "verdict",
      step.kind === "Start" ? "The buffers as the first object finds them." : `2D drawing changed ${plural(step.changes, "pixel")}.`,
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
}

const line = (...children) => element("span", "line", ...children);
const becoming = (before, after) => before === after ? `${before}` : `${before} → ${after}`;

function contentsText(word, depth) {
  return [swatch(word), frame.depthBits > 0 && `  depth ${depth}`, frame.hasStencil && `  stencil ${stencilOf(word)}`];
}

// The samples of one fragment that fared alike share an entry.
function groupSamples(indices) {
  const groups = [];
  for (const index of indices) {
    const last = groups.at(-1)?.at(-1);
    const isAlike = last !== undefined
      && sampleOf(fragments.flags[last]) < sampleOf(fragments.flags[index])
      && fateOf(fragments.flags[last]) === fateOf(fragments.flags[index])
      && ["pass", "source", "before", "after"].every(name => fragments[name][last] === fragments[name][index]);
    if (isAlike) groups.at(-1).push(index);
    else groups.push([index]);
  }
  return groups;
}

function fragmentEntry(samples, step) {
  const at = Object.fromEntries(Object.entries(fragments).map(([name, column]) => [name, column[samples[0]]]));
  const [pass, fate] = [frame.passes[at.pass], fateOf(at.flags)];
  const place = (isBackFace(at.flags) ? "back face" : "front face")
    + (frame.samples > 1 ? `, sample ${samples.map(index => sampleOf(fragments.flags[index])).join(" ")}` : "");
  const color = step.kind === "ByPixel" ? ["blended later, from far to near"] : [swatch(at.before), " → ", swatch(at.after)];
  const entry = rowButton(pass.row, "event fragment",
    styled(element("span", "fate", FATES[fate].name), { color: css(FATES[fate].color) }),
    element("b", "", rowName(rows[pass.row])),
    element("span", "line quiet", place),
    hasSource(at.flags)
      ? line("shader ", swatch(at.source), ` alpha ${stencilOf(at.source)}`)
      : fate === CUT_OUT && line("discarded by the shader"),
    fate > CUT_OUT && frame.hasStencil && command(pass, "Stencil") !== undefined
      && line(`stencil ${becoming(stencilOf(at.before), stencilOf(at.after))}, with ${command(pass, "Stencil").slice("Stencil ".length)}`),
    fate > FAILED_STENCIL && frame.depthBits > 0
      && line(`depth ${at.depth} is ${fate === FAILED_DEPTH ? "not " : ""}${command(pass, "ZTest").split(" ")[1]} ${at.depthBefore}`, at.depthAfter !== at.depthBefore && ", stored"),
    fate === WRITTEN && pass.writesColor && line("colour ", ...color));
  return styled(entry, { borderColor: css(FATES[fate].color) });
}

function* pixelHistory(pixel) {
  if (pixel === undefined) {
    yield element("h2", "", "Pixel history");
    yield element("p", "quiet", "Click a pixel to see every fragment that fell on it.");
    return;
  }
  yield element("h2", "", `History of pixel ${pixel % frame.width}, ${Math.floor(pixel / frame.width)}`);
  for (const { step, fragments: indices, change } of historyOf(pixel)) {
    for (const samples of groupSamples(indices)) yield fragmentEntry(samples, step);
    const isExplained = indices.length > 0 && step.kind !== "ByPixel" && frame.samples === 1;
    if (change !== undefined && !isExplained) {
      const name = indices.length > 0 ? "The pixel then holds" : rowName(rows[step.row]);
      yield rowButton(step.row, "event", element("b", "", name),
        line(...contentsText(changes.colorAndStencil[change], changes.depth[change])));
    }
  }
}

