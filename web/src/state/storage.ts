/** JSON in the browser's storage, which may be full, blocked or hold anything. */

type Area = "localStorage" | "sessionStorage";

export function readStored(key: string, area: Area = "localStorage"): unknown {
  try {
    return JSON.parse(window[area].getItem(`dixel.${key}`) ?? "");
  } catch {
    return undefined;
  }
}

/** Stores `value`, or removes the key if it is undefined. Returns whether that worked. */
export function store(key: string, value: unknown, area: Area = "localStorage"): boolean {
  try {
    if (value === undefined) window[area].removeItem(`dixel.${key}`);
    else window[area].setItem(`dixel.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** What follows `prefix` in each key of local storage that starts with it. */
export function storedKeys(prefix: string): string[] {
  const start = `dixel.${prefix}`;
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(start) ? key.slice(start.length) : []));
  } catch {
    return [];
  }
}
