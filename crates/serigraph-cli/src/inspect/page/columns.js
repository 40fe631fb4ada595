// Unpacks the columns that columns.rs wrote.

// Reading the stream directly, without a Blob or Response, finishes before the load event.
async function inflate(packed) {
  const { readable, writable } = new DecompressionStream("deflate");
  const [reader, writer, chunks] = [readable.getReader(), writable.getWriter(), []];
  writer.write(packed);
  writer.close();
  for (let chunk; chunk = (await reader.read()).value;) chunks.push(chunk);
  const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let end = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, end);
    end += chunk.length;
  }
  return bytes;
}

async function unpackColumn(text) {
  const letters = atob(text);
  const packed = new Uint8Array(letters.length);
  for (let index = 0; index < letters.length; index++) packed[index] = letters.charCodeAt(index);
  const bytes = await inflate(packed);
  const count = bytes.length / 4;
  const words = new Uint32Array(count);
  for (let index = 0, word = 0; index < count; index++) {
    const difference = bytes[index] | bytes[count + index] << 8
      | bytes[2 * count + index] << 16 | bytes[3 * count + index] << 24;
    words[index] = word = word + difference | 0;
  }
  return words;
}

async function unpackTable(table) {
  const columns = {};
  for (const [name, text] of Object.entries(table)) columns[name] = await unpackColumn(text);
  return columns;
}

const fateOf = flags => flags & 3;
const sampleOf = flags => flags >> 2 & 3;
const isBackFace = flags => (flags & 16) !== 0;
const hasSource = flags => (flags & 32) !== 0;
const visibilityOf = flags => flags >> 6 & 7;
const colorOf = word => word & 0xffffff;
// In a source colour, this byte is the alpha.
const stencilOf = word => word >>> 24;
const channelsOf = word => [word & 255, word >> 8 & 255, word >> 16 & 255];

