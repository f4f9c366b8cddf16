/** The rows of the diff. */

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Line, Row, Side } from "../api";
import { hideHelp, hoverDelay } from "../help/state";
import { IrLine } from "../ir/IrLine";
import { longestColouredLine, type Token } from "../ir/tokenize";
import { lineValues, probed } from "../picture/state";
import { followed } from "../state/follow";
import { codeLineHeight, shortenNames, wrapDiff } from "../state/preferences";
import { view } from "../state/session";
import { showsOutput, sourceHue, stages } from "../state/stages";
import { classes } from "../ui/classes";
import { plural } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Inline } from "../ui/Markdown";
import { VirtualList } from "../ui/VirtualList";
import { isSplit } from "./commands";
import { cursor, list, onDrawn, type Role, roles, scrollRequest } from "./controller";
import { onClick, onKeyDown, onMouseDown, onMouseOver } from "./input";
import type { DiffModel } from "./model";

export function DiffView({ diff }: { diff: DiffModel }) {
  const folds = diff.folds.value;
  const request = scrollRequest.value;
  const drawn = useSignal({ start: 0, end: 0 });
  const split = isSplit.value && diff.request.before !== diff.request.after;
  const at = cursor.value && folds.item(folds.indexOf(cursor.value.row)).start;

  useLayoutEffect(() => {
    if (!request) return;
    if (request.more) list.current?.scrollTo(folds.indexOf(request.row + request.more + 1));
    list.current?.scrollTo(folds.indexOf(request.row), request.align);
  }, [request]);
  useLayoutEffect(() => onDrawn(drawn.value.start, drawn.value.end), [folds, drawn.value]);

  function renderItem(index: number) {
    const { start, end, isFold } = folds.item(index);
    const shared = { id: `row-${start}`, role: "option", "aria-selected": start === at } as const;
    if (isFold) {
      return (
        <div key={`fold ${start}`} class="fold" {...shared} onClick={() => diff.open({ start, end })}>
          <Icon name="unfold" />
          {plural(end - start, diff.asides ? "hidden line" : "unchanged line")}
        </div>
      );
    }
    const row = diff.row(start);
    return (
      <div key={start} class="diff-row" data-row={start} data-kind={row?.kind} {...shared}>
        {row ? cellsOf(diff, row, start, split) : <span class="visually-hidden">Loading</span>}
      </div>
    );
  }

  const isCursorDrawn =
    at !== undefined && folds.indexOf(at) >= drawn.value.start && folds.indexOf(at) < drawn.value.end;
  return (
    <div
      class={classes(
        "diff code",
        split && "split-diff",
        wrapDiff.value && "wrapped",
        shortenNames.value && "shortened",
      )}
      style={{ "--digits": String(diff.outline.rowCount).length }}
      data-compilation={diff.compilationId}
      onClick={onClick}
      onMouseDown={onMouseDown}
      onMouseOver={onMouseOver}
      onMouseLeave={() => hideHelp(hoverDelay)}
      onWheel={(event) => {
        hideHelp();
        event.currentTarget
          .querySelector(".diff-scrollbar")
          ?.scrollBy(event.shiftKey ? event.deltaY : event.deltaX, 0);
      }}
    >
      <VirtualList
        handle={list}
        role="listbox"
        label="Lines of the diff"
        activeId={isCursorDrawn ? `row-${at}` : undefined}
        count={folds.itemCount}
        rowHeight={codeLineHeight.value}
        renderRow={renderItem}
        onRange={(start, end) => (drawn.value = { start, end })}
        onKeyDown={onKeyDown}
      />
      {!wrapDiff.value && <SidewaysScroller diff={diff} {...drawn.value} />}
    </div>
  );
}

/** One scroll bar that shifts the text of both sides together. */
function SidewaysScroller({ diff, start, end }: { diff: DiffModel; start: number; end: number }) {
  let widest = 0;
  for (let index = start; index < end; index++) {
    const row = diff.row(diff.folds.value.item(index).start);
    widest = Math.max(widest, row?.before?.text.length ?? 0, row?.after?.text.length ?? 0);
  }
  return (
    <div
      class="diff-scrollbar"
      tabIndex={0}
      role="group"
      aria-label="Scroll sideways"
      onKeyDown={(event) => event.key.startsWith("Arrow") && event.stopPropagation()}
      onScroll={({ currentTarget: bar }) =>
        bar.parentElement?.style.setProperty("--shift", `${bar.scrollLeft}px`)
      }
    >
      <div style={{ "--widest": `${Math.min(widest, longestColouredLine) + 12}ch` }} />
    </div>
  );
}

const ruleOf = (row?: Row) => row?.after?.rule ?? row?.before?.rule;

function cellsOf(diff: DiffModel, row: Row, index: number, split: boolean) {
  const isChanged = row.kind !== "same";
  // A run of lines that one rule made names it once.
  const rule = isChanged && ruleOf(row) !== ruleOf(diff.row(index - 1)) ? ruleOf(row) : undefined;
  const cell = (side: Side) => {
    const [line, stage] = [row[side], diff.stageOf(side)];
    return line ? (
      <Cell
        key={side}
        {...{ side, stage, line, index, isChanged }}
        rule={side === "after" || !row.after ? rule : undefined}
      />
    ) : (
      split && <div key={side} class="cell absent" />
    );
  };
  // A line that both sides share is drawn once in a unified diff, as whichever of them is selected.
  const shared = cursor.value?.side === "before" && view.value.lines?.side === "before" ? "before" : "after";
  return split || isChanged ? [cell("before"), cell("after")] : cell(shared);
}

const roleNames: Record<Role, string> = {
  definition: "The followed value",
  related: "What the followed value came from or became",
  use: "A use of the followed value",
};

interface CellProps {
  side: Side;
  stage: number;
  line: Line;
  index: number;
  isChanged: boolean;
  rule?: string;
}

function Cell({ side, stage, line, index, isChanged, rule }: CellProps) {
  const language = stages.value[stage]?.language;
  const computed = probed.value?.stage === stage ? lineValues.value.get(line.number) : undefined;
  const hue =
    showsOutput.value && line.text.startsWith(" ") && !!line.source?.file && sourceHue(line.source.line);
  const { lines } = view.value;
  const isSelected = lines?.side === side && lines.from <= line.number && line.number <= lines.to;
  const role = roles.value[side].get(line.number);
  const name = role && followed.value?.name;
  const column = cursor.value?.row === index && cursor.value.side === side ? cursor.value.column : undefined;

  const text = useMemo(() => {
    const classOf = ({ from, to }: Token) =>
      classes(line.text.slice(from, to) === name && "followed-name", from + 1 === column && "at-cursor");
    return <IrLine text={line.text} language={language} marks={line.marks} classOf={classOf} />;
  }, [line.text, line.marks.join(), name, column, language]);

  const sign = side === "before" ? "−" : "+";
  return (
    <div
      class={classes(
        "cell",
        isChanged && (side === "before" ? "removed" : "added"),
        isSelected && "selected",
        side === "after" && stages.value[stage]?.offendingLines.includes(line.number) && "offending",
        role,
      )}
      data-hue={hue || undefined}
      data-side={side}
      data-line={line.number}
    >
      <span class="gutter" title={role && roleNames[role]}>
        {line.number}
        <b>{isChanged && sign}</b>
      </span>
      <span class="text">
        {text}
        {computed && (
          <span
            class="aside pixel-value"
            title={computed.count > 1 ? `The last of ${computed.count} values` : undefined}
          >
            {computed.value}
          </span>
        )}
        {rule && (
          <span class="aside rule">
            <Inline text={rule} />
          </span>
        )}
      </span>
    </div>
  );
}
