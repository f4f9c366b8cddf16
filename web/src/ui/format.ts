/** Numbers and errors as the page words them. */

/** "1 line", "2,000 lines". */
export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? noun : nouns}`;
}

export function byteSize(bytes: number): string {
  if (bytes < 10 * 1024) return plural(bytes, "byte");
  return bytes < 1 << 20 ? `${Math.round(bytes / 1024)} KiB` : `${+(bytes / (1 << 20)).toFixed(1)} MiB`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A message with a capital at its start, unless it starts with a register such as `u3`. */
export function sentence(message: string): string {
  return message.replace(/^[a-z](?!\d)/, (first) => first.toUpperCase());
}
