/** How the signatures, resources and buffers of two builds differ. */

import type { Input } from "../api";
import { Busy, Callout, Empty } from "../ui/Status";
import { useQuery } from "../ui/useQuery";
import { reader } from "../worker/client";
import { Differences } from "./Differences";
import "./interface.css";

export interface Build {
  bytes: Uint8Array;
  /** What Dixel compiled it from. */
  source?: Input;
}

export function InterfaceDifference({ first, second }: { first: Build; second: Build }) {
  const result = useQuery(async () => {
    const [sections, ...sides] = await Promise.all([
      reader.call("compareInterfaces", first.bytes, second.bytes, first.source, second.source),
      ...[first, second].map(({ bytes, source }) => reader.call("reflect", bytes, source)),
    ]);
    const lacksMembers = sides.some(({ buffers }) => buffers.some(({ members }) => members.length === 0));
    return { sections, lacksMembers };
  }, [first.bytes, second.bytes]);
  if (!result) return <Busy label="Comparing" />;
  const { sections, lacksMembers } = result;
  return (
    <div class="interface-difference">
      {lacksMembers && (
        <Callout tone="warning">
          The members of a buffer are not known on both sides, so only the buffers’ sizes are compared.
        </Callout>
      )}
      {sections.length > 0 ? (
        <Differences sections={sections} />
      ) : (
        <Empty icon="check" title="The interface is the same">
          Signatures, resources and buffers do not differ.
        </Empty>
      )}
    </div>
  );
}
