/** The control-flow graph of the selected function, after the selected pass. */

import { useSignal } from "@preact/signals";
import type { TargetedPointerEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IrLine } from "../ir/IrLine";
import { goToLine } from "../state/follow";
import { showGraph } from "../state/layout";
import { codeLineHeight } from "../state/preferences";
import { readable, selectedFunction, selectedStage } from "../state/stages";
import { Button } from "../ui/Button";
import { plural } from "../ui/format";
import { Busy, Empty } from "../ui/Status";
import { useQuery } from "../ui/useQuery";
import { compiler } from "../worker/client";
import { WorkerClient } from "../worker/rpc";
import type { Drawing, Point } from "./layout";
import type { LayoutCalls } from "./layout.worker";
import "./graph.css";

const mostBlocks = 400;
const mostEdges = 1000;

const layouts = new WorkerClient<LayoutCalls>(
  () => new Worker(new URL("./layout.worker.ts", import.meta.url), { type: "module" }),
);

/** The drawing, or why there is none. */
async function draw(id: number, stage: number, name: string): Promise<Drawing | string> {
  const graph = await compiler.call("graph", id, stage, name);
  if (!graph?.blocks.length) return `@${name} has no body in this stage. Choose another function or pass.`;
  if (graph.blocks.length <= mostBlocks && graph.edges.length <= mostEdges)
    return layouts.call("layOut", graph);
  const size = `${plural(graph.blocks.length, "block")} and ${plural(graph.edges.length, "edge")}`;
  return `@${name} has ${size}. A graph can have at most ${mostBlocks} and ${mostEdges}.`;
}

export function GraphView() {
  const [current, stage] = [readable.value, selectedStage.value];
  const functions = current?.summary.functions ?? [];
  const name = selectedFunction.value ?? functions.find((candidate) => candidate === "main") ?? functions[0];
  const drawing = useQuery(
    () => (current && stage && name !== undefined ? draw(current.id, stage.index, name) : undefined),
    [current, stage?.index, name],
  );
  if (name === undefined || typeof drawing === "string") {
    return (
      <Empty icon="graph" title="No graph to draw">
        {typeof drawing === "string" ? drawing : "The module defines no function."}
      </Empty>
    );
  }
  if (!drawing || !stage) return <Busy label="Laying out the graph" />;
  return <Canvas key={name} drawing={drawing} name={name} stage={stage.index} />;
}

/** A curve through the corners of an edge. */
function curve(points: Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const next = points[index + 1];
      if (index === 0 || !next) return `${index === 0 ? "M" : "L"}${x} ${y}`;
      return `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}`;
    })
    .join("");
}

function pan({
  currentTarget,
  buttons,
  movementX,
  movementY,
  pointerType,
}: TargetedPointerEvent<HTMLElement>) {
  if (buttons === 1 && pointerType === "mouse") currentTarget.scrollBy(-movementX, -movementY);
}

function Canvas({ drawing, name, stage }: { drawing: Drawing; name: string; stage: number }) {
  const viewport = useRef<HTMLDivElement>(null);
  const zoom = useSignal(1);
  const characterWidth = codeLineHeight.value * 0.4;
  const zoomTo = (wanted: number) => (zoom.value = Math.min(2, Math.max(0.1, wanted)));

  function fitting(): number {
    const { clientWidth = 0, clientHeight = 0 } = viewport.current ?? {};
    return Math.min(
      1,
      clientWidth / drawing.width / characterWidth,
      clientHeight / drawing.height / characterWidth,
    );
  }
  useLayoutEffect(() => void zoomTo(Math.max(0.6, fitting())), []);

  function showBlock(line: number) {
    goToLine(stage, line);
    showGraph.value = false;
  }

  return (
    <>
      <div
        ref={viewport}
        class="scroll graph"
        role="group"
        aria-label={`Control-flow graph of ${name}`}
        onPointerMove={pan}
      >
        <div
          class="graph-canvas code"
          style={{ zoom: zoom.value, width: `${drawing.width}ch`, height: `${drawing.height}ch` }}
        >
          <Edges {...drawing} />
          {drawing.blocks.map(({ x, y, width, height, name, line, lines }) => (
            <button
              key={line}
              type="button"
              class="graph-block"
              title="Show this block in the diff"
              style={{ left: `${x}ch`, top: `${y}ch`, width: `${width}ch`, height: `${height}ch` }}
              onClick={() => showBlock(line)}
            >
              <strong>{name}</strong>
              {lines.map((text) => (
                <span>
                  <IrLine text={text} />
                </span>
              ))}
            </button>
          ))}
        </div>
      </div>
      <div class="graph-controls">
        <span class="muted truncate spacer">
          @{name}, {plural(drawing.blocks.length, "block")}
        </span>
        <Button icon="minus" label="Zoom out" onClick={() => zoomTo(zoom.value / 1.25)} />
        <Button icon="plus" label="Zoom in" onClick={() => zoomTo(zoom.value * 1.25)} />
        <Button onClick={() => zoomTo(fitting())}>Fit</Button>
      </div>
    </>
  );
}

function Edges({ width, height, edges }: Drawing) {
  return (
    <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
      <marker
        id="arrowhead"
        viewBox="0 0 10 10"
        refX="9"
        refY="5"
        markerWidth="6"
        markerHeight="6"
        orient="auto"
      >
        <path d="M0 0l10 5-10 5z" />
      </marker>
      {edges.map(({ points, label, at, isBack }) => (
        <>
          <path
            class={isBack ? "graph-edge back" : "graph-edge"}
            d={curve(points)}
            marker-end="url(#arrowhead)"
          />
          {label && <text {...at}>{label}</text>}
        </>
      ))}
    </svg>
  );
}
