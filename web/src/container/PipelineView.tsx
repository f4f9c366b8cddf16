/** Whether the open stages and the root signature make a pipeline. */

import { compileVariant, variant } from "../cost/variant";
import { Button } from "../ui/Button";
import { classes } from "../ui/classes";
import { messageOf, sentence } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Busy, Callout, Empty } from "../ui/Status";
import { useQuery } from "../ui/useQuery";
import { ByteLink } from "./ByteLink";
import {
  close,
  type Doc,
  docs,
  keyOf,
  reader,
  roles,
  stageOf,
  type StageRole,
  stageRoles,
  subject,
} from "./documents";
import { Mismatches } from "./Mismatches";
import { chooseContainer } from "./open";
import { placeOf } from "./registers";
import { Table } from "./Table";
import type { Linkage, SignatureElement } from "./types";
import "./interface.css";

interface Shader {
  name: string;
  stage: StageRole;
  bytes: Uint8Array;
  /** The pinned variant has none. */
  doc?: Doc;
}

interface Pair {
  from: Shader;
  to: Shader;
  /** Or why the two cannot be held against each other. */
  linkage: Linkage | string;
}

const chains: StageRole[][] = [
  ["vertex", "hull", "domain", "geometry", "pixel"],
  ["amplification", "mesh", "pixel"],
];

async function pinnedVariant(): Promise<Shader[]> {
  const pinned = variant.peek();
  const bytes = pinned && (await compileVariant(pinned)).build?.bytes;
  const name = bytes && (await reader.call("reflect", bytes)).stage;
  const stage = stageRoles.find((role) => role === name);
  return bytes && stage ? [{ name: "The pinned variant", stage, bytes }] : [];
}

/** One shader for each stage. The one in view comes first, and HLSL in the editor before a file. */
function openShaders(pinned: Shader[]): Shader[] {
  const open = docs.peek();
  const { compiled, file, baseline } = open;
  const candidates = [
    subject.peek(),
    typeof compiled?.source === "object" ? compiled : undefined,
    file,
    ...stageRoles.map((role) => open[role]),
    compiled,
    baseline?.isPinned ? baseline : undefined,
  ];
  const shaders = candidates.flatMap((doc): Shader[] => {
    const stage = stageOf(doc);
    return doc && stage ? [{ name: doc.name, stage, bytes: doc.bytes, doc }] : [];
  });
  return stageRoles.flatMap((stage) => [...shaders, ...pinned].find((each) => each.stage === stage) ?? []);
}

async function check(shaders: Shader[], root: Doc | undefined) {
  const pairs = chains.flatMap((chain) => {
    const present = shaders.filter(({ stage }) => chain.includes(stage));
    return present.flatMap((from, index) => present.slice(index + 1, index + 2).map((to) => ({ from, to })));
  });
  const link = async ({ from, to }: Omit<Pair, "linkage">): Promise<Pair> => ({
    from,
    to,
    linkage: await reader.call("linkage", from.bytes, to.bytes).catch(messageOf),
  });
  const cover = async (doc: Doc) => ({
    doc,
    table: await reader.call("bindings", keyOf(doc), root && keyOf(root)),
  });
  const tables = await Promise.all(shaders.flatMap(({ doc }) => (doc ? cover(doc) : [])));
  const checked = tables.filter(({ table }) => table.checksCoverage);
  const mismatches = checked.flatMap(({ doc, table }) =>
    [...table.rows.flatMap((row) => row.mismatches), ...table.mismatches].map((each) => ({ doc, ...each })),
  );
  return { shaders, root, checked, mismatches, pairs: await Promise.all(pairs.map(link)) };
}

export function PipelineView() {
  const pinned = useQuery(pinnedVariant, [variant.value]);
  const result = useQuery(
    () => pinned && check(openShaders(pinned), docs.peek().rootSignature),
    [docs.value, subject.value, pinned],
  );
  if (!result) return <Busy label="Checking the pipeline" />;
  const { shaders, root, pairs } = result;
  const add = (
    <Button variant="outlined" icon="folder" onClick={() => void chooseContainer()}>
      Add a file…
    </Button>
  );
  if (pairs.length === 0) {
    return (
      <Empty icon="link" title="Open a second stage" action={add}>
        Drop in the compiled stage before or after this one, or pin a variant and choose another entry point.
        You will see whether the outputs of one meet the inputs of the next.
      </Empty>
    );
  }
  return (
    <div class="scroll interface" tabIndex={0}>
      <div class="interface-heading">
        <ul class="pipeline-files" aria-label="Files of the pipeline">
          {shaders.map(({ stage, name, doc }) => (
            <File key={stage} kind={stage} name={name} doc={doc} />
          ))}
          {root && <File kind="root signature" name={root.name} doc={root} />}
        </ul>
        {add}
      </div>
      <Coverage {...result} />
      {pairs.map((pair) => (
        <PairView key={`${pair.from.stage} ${pair.to.stage}`} {...pair} />
      ))}
    </div>
  );
}

function File({ kind, name, doc }: { kind: string; name: string; doc?: Doc }) {
  const role = roles.find((role) => doc && role !== "compiled" && docs.value[role] === doc);
  return (
    <li>
      <span class="muted">{sentence(kind)}</span> <span class="truncate">{name}</span>
      {role && <Button icon="close" label={`Close ${name}`} onClick={() => close(role)} />}
    </li>
  );
}

function Coverage({ root, checked, mismatches }: Awaited<ReturnType<typeof check>>) {
  const names = checked.map(({ doc }) => doc.name).join(" and ");
  return (
    <section aria-label="Root signature">
      <h3>Root signature</h3>
      {mismatches.length > 0 ? (
        <Mismatches
          items={mismatches.map(({ doc, text, link }) => (
            <ByteLink doc={link?.inSeparate ? root : doc} bits={link?.bits}>
              {doc.name}: {text}.
            </ByteLink>
          ))}
        />
      ) : checked.length > 0 ? (
        <Callout tone="success">It covers every register of {names}.</Callout>
      ) : root ? (
        <Callout tone="danger">No root signature could be read from {root.name}.</Callout>
      ) : (
        <Callout tone="accent">
          Drop in a serialized root signature to check that it covers these shaders.
        </Callout>
      )}
    </section>
  );
}

function PairView({ from, to, linkage }: Pair) {
  const title = `${sentence(from.stage)} shader to ${to.stage} shader`;
  const cell = ({ doc }: Shader, element: SignatureElement | undefined) => (
    <td>
      {element ? (
        <ByteLink doc={doc} bits={element.bits}>
          {element.typeName} {placeOf(element)}
        </ByteLink>
      ) : (
        "–"
      )}
    </td>
  );
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      {typeof linkage === "string" ? (
        <Callout tone="danger">{sentence(linkage)}.</Callout>
      ) : linkage.mismatches.length > 0 ? (
        <Mismatches items={linkage.mismatches} />
      ) : (
        <Callout tone="success">
          The {from.stage} shader’s outputs meet the {to.stage} shader’s inputs.
        </Callout>
      )}
      {typeof linkage !== "string" && linkage.rows.length > 0 && (
        <Table label={title} titles={["Semantic", "Output", "Input", "Verdict"]} items={linkage.rows}>
          {({ semantic, output, input, verdict, fails }) => (
            <tr class={classes(fails && "fails")}>
              <th scope="row">{semantic}</th>
              {cell(from, output)}
              {cell(to, input)}
              <td class="verdict">
                {fails && <Icon name="error" />} {verdict}
              </td>
            </tr>
          )}
        </Table>
      )}
    </section>
  );
}
