// Explains why a pass shows what it does, or nothing.

const number = value => value.toLocaleString("en");
const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const command = (pass, word) => pass.state.find(line => line.startsWith(word));

function stencilValuesThatFailed(pass) {
  const values = new Set();
  forEachFragmentOf(pass, (index, fate) => {
    if (fate === FAILED_STENCIL) values.add(stencilOf(fragments.before[index]));
  });
  return [...values].sort((a, b) => a - b).slice(0, 8).join(", ");
}

function whyNothingIsWritten(pass) {
  const share = count => count === pass.total ? "All" : number(count);
  return [
    pass.cutOut > 0
      && `${share(pass.cutOut)} were cut out, by the shader or for too low an alpha.`,
    pass.failedStencil > 0
      && `${share(pass.failedStencil)} failed the stencil test, where the buffer held ${stencilValuesThatFailed(pass)}.`,
    pass.failedDepth > 0
      && `${share(pass.failedDepth)} failed ${command(pass, "ZTest")} against the depth drawn so far.`,
  ].filter(Boolean).join(" ");
}

// What became of the pixels that a pass coloured.
function colorVerdict({ pixels: { final, blendedOver, underOverlay, drawnOver } }) {
  const count = final + blendedOver + underOverlay + drawnOver;
  const colored = `It coloured ${plural(count, "pixel")}`;
  if (drawnOver === count) return { text: `${colored}, but each is drawn over later.`, isWarning: true };
  const later = [
    [blendedOver, "shows", "show", "through later blending"],
    [drawnOver, "is", "are", "drawn over later"],
    [underOverlay, "is", "are", "changed by the 2D overlay"],
  ].filter(([part]) => part > 0).map(([part, one, many, rest]) =>
    ` ${part === count ? `Each ${one}` : `${number(part)} ${part === 1 ? one : many}`} ${rest}.`);
  return { text: `${colored}.${later.join("")}` };
}

function changesColor(pass) {
  let changes = false;
  forEachFragmentOf(pass, index => changes ||= colorOf(fragments.before[index]) !== colorOf(fragments.after[index]));
  return changes;
}

function verdictOf({ step, pass, draw }) {
  const warn = text => ({ text, isWarning: true });
  if (pass.total === 0 && draw.triangles > 0) {
    return warn(pass.triangles === 0
      ? `No fragments. Every triangle is removed by ${command(pass, "Cull")}, lies out of view, or is too small to cover a pixel.`
      : "No fragments. The triangles that are left cover no pixel.");
  }
  if (pass.total > 0 && pass.written === 0) {
    const marks = step.kind === "Pass" && step.changes > 0 ? ` Failing still changed the stencil at ${plural(step.changes, "pixel")}.` : "";
    return { text: `No fragment was written. ${whyNothingIsWritten(pass)}${marks}`, isWarning: !marks };
  }
  if (step.kind !== "Pass") {
    const unit = step.kind === "ByPixel" ? "pixel" : "triangle";
    const { text = "", isWarning } = Object.values(pass.pixels).some(Boolean) ? colorVerdict(pass) : {};
    const sorted = `This queue is sorted by ${unit}, so its passes are drawn together. The buffers are shown after all of them.`;
    return { text: `${text} ${sorted}`.trim(), isWarning };
  }
  if (!pass.writesColor) {
    return step.changes > 0
      ? { text: `It writes no colour, and changed depth or stencil at ${plural(step.changes, "pixel")}.` }
      : warn("It writes no colour, and left depth and stencil as they were.");
  }
  if (!changesColor(pass)) return warn(`Its fragments passed, but with ${command(pass, "Blend ")} they left every colour as it was.`);
  return colorVerdict(pass);
}

