/** Small pieces that say how things stand. */

import type { ComponentChildren } from "preact";
import { classes } from "./classes";
import { Icon, type IconName } from "./Icon";

export type Tone = "accent" | "success" | "warning" | "danger";

export const toneIcons: Record<Tone, IconName> = {
  accent: "info",
  success: "check",
  warning: "warning",
  danger: "error",
};

export function Badge({
  tone,
  title,
  children,
}: {
  tone?: Tone;
  title?: string;
  children: ComponentChildren;
}) {
  return (
    <span class={classes("badge", tone && `tone-${tone}`)} title={title}>
      {children}
    </span>
  );
}

export function Callout({ tone, children }: { tone: Tone; children: ComponentChildren }) {
  return (
    <div class={`callout tone-${tone}`}>
      <Icon name={toneIcons[tone]} />
      <div>{children}</div>
    </div>
  );
}

export function Spinner({ label }: { label: string }) {
  return <span class="spinner" role="img" aria-label={label} title={label} />;
}

interface EmptyProps {
  icon?: IconName;
  title: string;
  /** What to do next. */
  children?: ComponentChildren;
  action?: ComponentChildren;
}

/** Fills a pane that has nothing to show. */
export function Empty({ icon, title, children, action }: EmptyProps) {
  return (
    <div class="empty">
      {icon && <Icon name={icon} />}
      <strong>{title}</strong>
      {children && <p>{children}</p>}
      {action}
    </div>
  );
}

export function Busy({ label }: { label: string }) {
  return (
    <div class="empty">
      <Spinner label={label} />
    </div>
  );
}
