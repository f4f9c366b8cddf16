import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { HelpCard } from "../help/HelpCard";
import { step } from "../lessons/state";
import { compilation, isCompiling } from "../state/compilation";
import { dialog, isEmbedded, isPhone } from "../state/layout";
import { dismiss, notices, reportFailure } from "../state/notices";
import { presenting } from "../state/preferences";
import { inputId, name, note } from "../state/session";
import { Button } from "../ui/Button";
import { droppedFiles } from "../ui/files";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { Inline } from "../ui/Markdown";
import { toneIcons } from "../ui/Status";
import { Header } from "./Header";
import { openFiles } from "./open";
import { StatusBar } from "./StatusBar";
import { PhoneTabs, Workspace } from "./Workspace";
import "./app.css";

const Dialogs = lazy(async () => (await import("./Dialogs")).Dialogs);
const LessonBar = lazy(async () => (await import("../lessons/LessonBar")).LessonBar);

export function App() {
  return (
    <Frame>
      {!isEmbedded && <Header />}
      <main>
        <Banners />
        <Workspace />
      </main>
      <Footer />
      <Overlays />
    </Frame>
  );
}

/** The outermost element, which takes dropped files. */
function Frame({ children }: { children: ComponentChildren }) {
  const isDragging = useSignal(false);
  useEffect(() => {
    const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
    function onDrag(event: DragEvent) {
      if (!hasFiles(event)) return;
      event.preventDefault();
      isDragging.value =
        event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null);
      if (event.type !== "drop") return;
      event.stopPropagation();
      if (event.dataTransfer) void droppedFiles(event.dataTransfer).then(openFiles, reportFailure);
    }
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, onDrag, { capture: true });
    return name.subscribe((value) => (document.title = `${value} · Dixel`));
  }, []);

  return (
    <div
      class="app"
      data-state={isCompiling.value ? "busy" : "ready"}
      data-compilation={compilation.value?.id}
    >
      {children}
      {isDragging.value && (
        <div class="drop-hint">Drop HLSL files or a folder, IR, a log, a repro file or a compiled shader</div>
      )}
    </div>
  );
}

function Banners() {
  const closedIn = useSignal<unknown>();
  return (
    <>
      {step.value && <LessonBar />}
      {note.value && closedIn.value !== inputId.value && (
        <aside class="banner" aria-label="Note">
          <Icon name="note" />
          <p class="banner-text note" tabIndex={0}>
            {note.value}
          </p>
          <Button icon="close" label="Hide the note" onClick={() => (closedIn.value = inputId.value)} />
        </aside>
      )}
    </>
  );
}

function Footer() {
  return (
    <>
      {isPhone.value && <PhoneTabs />}
      {(isEmbedded || !(isPhone.value || presenting.value)) && <StatusBar />}
    </>
  );
}

function Overlays() {
  return (
    <>
      {dialog.value && <Dialogs />}
      <HelpCard />
      <div class="notices" role="status">
        {notices.value.map((notice) => (
          <div key={notice.text} class="notice" data-tone={notice.tone}>
            <Icon name={toneIcons[notice.tone ?? "accent"]} />
            <p class="spacer">
              <Inline text={notice.text} />
            </p>
            {notice.action && (
              <Button
                variant="outlined"
                onClick={() => {
                  dismiss(notice);
                  notice.action?.run();
                }}
              >
                {notice.action.label}
              </Button>
            )}
            <Button icon="close" label="Dismiss" onClick={() => dismiss(notice)} />
          </div>
        ))}
      </div>
    </>
  );
}
