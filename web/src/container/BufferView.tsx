/** One buffer: drawn in rows of 16 bytes, listed by member, and as a C++ struct. */

import { useState } from "preact/hooks";
import { Button, CopyButton } from "../ui/Button";
import { classes } from "../ui/classes";
import { plural } from "../ui/format";
import { type Cell, rowBytes, rowsOf } from "./registers";
import { Table } from "./Table";
import type { BufferLayout, BufferMember } from "./types";

const hueCount = 6;

export function BufferView({ buffer }: { buffer: BufferLayout }) {
  const { resource, hasRows, size, padding, members, cpp } = buffer;
  const [showsCpp, setShowsCpp] = useState(false);
  const title = `${resource.kind} ${resource.name || resource.registers}`;
  return (
    <section class="buffer" aria-label={title}>
      <div class="interface-heading">
        <div>
          <h3>
            <span class="muted">{resource.kind}</span> {resource.name}
          </h3>
          <p class="muted">
            {resource.registers} · {plural(size, "byte")}
            {!hasRows && " an element"}
            {members.length > 0 && (padding > 0 ? `, ${padding} of them padding` : ", no padding")}
          </p>
        </div>
        {cpp && (
          <>
            <Button variant="outlined" icon="code" pressed={showsCpp} onClick={() => setShowsCpp(!showsCpp)}>
              C++
            </Button>
            <CopyButton variant="outlined" label="Copy as a C++ struct" text={cpp} />
          </>
        )}
      </div>
      {members.length > 0 && (
        <div class="interface-columns">
          <Drawing buffer={buffer} />
          <Table label={`Members of ${title}`} titles={["Member", "Type", "Offset", "Size"]} items={members}>
            {(member) => <MemberRow member={member} />}
          </Table>
        </div>
      )}
      {showsCpp && cpp && (
        <pre class="code buffer-cpp" tabIndex={0}>
          {cpp}
        </pre>
      )}
    </section>
  );
}

function MemberRow({
  member: { name, typeName, depth, offset, size, stride, bits },
}: {
  member: BufferMember;
}) {
  return (
    <tr class={classes(!name && "is-padding")}>
      <th scope="row" style={{ "--depth": Math.min(depth, 4) }}>
        {name || typeName}
      </th>
      <td>
        {name && typeName}
        {stride !== undefined && <span class="muted"> stride&nbsp;{stride}</span>}
        {bits && <span class="muted">{` bits\u00a0${bits.start}–${bits.end - 1}`}</span>}
      </td>
      <td>{offset}</td>
      <td>{size}</td>
    </tr>
  );
}

/** The table beside it says the same in words. */
function Drawing({ buffer: { runs, size } }: { buffer: BufferLayout }) {
  return (
    <div class="byte-rows" role="img" aria-label={`The buffer in rows of ${rowBytes} bytes`}>
      <div class="byte-row ruler">
        <span />
        {[0, 4, 8, 12].map((column) => (
          <span key={column}>+{column}</span>
        ))}
      </div>
      {rowsOf(runs, size).map(({ offset, count, cells }) => (
        <div key={offset} class="byte-row">
          <span class="row-offset">{offset}</span>
          {cells.map((cell) => (
            <Bytes key={cell.offset} cell={cell} rows={count} />
          ))}
        </div>
      ))}
    </div>
  );
}

function Bytes({ cell: { run, offset, size }, rows }: { cell: Cell; rows: number }) {
  const hue = run && `--hue-${(run.owner % hueCount) + 1}`;
  const colours = hue && { color: `var(${hue})`, background: `var(${hue}-soft)` };
  return (
    <span
      class={classes("byte-run", !run && "is-padding", run?.isFolded && "is-folded")}
      style={{ gridColumn: `span ${Math.min(size, rowBytes)}`, ...colours }}
      title={`${run?.label ?? "Padding"}: ${plural(run?.size ?? size, "byte")} at ${run?.offset ?? offset}`}
    >
      {run?.label ?? (size >= 4 && "padding")}
      {rows > 1 && ` (${plural(rows, "row")})`}
    </span>
  );
}
