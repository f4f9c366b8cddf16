/** The outline of a container's fields. The worker gives only the rows that are in view. */

import type { TargetedKeyboardEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { codeLineHeight } from "../state/preferences";
import { classes } from "../ui/classes";
import { Icon } from "../ui/Icon";
import { useQuery } from "../ui/useQuery";
import { VirtualList, type VirtualListHandle } from "../ui/VirtualList";
import { type Doc, keyOf, reader } from "./documents";
import { offsetText, partAt, partClass, sizeText } from "./format";
import { rowSteps } from "./keys";
import { inTurn, selectedField, selectField, setExpanded } from "./selection";
import type { Field } from "./types";

/** Rows fetched beyond those drawn, so that scrolling seldom meets an empty one. */
const margin = 60;

async function step(doc: Doc, steps: number): Promise<void> {
  const id = await reader.call(
    "outlineStep",
    keyOf(doc),
    doc.expanded.peek(),
    selectedField(doc)?.id ?? 0,
    steps,
  );
  if (id !== undefined) await selectField(doc, id);
}

/** Closing a group that holds the selection selects the group. */
async function toggle(doc: Doc, { id, hasChildren }: Field): Promise<void> {
  if (!hasChildren) return;
  const isOpen = doc.expanded.peek().includes(id);
  if (isOpen && doc.selection.peek()?.path.some((field) => field.id === id)) await selectField(doc, id);
  setExpanded(doc, [id], !isOpen);
}

async function moveAcross(doc: Doc, key: string): Promise<void> {
  const path = doc.selection.peek()?.path ?? [];
  const [field, parent] = [path.at(-1), path.at(-2)];
  if (!field) return step(doc, 0);
  const isOpen = doc.expanded.peek().includes(field.id);
  if (key === "ArrowRight" && isOpen) return step(doc, 1);
  if (key === "ArrowLeft" && !isOpen) return parent && selectField(doc, parent.id);
  return toggle(doc, field);
}

export function FieldTree({ doc }: { doc: Doc }) {
  const list = useRef<VirtualListHandle>(null);
  const [[start, end], setRange] = useState([0, 0]);
  const [expanded, selection] = [doc.expanded.value, doc.selection.value];
  const selectedId = selectedField(doc)?.id;
  const rows = useQuery(async () => {
    const window = [Math.max(0, start - margin), end + margin] as const;
    return {
      doc,
      expanded,
      selection,
      ...(await reader.call("outlineRows", keyOf(doc), expanded, ...window, selectedId)),
    };
  }, [doc, expanded, selection, start, end]);

  const lastRow = useRef(-1);
  useLayoutEffect(() => {
    if (!rows || rows.selectedRow < 0) return;
    list.current?.scrollTo(
      rows.selectedRow,
      Math.abs(rows.selectedRow - lastRow.current) > 1 ? "center" : "nearest",
    );
    lastRow.current = rows.selectedRow;
  }, [rows?.selection]);

  function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>) {
    const { key } = event;
    const steps = rowSteps(key, list.current);
    if (event.altKey || (!steps && !["ArrowLeft", "ArrowRight", "Enter", " "].includes(key))) return;
    event.preventDefault();
    inTurn(() => (steps ? step(doc, steps) : moveAcross(doc, key)));
  }

  function renderRow(index: number) {
    const field = rows?.fields[index - rows.start];
    if (!rows || !field) return <div key={index} class="field-row" aria-hidden="true" />;
    if (rows.doc.isSkimmed && field.name === "bitcode")
      Object.assign(field, { value: "", hasChildren: true });
    const isOpen = rows.expanded.includes(field.id);
    return (
      <Row key={index} doc={rows.doc} field={field} isOpen={isOpen} isSelected={index === rows.selectedRow} />
    );
  }

  const isSelectedDrawn =
    rows &&
    rows.selectedRow >= Math.max(start, rows.start) &&
    rows.selectedRow < Math.min(end, rows.start + rows.fields.length);
  return (
    <VirtualList
      handle={list}
      class="field-tree"
      role="tree"
      label="Fields"
      count={rows?.count ?? 0}
      rowHeight={codeLineHeight.value + 2}
      activeId={isSelectedDrawn ? "selected-field-row" : undefined}
      renderRow={renderRow}
      onRange={(start, end) => setRange([start, end])}
      onKeyDown={onKeyDown}
    />
  );
}

interface RowProps {
  doc: Doc;
  field: Field;
  isOpen: boolean;
  isSelected: boolean;
}

function Row({ doc, field, isOpen, isSelected }: RowProps) {
  const part = partAt(doc.summary.parts, field.bits.start >> 3);

  function onClick({ target }: MouseEvent) {
    const isOnArrow = (target as Element).closest(".field-arrow") !== null;
    inTurn(async () => {
      if (!isOnArrow || !field.hasChildren) await selectField(doc, field.id);
      if (isOnArrow || isSelected || !isOpen) await toggle(doc, field);
    });
  }

  return (
    <div
      id={isSelected ? "selected-field-row" : undefined}
      class={classes("field-row", partClass(part), field.depth === 1 && "top")}
      style={{ "--depth": field.depth - 1 }}
      role="treeitem"
      aria-level={field.depth}
      aria-selected={isSelected}
      aria-expanded={field.hasChildren ? isOpen : undefined}
      onClick={onClick}
    >
      <span class="field-arrow">
        {field.hasChildren && <Icon name={isOpen ? "chevron-down" : "chevron-right"} />}
      </span>
      <span class="field-name">{field.name}</span> <span class="field-value truncate">{field.value}</span>
      <span class="field-columns" aria-hidden="true">
        <span>{sizeText(field.bits)}</span>
        <span>{offsetText(field.bits.start)}</span>
      </span>
    </div>
  );
}
