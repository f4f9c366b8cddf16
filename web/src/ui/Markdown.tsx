/** The little Markdown that passes and lessons are written in. It makes elements, never markup. */

import type { ComponentChild } from "preact";
import { IrBlock } from "../ir/IrLine";

export function Inline({ text }: { text: string }) {
  return (
    <>
      {text.split(/(`[^`]+`|\*\*[^*]+\*\*)/).map((piece, index) => {
        if (index % 2 === 0) return piece;
        return piece.startsWith("`") ? (
          <code>{piece.slice(1, -1)}</code>
        ) : (
          <strong>{piece.slice(2, -2)}</strong>
        );
      })}
    </>
  );
}

function block(text: string): ComponentChild {
  if (text.startsWith("#")) return <h3>{text.replace(/^#+ */, "")}</h3>;
  const [lead = "", ...items] = text.split(/^[-*] /m);
  return (
    <>
      {lead && (
        <p>
          <Inline text={lead} />
        </p>
      )}
      {items.length > 0 && (
        <ul>
          {items.map((item) => (
            <li>
              <Inline text={item} />
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

export function Markdown({ text }: { text: string }) {
  return (
    <div class="prose">
      {text.split(/^ *```.*$/m).map((part, index) => {
        if (index % 2 === 1) return <IrBlock text={part.replace(/^\n|\n$/g, "")} />;
        return part.split(/\n\s*\n|(?<=^#.*)\n/m).map((paragraph) => block(paragraph.trim()));
      })}
    </div>
  );
}
