/** The container pane's tabs. Those that a narrow pane has no room for are in a menu. */

import { codeLineHeight } from "../state/preferences";
import { sentence } from "../ui/format";
import { Menu, MenuItem } from "../ui/Menu";
import { Badge } from "../ui/Status";
import { Tabs } from "../ui/Tabs";
import { type View, view, views } from "./documents";
import { useWidth } from "./useWidth";

/** In line heights. */
const [tabWidth, menuWidth] = [3.8, 1.8];

export function ViewTabs({ mismatches, onSelect }: { mismatches: number; onSelect: (view: View) => void }) {
  const [bar, width] = useWidth();
  const room = Math.max(1, Math.floor((width / codeLineHeight.value - menuWidth) / tabWidth));
  const first = views.slice(0, room > views.length ? undefined : Math.min(room, views.length - 2));
  const shown = first.includes(view.value) ? first : [...first.slice(0, -1), view.value];
  const others = views.filter((id) => !shown.includes(id));
  const labelOf = (id: View) => (
    <>
      {sentence(id)}{" "}
      {id === "bindings" && mismatches > 0 && (
        <Badge tone="danger" title="Mismatches">
          {mismatches}
        </Badge>
      )}
    </>
  );
  return (
    <div ref={bar} class="container-tabs">
      <Tabs
        label="Views of the container"
        tabs={shown.map((id) => ({ id, label: labelOf(id) }))}
        selected={view.value}
        onSelect={onSelect}
      />
      {others.length > 0 && (
        <Menu label="More views" icon="chevron-down">
          {others.map((id) => (
            <MenuItem key={id} onSelect={() => onSelect(id)}>
              {labelOf(id)}
            </MenuItem>
          ))}
        </Menu>
      )}
    </div>
  );
}
