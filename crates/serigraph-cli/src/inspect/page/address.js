// Keeps the selection in the page's address, so that it can be shared.

// Browsers ignore or refuse address changes beyond a limit, which may be as low as 100 in 10 seconds,
// and a held key makes about 300. A token bucket allows at most 95, and always writes the last one.
const ADDRESS_BURST = 20;
const ADDRESS_INTERVAL_MS = 135;

const addressBucket = { tokens: ADDRESS_BURST, time: performance.now(), timer: undefined };

function writeAddress(selection) {
  const { row, view, pixel } = selection;
  const [x, y] = positionOf(pixel);
  const hash = `#${new URLSearchParams(pixel === undefined ? { row, view } : { row, view, x, y })}`;
  const [bucket, now] = [addressBucket, performance.now()];
  bucket.tokens = Math.min(bucket.tokens + (now - bucket.time) / ADDRESS_INTERVAL_MS, ADDRESS_BURST);
  bucket.time = now;
  clearTimeout(bucket.timer);
  if (hash === location.hash) return;
  if (bucket.tokens < 1) {
    bucket.timer = setTimeout(writeAddress, Math.ceil((1 - bucket.tokens) * ADDRESS_INTERVAL_MS), selection);
    return;
  }
  bucket.tokens--;
  history.replaceState(null, "", hash);
}

// A field that is missing or out of range gets its default.
function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const below = (name, end) => /^\d+$/.test(fields.get(name)) && fields.get(name) < end ? Number(fields.get(name)) : undefined;
  const pixel = below("y", frame.height) * frame.width + below("x", frame.width);
  return {
    row: below("row", rows.length) ?? rows.length - 1,
    view: Object.hasOwn(VIEWS, fields.get("view")) ? fields.get("view") : "color",
    pixel: Number.isNaN(pixel) ? undefined : pixel,
  };
}

