// A link that carries a whole list, so that it outlasts any upload.

import { checkSize } from "../ui/files.js";

/** A link may hold a thousand times its own length, so it is unpacked a little at a time. */
const STEP_BYTES = 1024;

/** @param {string} list */
export async function linkTo(list) {
  const stream = new Blob([list]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const packed = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#workshop&list=${packed}`, location.href).href;
}

/** @param {string} packed What follows `list=` in a link. */
export async function listIn(packed) {
  try {
    const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (char) => char.charCodeAt(0));
    let [sent, size] = [0, 0];
    const steps = new ReadableStream({
      pull(controller) {
        if (sent >= bytes.length) controller.close();
        else controller.enqueue(bytes.slice(sent, (sent += STEP_BYTES)));
      },
    });
    const limit = new TransformStream({
      transform(chunk, controller) {
        checkSize({ size: (size += chunk.length) });
        controller.enqueue(chunk);
      },
    });
    const list = steps.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    return await new Response(list).text();
  } catch (cause) {
    throw new Error("This link is cut short or damaged. Ask for it again.", { cause });
  }
}
