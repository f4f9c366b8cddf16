import { useLayoutEffect, useRef } from "preact/hooks";
import { language, shownFiles } from "../state/compilation";
import { makeMain, removeFile } from "../state/files";
import { wrapSource } from "../state/preferences";
import { activeFile, changeSession, goBack, previousInput } from "../state/session";
import { Button } from "../ui/Button";
import { copyText, download } from "../ui/files";
import { Menu, MenuGroup, MenuItem } from "../ui/Menu";
import { Pane } from "../ui/Pane";
import { mountEditor } from "./editor";
import { FileTabs, naming } from "./FileTabs";
import { MissingIncludes } from "./MissingIncludes";
import "./editor.css";

const languages = [
  ["hlsl", "HLSL"],
  ["ir", "LLVM IR or DXIL"],
] as const;

function SourceItems() {
  const [all, index] = [shownFiles.value, activeFile.value];
  const file = all[index] ?? all[0];
  return (
    <>
      {index > 0 && <MenuItem onSelect={() => makeMain(index, all[0].name)}>Compile this file</MenuItem>}
      <MenuItem onSelect={() => (naming.value = index)}>Rename…</MenuItem>
      {index > 0 && <MenuItem onSelect={() => removeFile(index)}>Remove this file</MenuItem>}
      <MenuItem onSelect={() => void copyText(file.text)}>Copy the source</MenuItem>
      <MenuItem onSelect={() => download(file.name, file.text)}>Download the source</MenuItem>
      <MenuItem checked={wrapSource.value} onSelect={() => (wrapSource.value = !wrapSource.value)}>
        Wrap long lines
      </MenuItem>
      {all.length === 1 && (
        <MenuGroup title="Language">
          {languages.map(([id, label]) => (
            <MenuItem
              key={id}
              checked={language.value === id}
              onSelect={() => changeSession({ language: id })}
            >
              {label}
            </MenuItem>
          ))}
        </MenuGroup>
      )}
    </>
  );
}

export function SourcePane() {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (host.current ? mountEditor(host.current) : undefined), []);
  const actions = (
    <>
      {previousInput.value && <Button icon="undo" label="Back to the previous input" onClick={goBack} />}
      <Menu label="Source options" icon="more">
        <SourceItems />
      </Menu>
    </>
  );
  return (
    <Pane id="source" label="Source" heading={<FileTabs />} actions={actions}>
      <div ref={host} class="editor" />
      <MissingIncludes />
    </Pane>
  );
}
