/** How two variants differ in what an application sees of them. */

import type { Build } from "../container/calls";
import { Differences } from "../container/Differences";
import { Busy, Callout, Empty } from "../ui/Status";
import { useQuery } from "../ui/useQuery";
import { reader } from "../worker/client";

export function InterfaceDifference({ before, after }: { before: Build; after: Build }) {
  const result = useQuery(() => reader.call("interfaceDifferences", before, after), [before, after]);
  if (!result) return <Busy label="Comparing" />;
  const { sections, lacksMembers } = result;
  return (
    <div class="pane-body variant-interface">
      {lacksMembers && (
        <Callout tone="warning">
          The members of a buffer are not known on both sides, so only the buffers’ sizes are compared.
        </Callout>
      )}
      {sections.length > 0 ? (
        <div class="scroll">
          <Differences sections={sections} />
        </div>
      ) : (
        <Empty icon="check" title={lacksMembers ? "Nothing else differs" : "The interface is the same"}>
          Both have the same signatures, resources and root signature.
        </Empty>
      )}
    </div>
  );
}
