/** Two variants' DXIL, side by side where there is room. */

import type { Line } from "../api";
import { Folds } from "../diff/folds";
import { IrLine } from "../ir/IrLine";
import { isPhone } from "../state/layout";
import { classes } from "../ui/classes";
import { plural } from "../ui/format";
import { Busy, Empty } from "../ui/Status";
import { useQuery } from "../ui/useQuery";
import { reader } from "../worker/client";

function Cell({ line, change }: { line?: Line; change?: "added" | "removed" | false }) {
  if (!line) return isPhone.value ? null : <div class="cell absent" />;
  return (
    <div class={classes("cell", change)}>
      <span class="gutter">
        {line.number}
        <b>{change && (change === "added" ? "+" : "−")}</b>
      </span>
      <span class="text">
        <IrLine text={line.text} marks={line.marks} />
      </span>
    </div>
  );
}

export function CodeDifference({ before, after }: { before: string; after: string }) {
  const diff = useQuery(() => reader.call("compareTexts", before, after), [before, after]);
  if (!diff?.outline) return <Busy label="Comparing" />;
  const { rows, outline } = diff;
  if (outline.changes.length === 0) {
    return (
      <Empty
        icon="check"
        title={before === after ? "The DXIL is the same" : "Only names and numbering differ"}
      >
        Change the flags above, or close this and edit the source.
      </Empty>
    );
  }
  const edges = outline.changes.flatMap(({ start, end }) => [start, end]);
  const folds = new Folds(rows.length, edges, []);

  function renderItem(index: number) {
    const { start, end, isFold } = folds.item(index);
    const row = rows[start];
    if (isFold || !row) return <div class="fold">{plural(end - start, "unchanged line")}</div>;
    const isChanged = row.kind !== "same";
    return (
      <div class="diff-row">
        {(isChanged || !isPhone.value) && <Cell line={row.before} change={isChanged && "removed"} />}
        <Cell line={row.after} change={isChanged && "added"} />
      </div>
    );
  }

  return (
    <div
      class={classes("code wrapped scroll variant-diff", !isPhone.value && "split-diff")}
      tabIndex={0}
      style={{ "--digits": String(rows.length).length }}
    >
      {Array.from({ length: folds.itemCount }, (_, index) => renderItem(index))}
      {rows.length < outline.rowCount && (
        <div class="fold">{plural(outline.rowCount - rows.length, "more line")}, not shown</div>
      )}
    </div>
  );
}
