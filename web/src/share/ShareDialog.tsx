import { shown, shownRole } from "../container/documents";
import { about, language, shownFiles } from "../state/compilation";
import { closeDialog, dialog } from "../state/layout";
import { changeSession, note, session } from "../state/session";
import { selectedKey } from "../state/stages";
import { Button, CopyButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { plural } from "../ui/format";
import { Callout } from "../ui/Status";
import { makeLink, sessionToShare } from "./exports";
import { useOutcome } from "./useOutcome";
import "./share.css";

/** Beyond about this many characters, chat and mail programs start to cut links off. */
const longestSafeLink = 8000;

const mostNamedFiles = 6;

function contents(): string[] {
  const { options, flags, view, run, picture, lesson, variant, note } = sessionToShare();
  const names = shownFiles.value.map(({ name }) => name);
  const more =
    names.length > mostNamedFiles ? ` and ${plural(names.length - mostNamedFiles, "more file")}` : "";
  const settings = Object.entries(options ?? {}).map(
    ([key, value]) => `${key} ${String(value).slice(0, 60)}`,
  );
  return [
    `The text of ${names.slice(0, mostNamedFiles).join(", ")}${more}`,
    flags && language.value === "hlsl" && `The flags ${flags}`,
    settings.length > 0 && `The options: ${settings.join("; ")}`,
    view?.pass && `The selected stage, ${view.pass}${view.lines ? ", and its selected lines" : ""}`,
    run !== undefined && "The inputs of the Run tab",
    picture !== undefined && "The picture’s values and patterns, but no image",
    variant &&
      (variant.language === "container"
        ? `All of the pinned container, ${variant.files[0].name}`
        : "The pinned variant’s text and flags"),
    lesson && "The lesson",
    note && "The note below",
  ].filter((item): item is string => !!item);
}

export function ShareDialog() {
  const { text: link = "", error } = useOutcome(makeLink, [
    session.value,
    language.value,
    selectedKey.value,
    about.value,
  ]);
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
            Nothing is uploaded. The link itself, of {plural(link.length, "character")}, holds this and
            nothing else:
          </p>
          <ul class="link-contents" aria-label="What the link holds">
            {contents().map((item) => (
              <li key={item}>{item}</li>
            ))}
          </ul>
          {shownRole.value !== "compiled" && (
            <p class="muted">
              It does not hold the file {shown.value?.name} that is open in the container pane.
            </p>
          )}
        </>
      )}
      {link.length > longestSafeLink && (
        <Callout tone="warning">
          Some chat and mail programs cut off links this long. A repro file is safer.
        </Callout>
      )}
      <label class="field">
        <span>Note for whoever opens it (optional)</span>
        <textarea
          rows={3}
          value={note.value}
          onInput={(event) => changeSession({ note: event.currentTarget.value || undefined })}
        />
      </label>
    </Dialog>
  );
}
