import type { ComponentChild } from "preact";
import type { Language } from "../api";
import { tokenizeHlsl } from "../editor/hlsl";
import { plural } from "../ui/format";
import { longestColouredLine, type Token, tokenize } from "./tokenize";
import "./ir.css";

type Range = readonly [from: number, to: number];

interface IrLineProps {
  text: string;
  /** IR if absent. */
  language?: Language;
  /** Ranges to wrap in `<mark>`, in order and apart. */
  marks?: readonly Range[];
  /** An extra class for a token. */
  classOf?: (token: Token) => string | false | undefined;
}

/** Sets apart the end of an intrinsic's name that only repeats the type of its handle. */
function withMangling(name: string): ComponentChild {
  const start = name.startsWith("@llvm.") ? name.indexOf(".tdx.") : -1;
  return start < 0 ? name : [name.slice(0, start), <span class="ir-mangling">{name.slice(start)}</span>];
}

/** Sets apart the run of spaces that lines up a block's `; preds` comment. */
function withPadding(gap: string): ComponentChild {
  return /^ {12,}$/.test(gap) ? <span class="ir-padding">{gap}</span> : gap;
}

/** One line of IR in colour. Each token carries its 1-based column as `data-column`. */
export function IrLine({ text, language, marks = [], classOf }: IrLineProps) {
  const tokens = language === "hlsl" || language === "tree" ? tokenizeHlsl(text) : tokenize(text);
  const length = Math.min(text.length, longestColouredLine);
  let next = 0;

  function stretch(from: number, to: number): ComponentChild[] {
    const pieces: ComponentChild[] = [];
    for (let at = from; at < to;) {
      const token = tokens[next];
      const inToken = token && token.from <= at;
      const end = Math.min(to, inToken ? token.to : (token?.from ?? to));
      const piece = text.slice(at, end);
      pieces.push(
        inToken ? (
          <span class={`ir-${token.kind} ${classOf?.(token) || ""}`} data-column={token.from + 1}>
            {token.kind === "global" ? withMangling(piece) : piece}
          </span>
        ) : (
          withPadding(piece)
        ),
      );
      if (inToken && end === token.to) next++;
      at = end;
    }
    return pieces;
  }

  const children: ComponentChild[] = [];
  let done = 0;
  for (const [from, to] of marks) {
    if (from >= length) break;
    children.push(...stretch(done, from));
    done = Math.min(to, length);
    children.push(<mark>{stretch(from, done)}</mark>);
  }
  children.push(...stretch(done, length));
  if (text.length > length)
    children.push(<i class="muted">… {plural(text.length - length, "more character")}</i>);
  return <>{children}</>;
}

/** A few lines of IR in a box. */
export function IrBlock({ text }: { text: string }) {
  return (
    <pre class="code-block">
      {text.split("\n").map((line, index) => (
        <>
          {index > 0 && "\n"}
          <IrLine text={line} />
        </>
      ))}
    </pre>
  );
}
