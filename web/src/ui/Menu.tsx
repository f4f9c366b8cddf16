/** Buttons that open a panel or a menu, built on the browser's popovers. */

import type { ComponentChildren, TargetedKeyboardEvent } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, type ButtonProps } from "./Button";
import { classes } from "./classes";
import { Icon, type IconName } from "./Icon";
import { placeNear } from "./placement";
import { rovingIndex } from "./roving";

interface PopoverProps {
  /** The accessible name of the panel, and of a button that has no `text`. */
  label: string;
  text?: ComponentChildren;
  icon?: IconName;
  variant?: ButtonProps["variant"];
  class?: string;
  children: ComponentChildren;
}

export function Popover(props: PopoverProps & { role?: "dialog" | "menu" }) {
  const { label, text, role = "dialog" } = props;
  const id = useId();
  const panel = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);

  useLayoutEffect(() => {
    const element = panel.current;
    const button = element?.previousElementSibling;
    if (!open || !element || !button) return;
    const settle = () => {
      placeNear(element, button.getBoundingClientRect());
      if (!element.contains(document.activeElement)) element.querySelector<HTMLElement>(":enabled")?.focus();
    };
    // This can run before the browser has shown the panel, which then has no size and takes no focus.
    const frame = requestAnimationFrame(settle);
    // Contents that are loaded on demand arrive later.
    const observer = new MutationObserver(settle);
    observer.observe(element, { childList: true });
    return () => {
      cancelAnimationFrame(frame);
      observer.disconnect();
    };
  }, [open]);

  return (
    <>
      <Button
        icon={props.icon}
        variant={props.variant}
        label={text ? undefined : label}
        aria-haspopup={role}
        aria-expanded={open}
        popovertarget={id}
      >
        {text && (
          <>
            <span class="button-text">{text}</span>
            <Icon name="chevron-down" />
          </>
        )}
      </Button>
      <div
        id={id}
        ref={panel}
        popover="auto"
        class={classes("popover", props.class)}
        role={role}
        aria-label={label}
        onBeforeToggle={(event) => setOpen(event.newState === "open")}
        onKeyDown={role === "menu" ? moveInMenu : undefined}
      >
        {open && props.children}
      </div>
    </>
  );
}

function moveInMenu(event: TargetedKeyboardEvent<HTMLElement>) {
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>(".menu-item:enabled")];
  const index = rovingIndex(event.key, items.indexOf(event.target as HTMLElement), items.length, "y");
  if (event.key === "Tab") event.currentTarget.hidePopover();
  if (index === undefined) return;
  event.preventDefault();
  items[index]?.focus();
}

export function Menu(props: PopoverProps) {
  return <Popover role="menu" {...props} />;
}

export function MenuGroup({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div role="group" aria-label={title}>
      <div class="menu-heading" aria-hidden="true">
        {title}
      </div>
      {children}
    </div>
  );
}

interface MenuItemProps {
  icon?: IconName;
  detail?: string;
  shortcut?: string;
  /** Makes the item a switch. */
  checked?: boolean;
  disabled?: boolean;
  onSelect: () => void;
  children: ComponentChildren;
}

export function MenuItem({ icon, detail, shortcut, checked, disabled, onSelect, children }: MenuItemProps) {
  return (
    <button
      type="button"
      class="menu-item"
      role={checked === undefined ? "menuitem" : "menuitemcheckbox"}
      aria-checked={checked}
      disabled={disabled}
      onClick={(event) => {
        event.currentTarget.closest<HTMLElement>("[popover]")?.hidePopover();
        onSelect();
      }}
    >
      {icon && <Icon name={icon} />}
      <span class="spacer">
        {children}
        {detail && <small>{detail}</small>}
      </span>
      {checked && <Icon name="check" />}
      {shortcut && <kbd aria-hidden="true">{shortcut}</kbd>}
    </button>
  );
}
