/** Completions for HLSL, which are loaded when the editor is first used. */

import {
  autocompletion,
  type Completion,
  type CompletionContext,
  completeAnyWord,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { reader } from "../worker/client";
import { keywords, objectTypes, scalars } from "./hlsl";

const types = [
  ...scalars.flatMap((name) => ["", "2", "3", "4", "3x3", "4x4"].map((shape) => name + shape)),
  ...objectTypes,
];
const words = [...keywords, ...types].map((label): Completion => ({ label }));

let builtins: Promise<{ functions: Completion[]; methods: Completion[] }> | undefined;

async function loadBuiltins() {
  const all = await reader.call("completions");
  const of = (isMethod: boolean) =>
    all
      .filter((entry) => entry.isMethod === isMethod)
      .map(({ name, signatures, doc }): Completion => ({
        label: name,
        info: [signatures.slice(0, 4).join("\n"), doc].filter(Boolean).join("\n\n"),
      }));
  return { functions: of(false), methods: of(true) };
}

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const word = context.matchBefore(/\w*/);
  const isProse = /comment|string/i.test(syntaxTree(context.state).resolveInner(context.pos, -1).name);
  if (!word || isProse || (!context.explicit && !/^[a-z_]\w/i.test(word.text))) return null;
  const { functions, methods } = await (builtins ??= loadBuiltins());
  const isMember = context.state.sliceDoc(word.from - 1, word.from) === ".";
  // A swizzle is whole as it is.
  if (isMember && /^([xyzw]+|[rgba]+)$/.test(word.text)) return null;
  const known = isMember ? methods : [...functions, ...words];
  const labels = new Set(known.map(({ label }) => label));
  const own =
    (await completeAnyWord(context))?.options.filter(
      ({ label }) => !labels.has(label) && !/^\d/.test(label),
    ) ?? [];
  return { from: word.from, options: [...known, ...own], validFor: /^\w*$/ };
}

export const completion = autocompletion({ override: [complete], icons: false });
