import type { ComponentChildren } from "preact";
import { activePane, isMaximized, isPhone, type PaneId, toggleMaximized } from "../state/layout";
import { Button } from "./Button";

interface PaneProps {
  id: PaneId;
  /** The accessible name of the region. */
  label: string;
  /** The left of the header bar; the label if absent. */
  heading?: ComponentChildren;
  /** The right of the header bar. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** One of the page's five regions, with a header bar and a button that maximizes it. */
export function Pane({ id, label, heading, actions, children }: PaneProps) {
  const maximized = isMaximized(id);
  return (
    <section class="pane" data-pane={id} aria-label={label} onFocusIn={() => (activePane.value = id)}>
      <div class="pane-header">
        {heading ?? <h2>{label}</h2>}
        <span class="spacer" />
        {actions}
        {!isPhone.value && (
          <Button
            icon={maximized ? "minimize" : "maximize"}
            label={maximized ? "Restore the layout" : `Maximize ${label}`}
            onClick={() => toggleMaximized(id)}
          />
        )}
      </div>
      <div class="pane-body">{children}</div>
    </section>
  );
}
