/** Every dialog. They are loaded together, when the first is opened. */

import { CompareDialog } from "../cost/CompareDialog";
import { ExportDialog } from "../share/ExportDialog";
import { ShareDialog } from "../share/ShareDialog";
import { about } from "../state/compilation";
import { closeDialog, dialog } from "../state/layout";
import { Dialog } from "../ui/Dialog";
import { llvmVersion } from "./facts";
import { type Shortcut, shortcuts } from "./shortcuts";

export function Dialogs() {
  const which = dialog.value;
  if (which === "share") return <ShareDialog />;
  if (which === "compare") return <CompareDialog />;
  if (which === "shortcuts") return <ShortcutsDialog />;
  if (which === "about") return <AboutDialog />;
  return which ? <ExportDialog kind={which} /> : null;
}

const groups: Record<string, Omit<Shortcut, "run">[]> = {
  "Anywhere but in a text field": shortcuts,
  "In the diff": [
    { keys: ["ArrowUp", "ArrowDown"], does: "Move by a line; with Shift, select lines" },
    { keys: [",", "."], does: "Previous or next word in the line, with its help" },
    { keys: ["Enter"], does: "Follow the value, or open the fold" },
    { keys: ["s"], does: "Switch between before and after" },
  ],
  "In the hex dump": [{ keys: ["Shift+←", "Shift+→"], does: "Move by a bit" }],
  "In the editor": [
    { keys: ["Ctrl+i"], does: "Help for what is at the cursor" },
    { keys: ["Ctrl+f"], does: "Find and replace" },
    { keys: ["Ctrl+/"], does: "Comment or uncomment" },
    { keys: ["Ctrl+Space"], does: "Complete a name in HLSL" },
    { keys: ["F8"], does: "Next problem" },
  ],
};

const keyNames: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
};

function keyName(key: string): string {
  const name = keyNames[key] ?? key.replace(/\b[a-z]$/, (letter) => letter.toUpperCase());
  return navigator.userAgent.includes("Mac") ? name.replace("Ctrl+", "⌘").replace("Alt+", "⌥") : name;
}

function ShortcutsDialog() {
  return (
    <Dialog title="Keyboard shortcuts" wide onClose={closeDialog}>
      <div class="shortcuts" tabIndex={0}>
        {Object.entries(groups).map(([title, entries]) => (
          <section key={title}>
            <h3>{title}</h3>
            <dl>
              {entries.map(({ keys, does }) => (
                <div key={does}>
                  <dt>{does}</dt>
                  <dd>
                    {(keys.length > 2 ? [`${keys[0]}…${keys.length}`] : keys).map((key) => (
                      <kbd key={key}>{keyName(key)}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}

function AboutDialog() {
  return (
    <Dialog title={`Dixel ${about.value?.version ?? ""}`} onClose={closeDialog}>
      <div class="prose">
        <p>
          Dixel is a shader compiler, written anew in Rust. For HLSL it follows DXC in what it accepts and in
          the interface that a shader gets, though its instructions may differ. For IR it follows LLVM{" "}
          {llvmVersion} and prints what LLVM prints, except where LLVM crashes, miscompiles or writes invalid
          DXIL.
        </p>
        <p>
          Passes named <code>dixel-*</code> are Dixel’s own. Before you report a bug to LLVM, confirm it there
          with the command under Export.
        </p>
        <p>
          Dixel’s checks are not Microsoft’s validator: Direct3D may still refuse a container that it writes.
        </p>
        <p>
          Everything runs in your browser, also offline. Nothing that you type or open leaves it, and a link
          holds its contents in the part of the address that is never sent to a server.
        </p>
        <p class="muted">Licensed under the Apache License 2.0.</p>
      </div>
    </Dialog>
  );
}
