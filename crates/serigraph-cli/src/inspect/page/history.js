// Every fragment that fell on the selected pixel, and which of them gave its final colour.

const line = (...children) => element("span", "line", ...children);
const transition = (before, after) => before === after ? `${before}` : `${before} → ${after}`;

function withVisibility(entry, visibility) {
  if (visibility !== NO_COLOR) entry.append(element("span", "visibility", VISIBILITIES[visibility]));
  entry.classList.toggle("final", visibility === FINAL);
  return entry;
}

// The samples of one fragment share an entry if they had the same outcome.
function groupSamples(indices) {
  const groups = [];
  for (const index of indices) {
    const last = groups.at(-1)?.at(-1);
    const isAlike = last !== undefined
      && sampleOf(fragments.flags[last]) < sampleOf(fragments.flags[index])
      && [fateOf, visibilityOf].every(field => field(fragments.flags[last]) === field(fragments.flags[index]))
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
  const color = step.kind === "ByPixel" ? ["blended from far to near"] : [swatch(at.before), " → ", swatch(at.after)];
  const entry = rowButton(pass.row, "event fragment",
    styled(element("span", "fate", FATES[fate].name), { color: css(FATES[fate].color) }),
    element("b", "", rowName(rows[pass.row])),
    element("span", "line quiet", place),
    hasSource(at.flags)
      ? line("shader ", swatch(at.source), ` alpha ${stencilOf(at.source)}`)
      : fate === CUT_OUT && line("discarded by the shader"),
    fate > CUT_OUT && frame.hasStencil && command(pass, "Stencil") !== undefined
      && line(`stencil ${transition(stencilOf(at.before), stencilOf(at.after))}, with ${command(pass, "Stencil").slice("Stencil ".length)}`),
    fate > FAILED_STENCIL && frame.depthBits > 0
      && line(`depth ${at.depth} is ${fate === FAILED_DEPTH ? "not " : ""}${command(pass, "ZTest").split(" ")[1]} ${at.depthBefore}`, at.depthAfter !== at.depthBefore && ", stored"),
    fate === WRITTEN && pass.writesColor && line("colour ", ...color));
  return withVisibility(styled(entry, { borderLeftColor: css(FATES[fate].color) }), visibilityOf(at.flags));
}

function* historyEntries(pixel) {
  const steps = historyOf(pixel);
  const [last, beforeLast] = steps.filter(step => "change" in step).reverse();
  const colorAfter = ({ change }) => colorOf(changes.colorAndStencil[change]);
  const isOverlaid = last.step.kind === "Overlay" && colorAfter(last) !== colorAfter(beforeLast);
  const hasFinalFragment = steps.some(step => step.fragments.some(index => visibilityOf(fragments.flags[index]) === FINAL));
  const finalStep = isOverlaid ? last.step : !hasFinalFragment && frame.steps[0];

  for (const { step, fragments: indices, change } of steps) {
    for (const samples of groupSamples(indices)) yield fragmentEntry(samples, step);
    const isExplained = indices.length > 0 && step.kind !== "ByPixel" && frame.samples === 1;
    if (change !== undefined && !isExplained) {
      const name = indices.length > 0 ? "The pixel then holds" : rowName(rows[step.row]);
      const entry = rowButton(step.row, "event", element("b", "", name),
        line(...contentsText(changes.colorAndStencil[change], changes.depth[change])));
      yield withVisibility(entry, step === finalStep ? FINAL : NO_COLOR);
    }
  }
}

function showHistory(pixel) {
  const pane = byId("events");
  byId("pixel").textContent = pixel === undefined ? "Pixel history" : `History of pixel ${positionOf(pixel).join(", ")}`;
  if (pixel === undefined) {
    fill("events", [element("p", "quiet", "Click a pixel to see every fragment that fell on it.")]);
    return;
  }
  fill("events", historyEntries(pixel));
  const final = pane.querySelector(".final");
  pane.scrollTop = 0;
  reveal(pane, final);
  setTabStop(pane, final);
}

function markInHistory(row) {
  for (const entry of byId("events").querySelectorAll("[data-row]")) {
    entry.ariaCurrent = Number(entry.dataset.row) === row;
    entry.classList.toggle("later", Number(entry.dataset.row) > row);
  }
}

