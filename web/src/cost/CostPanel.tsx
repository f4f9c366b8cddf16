/** What the DXIL costs, in all and for each line of the source. */

import type { Cost } from "../api";
import { compilation, fileIndexOf, firstError } from "../state/compilation";
import { goToSource } from "../state/follow";
import { Busy, Empty } from "../ui/Status";
import { useQuery } from "../ui/useQuery";
import { Change } from "./Change";
import { figures, kinds, total } from "./figures";
import { cost } from "./state";
import { compileVariant, variant } from "./variant";
import { VariantBar } from "./VariantBar";
import "./cost.css";

const mostLines = 300;

export function CostPanel() {
  const now = cost.value;
  const pinned = useQuery(() => variant.value && compileVariant(variant.value), [variant.value]);
  if (!now && compilation.value?.container) return <Busy label="Counting" />;
  if (!now) {
    return (
      <Empty icon="list" title="No DXIL to count">
        {firstError.value ? "Mend the error in the source to get it." : "Only the whole pipeline writes it."}
      </Empty>
    );
  }
  return (
    <>
      <VariantBar pinned={pinned} />
      <div class="scroll cost" tabIndex={0}>
        <dl class="cost-figures">
          {figures.map(([label, of]) => (
            <div key={label} class={of(now) ? undefined : "muted"}>
              <dt>{label}</dt>
              <dd>
                {pinned?.cost && <Change from={of(pinned.cost)} to={of(now)} />}
                {of(now) ?? "unknown"}
              </dd>
            </div>
          ))}
        </dl>
        <p class="muted">Static counts of DXIL, not of a GPU’s code.</p>
        <LineTable lines={now.lines} />
      </div>
    </>
  );
}

function LineTable({ lines }: Pick<Cost, "lines">) {
  const files = compilation.value?.job.files ?? [];
  const texts = new Map<string, string[]>();
  function textOf(file: string, line: number) {
    if (!texts.has(file)) texts.set(file, files[fileIndexOf(file)]?.text.split("\n") ?? []);
    return texts.get(file)?.[line - 1]?.trim();
  }
  const present = kinds.filter(([kind]) => lines.some(({ counts }) => counts[kind] > 0));
  const dearest = new Set(lines.toSorted((a, b) => total(b.counts) - total(a.counts)).slice(0, mostLines));
  return (
    <table class="table cost-lines" aria-label="Instructions by line">
      <thead>
        <tr>
          <th>{dearest.size < lines.length ? `The ${mostLines} dearest lines` : "Line"}</th>
          {present.map(([kind, label, short]) => (
            <th key={kind}>
              <abbr title={label}>{short}</abbr>
            </th>
          ))}
          <th>All</th>
        </tr>
      </thead>
      <tbody>
        {lines
          .filter((line) => dearest.has(line))
          .map(({ file, line, counts }) => (
            <tr key={`${file} ${line}`}>
              <td>
                <button
                  type="button"
                  class="code truncate"
                  title={`${file}:${line}`}
                  onClick={() => goToSource({ file, line })}
                >
                  <span class="muted">{line}</span> {textOf(file, line)}
                </button>
              </td>
              {present.map(([kind]) => (
                <td key={kind}>{counts[kind] || ""}</td>
              ))}
              <td>{total(counts)}</td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}
