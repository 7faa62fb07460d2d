// Saved work in an address: deflated, then in URL-safe Base64.

/** As `MAX_BYTES` in src/saved. */
export const MAX_SAVED_BYTES = 8 << 20;

/** @param {string} text @param {string} page @param {string} [language] */
export async function linkTo(text, page, language) {
  const packed = await new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const encoded = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const url = new URL(page);
  if (language) url.searchParams.set("lang", language);
  url.hash = `#/s/${encoded.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  return url.href;
}

/**
 * Rejects if the link is damaged. It stops inflating just past the limit, and leaves the refusal to the reader.
 * @param {string} hash
 */
export async function unpack(hash) {
  const encoded = hash.match(/^#\/s\/([\w-]*)/)?.[1] ?? "";
  const bytes = Uint8Array.from(atob(encoded.replaceAll("-", "+").replaceAll("_", "/")), (character) => character.charCodeAt(0));
  // A little at a time, since one chunk is inflated whole.
  const pieces = Array.from({ length: Math.ceil(bytes.length / 1024) }, (_, nth) => bytes.subarray(nth * 1024, (nth + 1) * 1024)).values();
  const source = new ReadableStream({
    pull(controller) {
      const { done, value } = pieces.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
  const reader = source.pipeThrough(new DecompressionStream("deflate")).pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let piece; text.length <= MAX_SAVED_BYTES && !(piece = await reader.read()).done; ) text += piece.value;
  await reader.cancel();
  return text;
}
