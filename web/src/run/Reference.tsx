/** Runs the compiled shader and another compiler's container on the same inputs. */

import { signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { referenceTaker } from "../container/open";
import { upToDate } from "../state/compilation";
import { detailsTab } from "../state/layout";
import { inputId } from "../state/session";
import { Button } from "../ui/Button";
import { pickFiles } from "../ui/files";
import { messageOf, plural, sentence } from "../ui/format";
import { Inline } from "../ui/Markdown";
import { Callout, Spinner } from "../ui/Status";
import { useQuery } from "../ui/useQuery";
import { inputs } from "./inputs";
import { createLab } from "./lab";

export const verdictTones = { same: "success", differs: "danger", notRun: "warning" } as const;

const reference = signal<{ name: string; bytes: Uint8Array }>();
inputId.subscribe(() => (reference.value = undefined));

export async function chooseReference(): Promise<void> {
  const [file] = await pickFiles();
  if (file) reference.value = { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

export function Reference() {
  const [chosen, current, isInView] = [reference.value, upToDate.value, detailsTab.value === "run"];
  useEffect(() => {
    referenceTaker.value = isInView ? (name, bytes) => (reference.value = { name, bytes }) : undefined;
    return () => (referenceTaker.value = undefined);
  }, [isInView]);

  const lab = useMemo(createLab, []);
  const question = useMemo(() => ({}), [chosen, current, inputs.value]);
  const answer = useQuery(() => {
    lab.cancel();
    if (!chosen || !current) return undefined;
    return lab.call("checkAgainst", current.input, current.job.options, chosen.bytes, inputs.peek()).then(
      (agreement) => ({ question, agreement, refusal: "" }),
      (error) => ({ question, agreement: undefined, refusal: messageOf(error) }),
    );
  }, [question]);
  if (!chosen) return null;

  const { agreement, refusal } =
    answer?.question === question ? answer : { agreement: undefined, refusal: "" };
  return (
    <section class="run-reference" aria-label="Check against a container">
      <Callout tone={agreement ? verdictTones[agreement.verdict] : refusal ? "warning" : "accent"}>
        <strong>{chosen.name}: </strong>
        {agreement || refusal ? (
          <Inline text={`${sentence(agreement?.summary ?? refusal)}.`} />
        ) : (
          <Spinner label="Checking" />
        )}
        {agreement && agreement.verdict !== "notRun" && (
          <p>
            The inputs reached {agreement.reached[0]} of our{" "}
            {plural(agreement.instructions[0], "instruction")}.
          </p>
        )}
      </Callout>
      <Button icon="close" label="Stop checking against it" onClick={() => (reference.value = undefined)} />
    </section>
  );
}
