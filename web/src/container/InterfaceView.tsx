/** What an application must know of a shader: its buffers, its signatures and its resources. */

import { plural, sentence } from "../ui/format";
import { Busy, Callout, Empty } from "../ui/Status";
import { useQuery } from "../ui/useQuery";
import { BufferView } from "./BufferView";
import { ByteLink } from "./ByteLink";
import { type Doc, reader } from "./documents";
import { placeOf } from "./registers";
import { Table } from "./Table";
import type { Signature } from "./types";
import "./interface.css";

const mostBuffers = 64;

export function InterfaceView({ doc: wanted }: { doc: Doc }) {
  const result = useQuery(
    async () => ({ doc: wanted, ...(await reader.call("reflect", wanted.bytes, wanted.source)) }),
    [wanted],
  );
  if (!result) return <Busy label="Reading the interface" />;
  const { doc, signatures, resources, buffers, notes } = result;
  if (signatures.length + resources.length + notes.length === 0) {
    return (
      <Empty icon="list" title="No inputs, outputs or resources">
        A resource is listed once the code uses it.
      </Empty>
    );
  }
  return (
    <div class="scroll interface" tabIndex={0}>
      {notes.slice(0, mostBuffers).map((note) => (
        <Callout key={note} tone="warning">
          {note}
        </Callout>
      ))}
      {buffers.slice(0, mostBuffers).map((buffer, index) => (
        <BufferView key={index} buffer={buffer} />
      ))}
      {buffers.length > mostBuffers && (
        <p class="muted">And {plural(buffers.length - mostBuffers, "more buffer")}.</p>
      )}
      <div class="interface-columns">
        {signatures.map((signature) => (
          <SignatureTable key={signature.name} doc={doc} signature={signature} />
        ))}
        {resources.length > 0 && (
          <section>
            <h3>Resources</h3>
            <Table label="Resources" titles={["Name", "Kind", "Registers"]} items={resources}>
              {({ name, kind, registers }) => (
                <tr>
                  <th scope="row">{name || <span class="muted">no name</span>}</th>
                  <td>{kind}</td>
                  <td>{registers}</td>
                </tr>
              )}
            </Table>
          </section>
        )}
      </div>
    </div>
  );
}

function SignatureTable({ doc, signature: { name, elements } }: { doc: Doc; signature: Signature }) {
  return (
    <section>
      <h3>{sentence(name)}</h3>
      <Table label={sentence(name)} titles={["Semantic", "Type", "Register", "Used"]} items={elements}>
        {(element) => (
          <tr>
            <th scope="row">
              <ByteLink doc={doc} bits={element.bits}>
                {element.semantic}
              </ByteLink>
            </th>
            <td>{element.typeName}</td>
            <td>{placeOf(element)}</td>
            <td>{element.used}</td>
          </tr>
        )}
      </Table>
    </section>
  );
}
