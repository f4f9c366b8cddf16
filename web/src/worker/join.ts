/** Undoes wasm/bindgen/cut. */

/** The bytes of the rest's file before its first piece: a module's header, and a custom section's. */
const headerLength = 15;

/**
 * The whole module. Each piece of the rest is three 32-bit lengths and then bytes: copy so much of the core, skip so
 * much of it, and put in the bytes that follow.
 */
export function join(core: Uint8Array, rest: Uint8Array): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(core.length + rest.length);
  const lengths = new DataView(rest.buffer, rest.byteOffset);
  let [inCore, inRest, size] = [0, headerLength, 0];
  const append = (bytes: Uint8Array) => {
    whole.set(bytes, size);
    size += bytes.length;
  };
  const nextLength = () => lengths.getUint32((inRest += 4) - 4, true);
  while (inRest < rest.length) {
    const [copied, skipped, inserted] = [nextLength(), nextLength(), nextLength()];
    append(core.subarray(inCore, inCore + copied));
    append(rest.subarray(inRest, inRest + inserted));
    inCore += copied + skipped;
    inRest += inserted;
  }
  append(core.subarray(inCore));
  return whole.subarray(0, size);
}
