/** The buffers as rows of values: what goes in, which can be edited, and what comes out. */

import type { TargetedKeyboardEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { classes } from "../ui/classes";
import { editValue, inputs } from "./inputs";
import type { Preview, Report, Table } from "./lab";

const pageLength = 32;

type Finding = Report["finding"];

export function BufferGrid({ preview, finding }: { preview: Preview; finding: Finding }) {
  const [wantedPage, setPage] = useState(0);
  const scroller = useRef<HTMLDivElement>(null);
  const length = Math.max(...preview.tables.map((table) => table.before.length));
  const lastPage = Math.max(0, Math.ceil(length / pageLength) - 1);
  const page = Math.min(wantedPage, lastPage);
  const first = page * pageLength;
  const indices = Array.from({ length: Math.min(pageLength, length - first) }, (_, offset) => first + offset);

  useLayoutEffect(() => {
    const index = finding?.value?.index;
    if (index !== undefined) setPage(Math.floor(index / pageLength));
  }, [finding]);
  useLayoutEffect(() => {
    scroller.current?.querySelector(".is-first")?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [finding, page]);

  return (
    <div class="scroll run-grid" ref={scroller}>
      <table aria-label="Buffers" onKeyDown={moveBetweenCells}>
        <thead>
          <tr>
            <td class="run-label">
              <div>
                <span class="muted spacer">
                  {first}–{indices.at(-1)} of {length}
                </span>
                <Button
                  icon="chevron-left"
                  label="Earlier values"
                  disabled={page === 0}
                  onClick={() => setPage(page - 1)}
                />
                <Button
                  icon="chevron-right"
                  label="Later values"
                  disabled={page === lastPage}
                  onClick={() => setPage(page + 1)}
                />
              </div>
            </td>
            {indices.map((index) => (
              <th key={index} scope="col">
                {index}
              </th>
            ))}
          </tr>
        </thead>
        {preview.tables.map((table) => (
          <BufferRows
            key={table.name}
            table={table}
            indices={indices}
            round={preview.round}
            finding={finding}
          />
        ))}
      </table>
    </div>
  );
}

interface RowsProps {
  table: Table;
  indices: number[];
  round: number;
  finding: Finding;
}

const differ = (some: string[], others: string[]) => some.some((value, index) => value !== others[index]);

function BufferRows({ table, indices, round, finding }: RowsProps) {
  const { name, before, after = before, wrong = after } = table;
  const edits = inputs.value.edits.filter((edit) => edit.buffer === name);
  const edited = new Map(edits.map((edit) => [edit.index, edit.value]));
  const firstWrong = finding?.value?.buffer === name ? finding.value.index : undefined;
  return (
    <tbody data-buffer={name}>
      <tr>
        <th class="run-label" scope="row">
          <div title={`${name}: ${table.format} at ${table.binding}`}>
            <span class="run-name truncate">{name}</span>
            <span>
              {table.binding} · {table.format}
            </span>
          </div>
        </th>
        {indices.map((index) => (
          <td key={index} class="run-input">
            {index < before.length && (
              <ValueField
                label={`${name}[${index}]`}
                value={edited.get(index) ?? before[index] ?? ""}
                isEdited={edited.has(index)}
                onCommit={(text) => editValue(round, name, index, text)}
              />
            )}
          </td>
        ))}
      </tr>
      {(differ(before, after) || differ(after, wrong)) && (
        <tr data-row="result">
          <RowLabel text="result" />
          {indices.map((index) => (
            <td key={index} class={after[index] === before[index] ? "muted" : "is-written"}>
              {after[index]}
            </td>
          ))}
        </tr>
      )}
      {finding && (firstWrong !== undefined || differ(after, wrong)) && (
        <tr data-row="wrong">
          <RowLabel text={`after ${finding.pass}`} />
          {indices.map((index) => (
            <td
              key={index}
              class={classes(
                wrong[index] === after[index] ? "muted" : "is-wrong",
                index === firstWrong && "is-first",
              )}
            >
              {wrong[index]}
            </td>
          ))}
        </tr>
      )}
    </tbody>
  );
}

function RowLabel({ text }: { text: string }) {
  return (
    <th class="run-label" scope="row">
      <div title={text}>
        <span class="run-result truncate">{text}</span>
      </div>
    </th>
  );
}

interface FieldProps {
  label: string;
  value: string;
  isEdited: boolean;
  onCommit: (text: string) => void;
}

function ValueField({ label, value, isEdited, onCommit }: FieldProps) {
  const [draft, setDraft] = useState<string>();
  const commit = () => {
    if (draft !== undefined && draft !== value) onCommit(draft.trim());
    setDraft(undefined);
  };
  return (
    <input
      class={classes(isEdited && "is-edited")}
      aria-label={label}
      title={isEdited ? "Edited. Clear it to get the first value back." : undefined}
      size={Math.max(3, value.length)}
      value={draft ?? value}
      spellcheck={false}
      autocomplete="off"
      onFocus={(event) => event.currentTarget.select()}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onBlur={commit}
      onKeyDown={({ key }) => (key === "Enter" ? commit() : key === "Escape" && setDraft(undefined))}
    />
  );
}

/** Up and down go to the same index of the next buffer. */
function moveBetweenCells(event: TargetedKeyboardEvent<HTMLTableElement>) {
  const cell = (event.target as HTMLElement).closest("td");
  if (!cell || (event.key !== "ArrowUp" && event.key !== "ArrowDown")) return;
  const column = [
    ...event.currentTarget.querySelectorAll<HTMLElement>(`td:nth-child(${cell.cellIndex + 1}) input`),
  ];
  column[column.indexOf(event.target as HTMLElement) + (event.key === "ArrowUp" ? -1 : 1)]?.focus();
  event.preventDefault();
}
