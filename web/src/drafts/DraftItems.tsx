import { openDraft } from "../app/navigation";
import { inputId } from "../state/session";
import { byteSize } from "../ui/format";
import { MenuGroup, MenuItem } from "../ui/Menu";
import { draftIdOf, forgetDraft, listDrafts } from "./store";

/** The drafts but the open one. They are read when the menu opens. */
export function DraftItems() {
  const others = listDrafts().filter(({ id }) => id !== draftIdOf(inputId.value));
  if (others.length === 0) return null;
  const forgetOthers = () => {
    if (confirm("Delete every draft but the open one from this browser?"))
      others.forEach(({ id }) => forgetDraft(id));
  };
  const when = (time: number) =>
    new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return (
    <MenuGroup title="Your drafts">
      {others.map(({ id, name, excerpt, time, length }) => (
        <MenuItem key={id} detail={`${when(time)} · ${byteSize(length)}`} onSelect={() => void openDraft(id)}>
          <span class="draft-title truncate">
            {name.slice(0, 40)} <span class="code muted">{excerpt}</span>
          </span>
        </MenuItem>
      ))}
      <MenuItem icon="close" onSelect={forgetOthers}>
        Delete these drafts…
      </MenuItem>
    </MenuGroup>
  );
}
