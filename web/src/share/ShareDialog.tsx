import { about } from "../state/compilation";
import { closeDialog, dialog } from "../state/layout";
import { note } from "../state/session";
import { Button, CopyButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { plural } from "../ui/format";
import { Callout } from "../ui/Status";
import { makeLink } from "./exports";
import { useOutcome } from "./useOutcome";
import "./share.css";

/** Beyond about this many characters, chat and mail programs start to cut links off. */
const longestSafeLink = 8000;

export function ShareDialog() {
  const { text: link = "", error } = useOutcome(makeLink, [note.value, about.value]);
  const frame = `<iframe src="${link.replace("#", "?embed#")}" title="Dixel" width="100%" height="480"></iframe>`;
  const footer = (
    <>
      <Button variant={error ? "primary" : "outlined"} icon="file" onClick={() => (dialog.value = "repro")}>
        Repro file
      </Button>
      <CopyButton variant="outlined" text={frame} disabled={!link}>
        Copy embed code
      </CopyButton>

      <CopyButton variant="primary" text={link} disabled={!link}>
        Copy link
      </CopyButton>
    </>
  );
  return (
    <Dialog title="Share" footer={footer} onClose={closeDialog}>
      {error ? (
        <Callout tone="warning">{error}</Callout>
      ) : (
        <>
          <label class="field">
            <span>Link</span>
            <input
              class="code"
              readOnly
              autofocus
              value={link}
              onFocus={(event) => event.currentTarget.select()}
            />
          </label>
          <p class="muted">
            The link itself holds the source, the options, and the selected pass and lines, in{" "}
            {plural(link.length, "character")}. Nothing is uploaded.
          </p>
        </>
      )}
      {link.length > longestSafeLink && (
        <Callout tone="warning">
          Some chat and mail programs cut off links this long. A repro file is safer.
        </Callout>
      )}
      <label class="field">
        <span>Note for whoever opens it (optional)</span>
        <textarea rows={3} value={note.value} onInput={(event) => (note.value = event.currentTarget.value)} />
      </label>
    </Dialog>
  );
}
