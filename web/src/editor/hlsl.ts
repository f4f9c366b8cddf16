/** HLSL's colours, for the editor and for the stages that come before the IR. */

import { StreamLanguage } from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";
import { highlightTree, tagHighlighter, tags } from "@lezer/highlight";
import { longestColouredLine, type Token } from "../ir/tokenize";

const words = (text: string) => text.split(/\s+/);
const table = (list: string[]) => Object.fromEntries(list.map((word) => [word, true]));

export const keywords =
  words(`break case cbuffer centroid class column_major const continue default discard do else
  enum export extern for globallycoherent groupshared if in indices inline inout line lineadj linear namespace
  nointerpolation noperspective operator out packoffset payload point precise primitives register return row_major
  sample sizeof snorm static struct switch tbuffer template this triangle triangleadj typedef typename uniform unorm
  unsigned using vertices volatile while`);

export const scalars =
  words(`bool int uint dword half float double min16float min16int min16uint int16_t uint16_t
  int32_t uint32_t int64_t uint64_t float16_t float32_t float64_t`);
const shapes = [
  "",
  ...["1", "2", "3", "4"].flatMap((rows) => ["", "x1", "x2", "x3", "x4"].map((by) => rows + by)),
];
const writable =
  words(`Buffer ByteAddressBuffer StructuredBuffer Texture1D Texture1DArray Texture2D Texture2DArray
  Texture3D`);

export const objectTypes = [
  ...writable.flatMap((name) => [name, `RW${name}`, `RasterizerOrdered${name}`]),
  ...words(`void vector matrix AppendStructuredBuffer ConsumeStructuredBuffer ConstantBuffer TextureBuffer TextureCube
    TextureCubeArray Texture2DMS Texture2DMSArray SamplerState SamplerComparisonState InputPatch OutputPatch PointStream
    LineStream TriangleStream RaytracingAccelerationStructure RayDesc RayQuery`),
];

export const hlsl = StreamLanguage.define(
  clike({
    name: "hlsl",
    keywords: table(keywords),
    types: table([...scalars.flatMap((scalar) => shapes.map((shape) => scalar + shape)), ...objectTypes]),
    blockKeywords: table(words("case class do else for if struct switch while")),
    atoms: table(["true", "false"]),
    number: /^(?:0x[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)[fhlu]*/i,
    hooks: {
      "#": (stream: { eatSpace(): boolean; eatWhile(pattern: RegExp): boolean }) => {
        stream.eatSpace();
        stream.eatWhile(/\w/);
        return "meta";
      },
      token: (stream: { current(): string; peek(): string | undefined }, _: unknown, style: string) => {
        if (style !== "variable") return undefined;
        return /^SV_/i.test(stream.current()) ? "meta" : stream.peek() === "(" ? "builtin" : undefined;
      },
    },
  }),
);

/** HLSL takes the colours of the IR's tokens. */
export const hlslHighlighter = tagHighlighter([
  { tag: tags.comment, class: "ir-comment" },
  { tag: tags.string, class: "ir-string" },
  { tag: [tags.number, tags.atom], class: "ir-number" },
  { tag: tags.typeName, class: "ir-type" },
  { tag: tags.keyword, class: "ir-opcode" },
  { tag: tags.meta, class: "ir-metadata" },
  { tag: tags.standard(tags.variableName), class: "ir-global" },
  { tag: tags.variableName, class: "ir-local" },
]);

/** The tokens of one line, taken by itself. */
export function tokenizeHlsl(line: string): Token[] {
  const tokens: Token[] = [];
  highlightTree(hlsl.parser.parse(line.slice(0, longestColouredLine)), hlslHighlighter, (from, to, name) =>
    tokens.push({ kind: name.slice("ir-".length) as Token["kind"], from, to }),
  );
  return tokens;
}
