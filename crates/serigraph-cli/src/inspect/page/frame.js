// Looks things up in the recorded frame. Nothing here tests or blends.

const FATES = [
  { key: "cutOut", name: "cut out", color: [176, 132, 255] },
  { key: "failedStencil", name: "failed stencil", color: [255, 190, 60] },
  { key: "failedDepth", name: "failed depth", color: [255, 100, 100] },
  { key: "written", name: "written", color: [70, 214, 140] },
];
const [CUT_OUT, FAILED_STENCIL, FAILED_DEPTH, WRITTEN] = FATES.keys();

// In the order of `Visibility` in visibility.rs.
const VISIBILITIES = ["", "drawn over later", "under the 2D overlay", "shows through later blending", "gives the final colour"];
const [NO_COLOR, , , , FINAL] = VISIBILITIES.keys();

const readJson = id => JSON.parse(document.getElementById(id).textContent);
const frame = readJson("summary");
const packed = readJson("columns");
const changes = await unpackTable(packed.changes);
const fragments = await unpackTable(packed.fragments);
const pixelCount = frame.width * frame.height;
// A target without depth reads as 16 bits of the far plane.
const farDepth = 2 ** (frame.depthBits || 16) - 1;

const clamp = (value, end) => Math.max(0, Math.min(value, end - 1));
const pixelAt = (x, y) => clamp(y, frame.height) * frame.width + clamp(x, frame.width);
const positionOf = pixel => [pixel % frame.width, Math.floor(pixel / frame.width)];

// Draws may share a name, so each gets a number.
frame.draws.forEach((draw, index) => draw.name = `${index + 1}.\u00a0${draw.name}`);

// What can be selected: each pass, and each step that has none.
const rows = [];
let [changeCount, fragmentCount] = [0, 0];
for (const step of frame.steps) {
  step.changeEnd = changeCount += step.changes;
  [step.firstFragment, step.fragmentEnd] = [fragmentCount, fragmentCount += step.fragments];
  step.row = rows.length;
  if (step.passes.length === 0) rows.push({ step });
  for (const index of step.passes) {
    const pass = frame.passes[index];
    const draw = Object.assign(frame.draws[pass.draw], { lastRow: rows.length });
    Object.assign(pass, { index, step, row: rows.length, total: FATES.reduce((sum, { key }) => sum + pass[key], 0) });
    rows.push({ step, pass, draw });
  }
}

// The buffers after the first `applied` changes. Each change keeps the values that it replaced, so
// a step either way costs only the pixels that it changed.
const buffers = { words: new Uint32Array(pixelCount), depths: new Uint32Array(pixelCount), applied: 0 };
const replaced = { words: new Uint32Array(changeCount), depths: new Uint32Array(changeCount) };

// Returns the pixels that changed.
function moveBuffersTo({ changeEnd }) {
  const [{ words, depths, applied }, { pixel, colorAndStencil, depth }] = [buffers, changes];
  for (let index = applied; index < changeEnd; index++) {
    replaced.words[index] = words[pixel[index]];
    replaced.depths[index] = depths[pixel[index]];
    words[pixel[index]] = colorAndStencil[index];
    depths[pixel[index]] = depth[index];
  }
  for (let index = applied - 1; index >= changeEnd; index--) {
    words[pixel[index]] = replaced.words[index];
    depths[pixel[index]] = replaced.depths[index];
  }
  buffers.applied = changeEnd;
  return pixel.subarray(Math.min(applied, changeEnd), Math.max(applied, changeEnd));
}

function forEachFragmentOf(pass, visit) {
  for (let index = pass.step.firstFragment; index < pass.step.fragmentEnd; index++) {
    if (fragments.pass[index] === pass.index) visit(index, fateOf(fragments.flags[index]));
  }
}

// The steps that reached a pixel, each with its fragments there in blending order, and its change.
function historyOf(pixel) {
  const entries = new Map(frame.steps.map(step => [step, { step, fragments: [] }]));
  const occurrences = function* (column) {
    for (let index = -1; (index = column.indexOf(pixel, index + 1)) >= 0;) yield index;
  };
  for (const index of occurrences(fragments.pixel)) {
    entries.get(frame.passes[fragments.pass[index]].step).fragments.push(index);
  }
  for (const index of occurrences(changes.pixel)) {
    entries.get(frame.steps.find(step => index < step.changeEnd)).change = index;
  }
  for (const entry of entries.values()) {
    if (entry.step.kind === "ByPixel") entry.fragments.sort((a, b) => fragments.depth[b] - fragments.depth[a]);
  }
  return [...entries.values()].filter(entry => entry.fragments.length > 0 || "change" in entry);
}

