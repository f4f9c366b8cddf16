import { compilation, crash, diagnostics, firstError, isBlank, isCompiling } from "../state/compilation";
import { dialog, isEmbedded, showDetails } from "../state/layout";
import { byteSize, plural } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Spinner } from "../ui/Status";
import { loaded } from "../worker/modules";
import { llvmVersion } from "./facts";

function Outcome() {
  const current = compilation.value;
  if (crash.value) return <span>The compiler stopped</span>;
  if (!current || loaded.value === "nothing") return <span>Loading the compiler…</span>;
  if (isBlank.value) return <span>Nothing to compile yet</span>;
  const count = diagnostics.value.length;
  const result = current.summary.imported
    ? "Imported log"
    : current.container
      ? `Compiled to ${byteSize(current.container.length)}`
      : "Passes ran";
  return (
    <button type="button" onClick={() => showDetails("problems")}>
      <Icon name={firstError.value ? "error" : count > 0 ? "warning" : "check"} />
      {firstError.value
        ? plural(count, "problem")
        : count > 0
          ? `${result}, ${plural(count, "warning")}`
          : result}
    </button>
  );
}

export function StatusBar() {
  return (
    <footer class="status-bar">
      <Outcome />
      {isCompiling.value && <Spinner label="Compiling" />}
      <span class="spacer" />
      {isEmbedded ? (
        <a href={location.pathname + location.hash} target="_blank" rel="noreferrer">
          Open in Dixel
        </a>
      ) : (
        <>
          <span class="truncate">
            A reimplementation of DXC’s HLSL and LLVM {llvmVersion}’s DirectX backend. Its checks are not
            Microsoft’s validator.
          </span>
          <button type="button" onClick={() => (dialog.value = "shortcuts")}>
            <Icon name="keyboard" />
            Shortcuts
          </button>
        </>
      )}
    </footer>
  );
}
