/** Lays a control-flow graph out in layers. Sizes are in character widths, so the picture scales with the font. */

import dagre from "@dagrejs/dagre";
import type { Graph } from "../api";

export interface Point {
  x: number;
  y: number;
}

export interface Drawing {
  width: number;
  height: number;
  blocks: (Point & { width: number; height: number; name: string; line: number; lines: string[] })[];
  edges: { points: Point[]; label?: string; at: Point; isBack: boolean }[];
}

/** A line of code is this many character widths high. */
export const lineHeight = 2.5;
const widestLine = 46;

/** A block's first lines and its terminator. The more blocks there are, the less of each is shown. */
function abridge(lines: string[], blockCount: number): string[] {
  const most = blockCount > 60 ? 0 : blockCount > 16 ? 3 : 8;
  const clip = (line: string) => (line.length > widestLine ? `${line.slice(0, widestLine - 1)}…` : line);
  const kept =
    lines.length <= most
      ? lines
      : most === 0
        ? []
        : [...lines.slice(0, most - 2), `; ${lines.length - most + 1} more lines`, ...lines.slice(-1)];
  return kept.map((line) => clip(line.trim()));
}

export function layOut({ blocks, edges }: Graph): Drawing {
  const graph = new dagre.graphlib.Graph({ multigraph: true });
  graph.setGraph({ nodesep: 4, ranksep: 6, edgesep: 3, marginx: 3, marginy: 3 });
  const boxes = blocks.map(({ name, line, lines: all }, index) => {
    const lines = abridge(all, blocks.length);
    const width = Math.max(Math.min(name.length, widestLine) + 1, ...lines.map(({ length }) => length)) + 3;
    const box = {
      name,
      line,
      lines,
      width,
      height: (lines.length + 1) * lineHeight + (lines.length ? 2 : 1),
      x: 0,
      y: 0,
    };
    graph.setNode(String(index), box);
    return box;
  });
  const arrows = edges.map(({ from, to, label }, index) => {
    const arrow = {
      width: label?.length ?? 0,
      height: label ? lineHeight : 0,
      labelpos: "c",
      points: [],
      x: 0,
      y: 0,
    };
    graph.setEdge(String(from), String(to), arrow, String(index));
    return { arrow, from, to, label };
  });
  dagre.layout(graph);
  const { width = 0, height = 0 } = graph.graph() as Partial<Drawing>;
  return {
    width,
    height,
    blocks: boxes.map((box) => ({ ...box, x: box.x - box.width / 2, y: box.y - box.height / 2 })),
    edges: arrows.map(({ arrow: { points, x, y }, from, to, label }) => ({
      points,
      label,
      at: { x, y },
      isBack: boxes[to]!.y <= boxes[from]!.y,
    })),
  };
}
