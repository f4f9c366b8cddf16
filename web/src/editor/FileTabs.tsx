/** The input's files as tabs. Of a large folder, only those that are in use get one. */

import { signal, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { chooseFiles } from "../app/open";
import { diagnostics, language, shownFiles, usedFiles } from "../state/compilation";
import { addEmptyFile, renameFile } from "../state/files";
import { activeFile } from "../state/session";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { plural } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Menu, MenuGroup, MenuItem } from "../ui/Menu";
import { Tabs } from "../ui/Tabs";

/** The index of the file that is being given a name; -1 for a new one. */
export const naming = signal<number>();

const mostTabs = 6;

export function FileTabs() {
  const all = shownFiles.value;
  const isFaulty = (name: string) =>
    all.length > 1 &&
    diagnostics.value.some((problem) => problem.severity === "error" && problem.site?.file === name);
  const tabs = all.flatMap(({ name }, index) => {
    const isInUse = index === 0 || index === activeFile.value || usedFiles.value.includes(name);
    const label = (
      <span class="file-tab" title={name} onDblClick={() => (naming.value = index)}>
        {name.replace(/^.*\//, "")}
        {isFaulty(name) && <Icon name="error" />}
      </span>
    );
    return isInUse || all.length <= mostTabs ? { id: String(index), label } : [];
  });
  return (
    <>
      <Tabs
        label="Files"
        tabs={tabs}
        selected={String(activeFile.value)}
        onSelect={(id) => (activeFile.value = Number(id))}
      />
      {language.value === "hlsl" && (
        <Menu label="Add or choose a file" icon="plus">
          <MenuItem icon="file" onSelect={() => (naming.value = -1)}>
            New file…
          </MenuItem>
          <MenuItem icon="folder" onSelect={() => chooseFiles("add")}>
            Add files…
          </MenuItem>
          {all.length > 2 && (
            <MenuGroup title={plural(all.length, "file")}>
              {all.map(({ name }, index) => (
                <MenuItem
                  key={name}
                  checked={index === activeFile.value}
                  onSelect={() => (activeFile.value = index)}
                >
                  {name}
                </MenuItem>
              ))}
            </MenuGroup>
          )}
        </Menu>
      )}
      {naming.value !== undefined && <NameDialog index={naming.value} />}
    </>
  );
}

function NameDialog({ index }: { index: number }) {
  const all = shownFiles.value;
  const text = useSignal(all[index]?.name ?? "common.hlsli");
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.select(), []);
  const name = text.value.trim();
  const isTaken = all.some((file, at) => at !== index && file.name === name);
  const close = () => (naming.value = undefined);

  function submit(event: Event) {
    event.preventDefault();
    if (!name || isTaken) return;
    if (index < 0) addEmptyFile(name);
    else renameFile(index, name);
    close();
  }

  return (
    <Dialog title={index < 0 ? "New file" : "Rename the file"} onClose={close}>
      <form class="field" onSubmit={submit}>
        <span>{isTaken ? "Another file has this name." : "The name or path by which #include finds it"}</span>
        <div class="control-row">
          <input
            ref={field}
            class="code spacer"
            aria-label="File name"
            autofocus
            spellcheck={false}
            value={text.value}
            onInput={(event) => (text.value = event.currentTarget.value)}
          />
          <Button type="submit" variant="primary" disabled={!name || isTaken}>
            {index < 0 ? "Add" : "Rename"}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
