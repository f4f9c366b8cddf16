/** The disassembly, whose lines select the records that they were read from. */

import type { TargetedKeyboardEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { IrLine } from "../ir/IrLine";
import { stemOf } from "../state/files";
import { reportFailure } from "../state/notices";
import { codeLineHeight } from "../state/preferences";
import { Button } from "../ui/Button";
import { download } from "../ui/files";
import { messageOf, sentence } from "../ui/format";
import { Busy, Empty } from "../ui/Status";
import { useQuery } from "../ui/useQuery";
import { VirtualList, type VirtualListHandle } from "../ui/VirtualList";
import { Cancelled, WorkerFailure } from "../worker/protocol";
import { type Doc, keyOf, reader, view } from "./documents";
import { FieldDetail } from "./FieldDetail";
import { rowSteps } from "./keys";
import { inTurn, selectBits } from "./selection";
import "./views.css";

const margin = 80;

/** A container without a module, or with a damaged one, is no failure of the page. */
function asRefusal(error: unknown): string {
  if (error instanceof Cancelled || error instanceof WorkerFailure) throw error;
  return messageOf(error);
}

export function ModuleView({ doc }: { doc: Doc }) {
  const list = useRef<VirtualListHandle>(null);
  const [[start, end], setRange] = useState([0, 0]);
  const [chosen, choose] = useState("");
  const others = doc.summary.parts
    .filter(({ hasModule, name }) => hasModule && name !== "DXIL")
    .map(({ name }) => name);
  const part = others.includes(chosen) ? chosen : "";
  const bit = doc.selection.value?.cursor;
  const text = useQuery(
    () =>
      reader
        .call("moduleLines", keyOf(doc), part, Math.max(0, start - margin), end + margin, bit)
        .catch(asRefusal),
    [doc, part, start, end, bit],
  );
  const selected = typeof text === "object" ? text.selectedLine : undefined;
  useLayoutEffect(() => {
    if (selected !== undefined) list.current?.scrollTo(selected, "center");
  }, [selected]);

  if (text === undefined) return <Busy label="Disassembling" />;
  if (typeof text === "string" && !part) {
    return (
      <Empty icon="code" title="No module to show">
        {sentence(text)}.
      </Empty>
    );
  }
  const {
    count,
    lines,
    start: first,
  } = typeof text === "string" ? { count: 1, lines: [`; ${text}`], start: 0 } : text;

  function selectLine(line: number, step = 0) {
    inTurn(async () => {
      const bits = await reader.call("moduleBits", keyOf(doc), part, line, step);
      if (bits) await selectBits(doc, bits);
    });
  }

  function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>) {
    const steps = rowSteps(event.key, list.current);
    if (event.key === "Enter") view.value = "bytes";
    if (!steps || event.altKey) return;
    event.preventDefault();
    const line = (selected ?? -1) + steps;
    if (line < 0 || line >= count) selectLine(line < 0 ? 0 : count - 1, -Math.sign(steps));
    else selectLine(line, Math.sign(steps));
  }

  const renderRow = (line: number) => (
    <div
      key={line}
      class="module-line"
      aria-current={line === selected}
      onClick={() => selectLine(line)}
      onDblClick={() => inTurn(() => (view.value = "bytes"))}
    >
      <IrLine text={lines[line - first] ?? ""} />
    </div>
  );
  const save = (text: string) => download(`${stemOf(doc.name)}.ll`, text);

  return (
    <>
      <div class="toolbar source-bar">
        <span class="muted truncate spacer">Double-click a line, or press Enter, for its bits</span>
        {others.length > 0 && (
          <select aria-label="Part" value={part} onChange={(event) => choose(event.currentTarget.value)}>
            <option value="">DXIL</option>
            {others.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
        <Button
          icon="download"
          label="Download the disassembly"
          onClick={() => void reader.call("moduleText", keyOf(doc), part).then(save, reportFailure)}
        />
      </div>
      <VirtualList
        handle={list}
        class="module code"
        label="Disassembly"
        count={count}
        rowHeight={codeLineHeight.value}
        renderRow={renderRow}
        onRange={(start, end) => setRange([start, end])}
        onKeyDown={onKeyDown}
      />
      <FieldDetail doc={doc} />
    </>
  );
}
