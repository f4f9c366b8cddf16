import { shownFiles } from "../state/compilation";
import { goToSource, type SourcePlace } from "../state/follow";

/** Leads to a place in the source. It names the file only if there are several. */
export function SourceLink({ file, line, column }: SourcePlace) {
  const start = file && shownFiles.value.length > 1 ? `${file.replace(/^.*\//, "")}:` : "Line ";
  return (
    <button type="button" class="source-link" onClick={() => goToSource({ file, line, column })}>
      {start}
      {line}
      {column && `:${column}`}
    </button>
  );
}
