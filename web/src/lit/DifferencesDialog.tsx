/** The table of docs/llvm-differences.md, opened at one row. */

import { useEffect, useRef } from "preact/hooks";
import page from "../../../docs/llvm-differences.md?raw";
import { llvmVersion } from "../app/facts";
import { Dialog } from "../ui/Dialog";
import { Inline } from "../ui/Markdown";

const rows = Array.from(
  page.matchAll(/^\| <a id="(.+?)">.*? \| (.*?) \| (.*?) \|(?: |$)/gm),
  ([, ...cells]) => cells.map((cell) => cell.replaceAll("\\|", "|").replaceAll("&lt;", "<")),
);

export function DifferencesDialog({ row, onClose }: { row: string; onClose: () => void }) {
  const current = useRef<HTMLTableRowElement>(null);
  useEffect(() => current.current?.scrollIntoView({ block: "center" }), []);
  return (
    <Dialog title="Differences from LLVM" wide onClose={onClose}>
      <table class="llvm-differences" tabIndex={0}>
        <thead>
          <tr>
            <th>Row</th>
            <th>LLVM {llvmVersion}</th>
            <th>Dixel</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, llvm, dixel]) => (
            <tr key={name} ref={name === row ? current : undefined} aria-current={name === row}>
              <th scope="row">{name}</th>
              {[`LLVM ${llvm}.`, `Dixel ${dixel}.`].map((text) => (
                <td key={text}>
                  <Inline text={text} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Dialog>
  );
}
