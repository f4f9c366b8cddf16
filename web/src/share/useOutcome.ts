import { messageOf } from "../ui/format";
import { useQuery } from "../ui/useQuery";

/** The text that `make` gives, or the reason that it gives none. */
export function useOutcome(
  make: () => Promise<string> | string,
  inputs: readonly unknown[],
): { text?: string; error?: string } {
  const attempt = async () => {
    try {
      return { text: await make() };
    } catch (error) {
      return { error: messageOf(error) };
    }
  };
  return useQuery(attempt, inputs) ?? {};
}
