// Answers questions about the recorded frame. Nothing here tests or blends: it only looks up.

const FATES = [
  { key: "cutOut", name: "cut out", color: [176, 132, 255] },
  { key: "failedStencil", name: "failed stencil", color: [255, 190, 60] },
  { key: "failedDepth", name: "failed depth", color: [255, 100, 100] },
  { key: "written", name: "written", color: [70, 214, 140] },
];
const [CUT_OUT, FAILED_STENCIL, FAILED_DEPTH, WRITTEN] = FATES.keys();

const readJson = id => JSON.parse(document.getElementById(id).textContent);
const frame = readJson("summary");
const packed = readJson("columns");
const changes = await unpackTable(packed.changes);
const fragments = await unpackTable(packed.fragments);
const pixelCount = frame.width * frame.height;
// A target without depth reads as 16 bits of the far plane.
const farDepth = 2 ** (frame.depthBits || 16) - 1;

// Numbers tell alike draws apart.
frame.draws.forEach((draw, index) => draw.name = `${index + 1}.\u00a0${draw.name}`);

// What can be selected: each pass, and each step that has none.
const rows = [];
let changeCount = 0;
for (const step of frame.steps) {
  [step.first, step.end] = [changeCount, changeCount += step.changes];
  step.row = rows.length;
  if (step.passes.length === 0) rows.push({ step });
  for (const index of step.passes) {
    const pass = frame.passes[index];
    Object.assign(pass, { index, row: rows.length, total: FATES.reduce((sum, { key }) => sum + pass[key], 0) });
    rows.push({ step, pass, draw: frame.draws[pass.draw] });
  }
}

function buffersAfter(step) {
  const [words, depths] = [new Uint32Array(pixelCount), new Uint32Array(pixelCount)];
  for (let index = 0; index < step.end; index++) {
    words[changes.pixel[index]] = changes.colorAndStencil[index];
    depths[changes.pixel[index]] = changes.depth[index];
  }
  return { words, depths };
}

function forEachFragmentOf(pass, visit) {
  for (let index = 0; index < fragments.pass.length; index++) {
    if (fragments.pass[index] === pass.index) visit(index, fateOf(fragments.flags[index]));
  }
}

// The pixels whose colour a step changed, and how many of those no later step changes again.
function recoloringBy(step) {
  const words = buffersAfter({ end: step.first }).words;
  const pixels = new Set();
  let count = 0;
  for (let index = step.first; index < changeCount; index++) {
    const [pixel, word] = [changes.pixel[index], changes.colorAndStencil[index]];
    if (colorOf(word) === colorOf(words[pixel])) continue;
    words[pixel] = word;
    if (index < step.end) count = pixels.add(pixel).size;
    else pixels.delete(pixel);
  }
  return { count, lasting: pixels.size };
}

// The steps that reached a pixel, each with its fragments there and what it changed the pixel to.
function historyOf(pixel) {
  const entries = new Map(frame.steps.map(step => [step, { step, fragments: [] }]));
  const occurrences = function* (column) {
    for (let index = -1; (index = column.indexOf(pixel, index + 1)) >= 0;) yield index;
  };
  for (const index of occurrences(fragments.pixel)) {
    entries.get(rows[frame.passes[fragments.pass[index]].row].step).fragments.push(index);
  }
  for (const index of occurrences(changes.pixel)) {
    entries.get(frame.steps.find(step => index < step.end)).change = index;
  }
  return [...entries.values()].filter(entry => entry.fragments.length > 0 || "change" in entry);
}

