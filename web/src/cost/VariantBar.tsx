import { useState } from "preact/hooks";
import { compareWith } from "../container/open";
import { Folds } from "../diff/folds";
import { IrLine } from "../ir/IrLine";
import { stageText } from "../passes/actions";
import { reportFailure } from "../state/notices";
import { stages } from "../state/stages";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { plural } from "../ui/format";
import { Busy, Empty } from "../ui/Status";
import { useQuery } from "../ui/useQuery";
import { reader } from "../worker/client";
import { dropVariant, pinVariant, swapVariants, variant, type VariantOutput } from "./variant";

export function VariantBar({ pinned }: { pinned?: VariantOutput }) {
  const [showsCode, setShowsCode] = useState(false);
  if (!variant.value) {
    return (
      <div class="toolbar">
        <Button icon="pin" variant="outlined" onClick={pinVariant}>
          Pin this variant
        </Button>
        <span class="muted">then edit, and see the difference.</span>
      </div>
    );
  }
  const container = pinned?.container;
  return (
    <div class="toolbar">
      <span class="muted spacer">
        {pinned && !container ? "The pinned variant does not compile" : "Against the pinned variant"}
      </span>
      <Button class="link-button" disabled={!container} onClick={() => setShowsCode(true)}>
        Code
      </Button>
      <Button
        class="link-button"
        disabled={!container}
        onClick={() => container && void compareWith("Pinned variant", container).catch(reportFailure)}
      >
        Fields
      </Button>
      <Button icon="refresh" label="Swap with the pinned variant" onClick={swapVariants} />
      <Button icon="close" label="Drop the pinned variant" onClick={dropVariant} />
      {showsCode && pinned && (
        <Dialog title="The pinned variant’s DXIL against this one’s" wide onClose={() => setShowsCode(false)}>
          <CodeDifference before={pinned.text} />
        </Dialog>
      )}
    </div>
  );
}

function CodeDifference({ before }: { before: string }) {
  const last = stages.value.at(-1);
  const diff = useQuery(
    () => last && stageText(last).then((after) => reader.call("compareTexts", before, after)),
    [before, last],
  );
  if (!diff?.outline) return <Busy label="Comparing" />;
  const { rows, outline } = diff;
  if (outline.changes.length === 0) return <Empty icon="check" title="The DXIL is the same" />;
  const folds = new Folds(
    rows.length,
    outline.changes.flatMap(({ start, end }) => [start, end]),
    [],
  );
  return (
    <div class="code wrapped variant-diff" tabIndex={0} style={{ "--digits": String(rows.length).length }}>
      {Array.from({ length: folds.itemCount }, (_, index) => {
        const { start, end, isFold } = folds.item(index);
        const row = rows[start];
        if (isFold || !row) return <div class="fold">{plural(end - start, "unchanged line")}</div>;
        const sides =
          row.kind === "same"
            ? [[row.after, "", ""] as const]
            : [[row.before, "removed", "−"] as const, [row.after, "added", "+"] as const];
        return sides.map(
          ([line, kind, sign]) =>
            line && (
              <div class={`cell ${kind}`}>
                <span class="gutter">
                  {line.number}
                  <b>{sign}</b>
                </span>
                <span class="text">
                  <IrLine text={line.text} marks={line.marks} />
                </span>
              </div>
            ),
        );
      })}
      {rows.length < outline.rowCount && (
        <div class="fold">{plural(outline.rowCount - rows.length, "more line")}, not shown</div>
      )}
    </div>
  );
}
