// Paints the buffers, in the colours of `render --buffer`. A colour is a word with red in its low byte.

const FARTHEST_GREY = 48;
const OPAQUE = 0xff000000;

const wordOf = ([red, green, blue]) => red | green << 8 | blue << 16;
const FATE_COLORS = FATES.map(({ color }) => wordOf(color));
const STENCIL_COLORS = Uint32Array.from({ length: 256 }, (_, value) => wordOf(frame.stencilColors[value && 1 + (value - 1) % 7]));

// One scale serves every step, so that a surface keeps its grey.
const [nearest, farthest] = (() => {
  let [least, most] = [farDepth, 0];
  for (let index = 0; index < changeCount; index++) {
    const depth = changes.depth[index];
    if (depth === farDepth) continue;
    least = Math.min(least, depth);
    most = Math.max(most, depth);
  }
  return [least, most];
})();

function depthColor(depth) {
  if (depth === farDepth) return 0;
  return 0x010101 * (255 - Math.floor((depth - nearest) * (255 - FARTHEST_GREY) / Math.max(farthest - nearest, 1)));
}

// At each pixel, the fate of the selected pass's fragment that passed the most tests, or -1.
const fates = new Int8Array(pixelCount);
let pixelsWithFates = [];

// Returns lists of the pixels whose fate may have changed.
function findFatesOf({ step, pass }) {
  const before = pixelsWithFates;
  pixelsWithFates = fragments.pixel.subarray(step.firstFragment, step.fragmentEnd);
  fates.fill(-1);
  if (pass) {
    forEachFragmentOf(pass, (index, fate) => {
      fates[fragments.pixel[index]] = Math.max(fates[fragments.pixel[index]], fate);
    });
  }
  return [before, pixelsWithFates];
}

function stencilLegend() {
  const isPresent = new Uint8Array(256);
  for (let pixel = 0; pixel < pixelCount; pixel++) isPresent[stencilOf(buffers.words[pixel])] = 1;
  return [...isPresent.keys()].filter(value => isPresent[value]).slice(0, 12).map(value => [STENCIL_COLORS[value], value]);
}

const VIEWS = {
  color: {
    name: "Colour",
    colorAt: pixel => colorOf(buffers.words[pixel]),
    legend: () => [],
  },
  depth: {
    name: frame.depthBits ? "Depth" : "No depth",
    colorAt: pixel => depthColor(buffers.depths[pixel]),
    legend: () => [...new Set(nearest <= farthest ? [nearest, farthest] : [])]
      .map(depth => [depthColor(depth), depth]).concat([[depthColor(farDepth), "far plane"]]),
  },
  stencil: {
    name: frame.hasStencil ? "Stencil" : "No stencil",
    colorAt: pixel => STENCIL_COLORS[stencilOf(buffers.words[pixel])],
    legend: stencilLegend,
  },
  fates: {
    name: "Fragments",
    // Pixels that the pass did not reach are dimmed to a quarter.
    colorAt: pixel => fates[pixel] < 0 ? buffers.words[pixel] >> 2 & 0x3f3f3f : FATE_COLORS[fates[pixel]],
    legend: () => FATES.map(({ color, name }) => [wordOf(color), name]),
  },
};

// Paints views on a canvas that holds every `stride`th pixel each way.
class Painter {
  constructor(canvas, stride) {
    const [width, height] = [frame.width, frame.height].map(side => Math.ceil(side / stride));
    this.context = Object.assign(canvas, { width, height }).getContext("2d");
    this.image = new ImageData(width, height);
    this.words = new Int32Array(this.image.data.buffer);
    this.stride = stride;
  }

  paint({ colorAt }) {
    const { words, stride, image: { width, height } } = this;
    for (let y = 0, index = 0; y < height; y++) {
      for (let x = 0, pixel = y * stride * frame.width; x < width; x++, pixel += stride) {
        words[index++] = colorAt(pixel) | OPAQUE;
      }
    }
    this.context.putImageData(this.image, 0, 0);
  }

  // Repaints only the pixels in `lists`. The stride must be 1.
  update({ colorAt }, lists) {
    const { words } = this;
    for (const pixels of lists) {
      for (let index = 0; index < pixels.length; index++) words[pixels[index]] = colorAt(pixels[index]) | OPAQUE;
    }
    this.context.putImageData(this.image, 0, 0);
  }
}

