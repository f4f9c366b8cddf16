/** One table of what the module, PSV0 and the root signature say of each register. */

import { Button } from "../ui/Button";
import { classes } from "../ui/classes";
import { plural, sentence } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Callout, Empty } from "../ui/Status";
import { ByteLink } from "./ByteLink";
import { close, type Doc } from "./documents";
import { Mismatches } from "./Mismatches";
import { chooseContainer } from "./open";
import type { BindingRow, BindingTable, Linked } from "./types";
import "./views.css";

export interface Bindings {
  shader: Doc;
  separate?: Doc;
  table: BindingTable;
  mismatches: Linked[];
}

const mostRows = 300;

export function BindingsView({ bindings }: { bindings: Bindings }) {
  const { shader, separate, table } = bindings;
  const own = shader.summary.hasRootSignature ? "the shader's own" : "none";
  return (
    <>
      <div class="toolbar source-bar">
        <span class="truncate spacer">
          <span class="muted">Root signature:</span> {separate?.name ?? own}
        </span>
        {separate && (
          <Button icon="close" label="Close the root signature" onClick={() => close("rootSignature")} />
        )}
        <Button
          variant="outlined"
          label="Open a root signature"
          onClick={() => void chooseContainer("rootSignature")}
        >
          Open…
        </Button>
      </div>
      <div class="scroll bindings">
        <Verdict bindings={bindings} />
        {table.rows.length > 0 ? (
          <Table bindings={bindings} />
        ) : (
          <Empty title="No bindings">{emptyReason(bindings)}</Empty>
        )}
      </div>
    </>
  );
}

function emptyReason({ shader, table }: Bindings): string {
  return table.hasModule || table.hasPsv
    ? `${shader.name} binds no registers.`
    : `${shader.name} has neither a DXIL module nor a PSV0 part to read them from.`;
}

function Verdict({ bindings }: { bindings: Bindings }) {
  const { table, mismatches, separate } = bindings;
  if (separate && !table.hasRootSignature) {
    return <Callout tone="danger">No root signature could be read from {separate.name}.</Callout>;
  }
  if (mismatches.length > 0) {
    const items = mismatches.map((mismatch) => (
      <Link bindings={bindings} to={{ ...mismatch, text: `${sentence(mismatch.text)}.` }} />
    ));
    return <Mismatches items={items} />;
  }
  if (!table.hasModule && !table.hasPsv) return null;
  return table.checksCoverage ? (
    <Callout tone="success">The root signature covers every register that the shader binds.</Callout>
  ) : (
    <Callout tone="accent">
      {table.hasRootSignature
        ? "A library is not held against a root signature: each of its shaders can have a local one."
        : "Drop in a serialized root signature to check that it covers these registers."}
    </Callout>
  );
}

function Table({ bindings }: { bindings: Bindings }) {
  const { rows } = bindings.table;
  const listed = rows
    .filter((row, index) => index < mostRows || row.mismatches.length > 0)
    .slice(0, 2 * mostRows);
  return (
    <>
      <table class="table" aria-label="Bindings">
        <thead>
          <tr>
            {["Registers", "Module", "PSV0", "Root signature"].map((title) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {listed.map((row, index) => (
            <Row key={index} bindings={bindings} row={row} />
          ))}
        </tbody>
      </table>
      {listed.length < rows.length && (
        <p class="muted">And {plural(rows.length - listed.length, "more row")}.</p>
      )}
    </>
  );
}

function Row({ bindings, row }: { bindings: Bindings; row: BindingRow }) {
  const { hasModule, hasPsv, checksCoverage } = bindings.table;
  const isUsed = Boolean(row.module ?? row.psv);
  const cell = (title: string, linked: Linked | undefined, lacking: string | false) => (
    <td data-title={title}>
      {linked ? (
        <Link bindings={bindings} to={linked} />
      ) : lacking ? (
        <strong>{lacking}</strong>
      ) : (
        <span class="muted">–</span>
      )}
    </td>
  );
  return (
    <tr class={classes(row.mismatches.length > 0 && "mismatched", !isUsed && "unused")}>
      <th scope="row">
        <code>{row.registers}</code> <span>{isUsed ? row.name : "not used"}</span>
        {row.mismatches.length > 0 && <Icon name="error" />}
      </th>
      {cell("Module", row.module, isUsed && hasModule && "missing")}
      {cell("PSV0", row.psv, isUsed && hasPsv && "missing")}
      {cell("Root signature", row.rootSignature, checksCoverage && "not covered")}
    </tr>
  );
}

function Link({ bindings: { shader, separate }, to: { text, link } }: { bindings: Bindings; to: Linked }) {
  return (
    <ByteLink doc={link?.inSeparate ? separate : shader} bits={link?.bits}>
      {text}
    </ByteLink>
  );
}
