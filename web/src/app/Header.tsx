import iconUrl from "../../icon.svg";
import { DraftItems } from "../drafts/DraftItems";
import { language, upToDate } from "../state/compilation";
import { sessionOf } from "../share/session";
import { activePane, chooseLayout, dialog, isPhone, type Layout, layout, showPane } from "../state/layout";
import { presenting, theme } from "../state/preferences";
import { goBack, name, openSession, previousInput } from "../state/session";
import { isPass, selectOutput, selectStage, showsOutput, stages } from "../state/stages";
import { Button } from "../ui/Button";
import { download } from "../ui/files";
import { byteSize } from "../ui/format";
import { lazy } from "../ui/lazy";
import { Menu, MenuGroup, MenuItem } from "../ui/Menu";
import { chooseFiles, chooseFolder } from "./open";
import { HlslTarget } from "./HlslTarget";
import { TargetPopover } from "./TargetPopover";

const ExampleItems = lazy(async () => (await import("../examples/ExampleItems")).ExampleItems);
const LessonItems = lazy(async () => (await import("../lessons/LessonItems")).LessonItems);

export function Header() {
  return (
    <header class="header">
      <img src={iconUrl} width={22} height={22} alt="" />
      <h1 class="button-text">Dixel</h1>
      <Menu label="Examples" text="Examples" icon="code" class="examples-menu">
        <ExampleItems />
      </Menu>
      <Menu label="Lessons" text="Lessons" icon="book" class="lessons-menu">
        <LessonItems />
      </Menu>
      {presenting.value ? <PresenterControls /> : <WorkControls />}
    </header>
  );
}

function WorkControls() {
  return (
    <>
      <Menu label="Open" text="Open" icon="folder">
        <OpenItems />
      </Menu>
      <span class="header-divider" />
      {language.value === "hlsl" ? <HlslTarget /> : <TargetPopover />}
      <span class="spacer" />
      {!isPhone.value && <LayoutChoice />}
      {!isPhone.value && (
        <Button icon="columns" title="Compare variants" onClick={() => (dialog.value = "compare")}>
          <span class="button-text">Compare</span>
        </Button>
      )}
      <Button variant="primary" icon="link" onClick={() => (dialog.value = "share")}>
        <span class="button-text">Share</span>
      </Button>
      <Menu label="Export" text="Export" icon="download">
        <ExportItems />
      </Menu>
      {!isPhone.value && <ThemeMenu />}
      <Menu label="More" icon="more">
        {isPhone.value && (
          <MenuItem icon="columns" onSelect={() => (dialog.value = "compare")}>
            Compare variants
          </MenuItem>
        )}
        <MenuItem icon="present" shortcut="T" onSelect={() => (presenting.value = true)}>
          Present
        </MenuItem>
        <MenuItem icon="keyboard" shortcut="?" onSelect={() => (dialog.value = "shortcuts")}>
          Keyboard shortcuts
        </MenuItem>
        <MenuItem icon="info" onSelect={() => (dialog.value = "about")}>
          About Dixel
        </MenuItem>
        {isPhone.value && (
          <MenuGroup title="Theme">
            <ThemeItems />
          </MenuGroup>
        )}
      </Menu>
    </>
  );
}

const layouts = [
  ["passes", "Passes", "Each pass's diff"],
  ["output", "Output", "The source beside its DXIL"],
  ["container", "Container", "The container's parts and bytes"],
] as const;

function LayoutChoice() {
  function choose(next: Layout) {
    chooseLayout(next);
    if (next === "output") selectOutput();
    else if (next === "passes" && showsOutput.peek())
      selectStage(stages.peek().findIndex((stage) => isPass(stage) && stage.changed));
  }
  return (
    <div class="segmented" role="group" aria-label="Layout">
      {layouts.map(([id, label, title]) => (
        <Button key={id} title={title} pressed={layout.value === id} onClick={() => choose(id)}>
          {label}
        </Button>
      ))}
    </div>
  );
}

const presenterPanes = [
  ["source", "Source"],
  ["details", "Details"],
  ["container", "Container"],
] as const;

function PresenterControls() {
  return (
    <>
      <span class="spacer" />
      {!isPhone.value &&
        presenterPanes.map(([id, label]) => (
          <Button
            key={id}
            pressed={activePane.value === id}
            onClick={() => showPane(activePane.value === id ? "diff" : id)}
          >
            {label}
          </Button>
        ))}
      <ThemeMenu />
      <Button variant="outlined" onClick={() => (presenting.value = false)}>
        Stop presenting
      </Button>
    </>
  );
}

function OpenItems() {
  const previous = previousInput.value?.session;
  return (
    <>
      <MenuItem
        icon="file"
        detail="HLSL with its includes, IR, a lit test, a log, a lesson, a repro file or a compiled shader"
        onSelect={() => chooseFiles()}
      >
        Open files…
      </MenuItem>
      <MenuItem icon="folder" onSelect={chooseFolder}>
        Open a folder of shaders…
      </MenuItem>
      <MenuItem icon="plus" onSelect={() => openSession(sessionOf(""))}>
        New, empty input
      </MenuItem>
      {previous && (
        <MenuItem icon="undo" onSelect={goBack}>
          Back to {(previous.name || "shader").slice(0, 40)}
        </MenuItem>
      )}
      <DraftItems />
    </>
  );
}

const textExports = [
  ["report", "Markdown report", "For a bug report: the diff, the problems and the link"],
  ["command", "Command", "The matching dxc, llc or opt command"],
  ["test", "Lit test", "The selected pass, with CHECK lines"],
  ["repro", "Repro file", "All that a link holds, for inputs of any size"],
] as const;

function ExportItems() {
  const container = upToDate.value?.container;
  return (
    <>
      <MenuItem
        detail={
          container
            ? `${name.value}.dxo, ${byteSize(container.length)}`
            : upToDate.value
              ? "This compile made none"
              : "Still compiling"
        }
        disabled={!container}
        onSelect={() => container && download(`${name.value}.dxo`, container)}
      >
        Container
      </MenuItem>
      {textExports.map(([kind, title, detail]) => (
        <MenuItem key={kind} detail={detail} onSelect={() => (dialog.value = kind)}>
          {title}
        </MenuItem>
      ))}
    </>
  );
}

const themes = [
  ["system", "Follow the system", "theme"],
  ["light", "Light", "sun"],
  ["dark", "Dark", "moon"],
] as const;

function ThemeItems() {
  return themes.map(([id, label, icon]) => (
    <MenuItem key={id} icon={icon} checked={theme.value === id} onSelect={() => (theme.value = id)}>
      {label}
    </MenuItem>
  ));
}

function ThemeMenu() {
  return (
    <Menu label="Theme" icon={themes.find(([id]) => id === theme.value)?.[2] ?? "theme"}>
      <ThemeItems />
    </Menu>
  );
}
