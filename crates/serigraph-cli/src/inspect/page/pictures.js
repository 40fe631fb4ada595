// Paints the buffers, in the colours of `render --buffer`.

const FARTHEST_GREY = 48;

// One scale serves every step, so that a surface keeps its grey.
let [nearest, farthest] = [farDepth, 0];
for (const depth of changes.depth) {
  if (depth !== farDepth) [nearest, farthest] = [Math.min(nearest, depth), Math.max(farthest, depth)];
}

function depthColor(depth) {
  if (depth === farDepth) return [0, 0, 0];
  const grey = 255 - Math.floor((depth - nearest) * (255 - FARTHEST_GREY) / Math.max(farthest - nearest, 1));
  return [grey, grey, grey];
}

const stencilColor = value => frame.stencilColors[value && 1 + (value - 1) % 7];

// Where a pass has several fragments at a pixel, the one that got farthest is shown.
function fatePainter({ pass }, { words }) {
  const fates = new Int8Array(pixelCount).fill(-1);
  if (pass) {
    forEachFragmentOf(pass, (index, fate) => {
      fates[fragments.pixel[index]] = Math.max(fates[fragments.pixel[index]], fate);
    });
  }
  return pixel => FATES[fates[pixel]]?.color ?? channelsOf(words[pixel]).map(channel => channel >> 2);
}

const VIEWS = {
  color: {
    name: "Colour",
    painter: (_, { words }) => pixel => channelsOf(words[pixel]),
    legend: () => [],
  },
  depth: {
    name: frame.depthBits ? "Depth" : "Depth (none)",
    painter: (_, { depths }) => pixel => depthColor(depths[pixel]),
    legend: () => [...new Set(nearest <= farthest ? [nearest, farthest] : [])]
      .map(depth => [depthColor(depth), depth]).concat([[depthColor(farDepth), "far plane"]]),
  },
  stencil: {
    name: frame.hasStencil ? "Stencil" : "Stencil (none)",
    painter: (_, { words }) => pixel => stencilColor(stencilOf(words[pixel])),
    legend: ({ words }) => [...new Set(words.map(stencilOf))].sort((a, b) => a - b).slice(0, 12)
      .map(value => [stencilColor(value), value]),
  },
  fates: {
    name: "Fragments",
    painter: fatePainter,
    legend: () => FATES.map(({ color, name }) => [color, name]),
  },
};

function paint(canvas, colorAt) {
  const image = new ImageData(frame.width, frame.height);
  image.data.fill(255);
  for (let pixel = 0; pixel < pixelCount; pixel++) image.data.set(colorAt(pixel), 4 * pixel);
  canvas.getContext("2d").putImageData(image, 0, 0);
}

