import { useLayoutEffect, useState } from "preact/hooks";
import { reportFailure } from "../state/notices";

/**
 * The answer to an asynchronous question, asked again whenever `inputs` change. The last answer stays
 * until the next arrives, so nothing flickers, and an answer that comes too late is dropped.
 */
export function useQuery<T>(ask: () => Promise<T> | undefined, inputs: readonly unknown[]): T | undefined {
  const [answer, setAnswer] = useState<{ value: T }>();
  useLayoutEffect(() => {
    let wanted = true;
    const asked = ask();
    if (asked) asked.then((value) => wanted && setAnswer({ value }), reportFailure);
    else setAnswer(undefined);
    return () => void (wanted = false);
  }, inputs);
  return answer?.value;
}
