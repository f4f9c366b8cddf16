import { plural } from "../ui/format";
import { Busy, Empty } from "../ui/Status";
import { useQuery } from "../ui/useQuery";
import { reader } from "../worker/client";

/** What differs between two containers, outside of their code. */
export function InterfaceDifference({ before, after }: { before: Uint8Array; after: Uint8Array }) {
  const sections = useQuery(() => reader.call("interfaceDifferences", before, after), [before, after]);
  if (!sections) return <Busy label="Comparing" />;
  if (sections.length === 0) return <Empty icon="check" title="The signatures and bindings are the same" />;
  return (
    <div class="scroll" tabIndex={0}>
      <table class="table variant-table">
        <thead>
          <tr>
            <th>Field</th>
            <th>Pinned</th>
            <th>In the editor</th>
          </tr>
        </thead>
        {sections.map(({ name, differences, omitted }) => (
          <tbody key={name}>
            {differences.map(({ path, first, second }, index) => (
              <tr key={index}>
                <th scope="row">{[name, ...path].join(" › ")}</th>
                {[first, second].map((side) => (
                  <td class={side ? "code" : "muted"}>{side ? side.value || "present" : "absent"}</td>
                ))}
              </tr>
            ))}
            {omitted > 0 && (
              <tr>
                <td colSpan={3}>And {plural(omitted, "more difference")}.</td>
              </tr>
            )}
          </tbody>
        ))}
      </table>
    </div>
  );
}
