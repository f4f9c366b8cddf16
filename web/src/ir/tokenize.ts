/** Splits a line of LLVM IR into coloured tokens. No token spans lines, so any line can be drawn alone. */

export const tokenKinds = [
  "comment",
  "string",
  "label",
  "local",
  "global",
  "metadata",
  "number",
  "type",
  "opcode",
  "keyword",
] as const;

export interface Token {
  kind: (typeof tokenKinds)[number];
  from: number;
  to: number;
}

/** Only this much of a line is coloured. A constant array can run to megabytes. */
export const longestColouredLine = 2000;

const opcodes = new Set(
  `define declare attributes global constant type ret br switch unreachable fneg add fadd sub fsub mul fmul udiv sdiv
  fdiv urem srem frem shl lshr ashr and or xor extractelement insertelement shufflevector extractvalue insertvalue
  alloca load store fence cmpxchg atomicrmw getelementptr trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp
  ptrtoint inttoptr bitcast addrspacecast icmp fcmp phi select freeze call`.split(/\s+/),
);
const types = /^([ib]\d+|void|half|bfloat|float|double|ptr|label|metadata|token|target|opaque)$/;
const literals = /^(true|false|null|undef|poison|zeroinitializer)$/;

const name = String.raw`(?:[-\w.$\\]+|"[^"]*"?)`;
/** One group for each of the first seven kinds, in their order, and a last one for words. */
const pattern = new RegExp(
  [
    String.raw`(;.*)`,
    String.raw`(c?"[^"]*"?)`,
    String.raw`(^[-\w.$]+:)`,
    `(%${name})`,
    `(@${name})`,
    `([!#]${name})`,
    String.raw`(-?\d[\w.]*(?:[-+]\d+)?)`,
    String.raw`([a-zA-Z_][\w.]*)`,
  ].join("|"),
  "g",
);

function kindOfWord(word: string): Token["kind"] {
  if (opcodes.has(word)) return "opcode";
  if (types.test(word)) return "type";
  return literals.test(word) ? "number" : "keyword";
}

export function tokenize(line: string): Token[] {
  return Array.from(line.slice(0, longestColouredLine).matchAll(pattern), (match) => {
    const group = match.findIndex((text, index) => index > 0 && text !== undefined);
    const kind = (group < match.length - 1 && tokenKinds[group - 1]) || kindOfWord(match[0]);
    return { kind, from: match.index, to: match.index + match[0].length };
  });
}
