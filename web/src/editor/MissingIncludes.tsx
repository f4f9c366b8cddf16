import { chooseFiles } from "../app/open";
import { missingIncludes } from "../state/compilation";
import { addEmptyFile } from "../state/files";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";

/** Offers to add the first file that an `#include` did not find. */
export function MissingIncludes() {
  const [name] = missingIncludes.value;
  if (name === undefined) return null;
  return (
    <div class="missing-include" role="group" aria-label="Missing include">
      <Icon name="file" />
      <span class="spacer">
        <code>{name}</code> is missing. Drop it here, or
      </span>
      <Button variant="outlined" onClick={() => chooseFiles("add")}>
        Choose it…
      </Button>
      <Button variant="outlined" onClick={() => addEmptyFile(name.replaceAll("\\", "/"))}>
        Create it
      </Button>
    </div>
  );
}
