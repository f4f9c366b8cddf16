import { useLayoutEffect, useRef } from "preact/hooks";
import { compilation } from "../state/compilation";
import { wrapSource } from "../state/preferences";
import { goBack, name, previousName, source } from "../state/session";
import { Button } from "../ui/Button";
import { copyText, download } from "../ui/files";
import { Menu, MenuItem } from "../ui/Menu";
import { Pane } from "../ui/Pane";
import { mountEditor } from "./editor";
import "./editor.css";

export function SourcePane() {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (host.current ? mountEditor(host.current) : undefined), []);
  const fileName = `${name.value}.${compilation.value?.summary.imported ? "log" : "ll"}`;

  const heading = (
    <>
      <h2>Source</h2>
      <span class="muted truncate">{fileName}</span>
    </>
  );
  const actions = (
    <>
      {previousName.value && <Button icon="undo" label="Back to the previous input" onClick={goBack} />}
      <Menu label="Source options" icon="more">
        <MenuItem checked={wrapSource.value} onSelect={() => (wrapSource.value = !wrapSource.value)}>
          Wrap long lines
        </MenuItem>
        <MenuItem onSelect={() => void copyText(source.peek())}>Copy the source</MenuItem>
        <MenuItem onSelect={() => download(fileName, source.peek())}>Download the source</MenuItem>
      </Menu>
    </>
  );
  return (
    <Pane id="source" label="Source" heading={heading} actions={actions}>
      <div ref={host} class="editor" />
    </Pane>
  );
}
