import type { ComponentProps } from "preact";
import { useEffect, useState } from "preact/hooks";
import { classes } from "./classes";
import { copyText } from "./files";
import { Icon, type IconName } from "./Icon";

export interface ButtonProps extends Omit<ComponentProps<"button">, "class" | "icon" | "label"> {
  icon?: IconName;
  /** The tooltip and accessible name. A button without children needs one. */
  label?: string;
  variant?: "primary" | "outlined";
  pressed?: boolean;
  class?: string;
}

export function Button({ icon, label, variant, pressed, class: extra, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      class={classes("button", variant, !children && "icon-only", extra)}
      aria-label={label}
      aria-pressed={pressed}
      title={label}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/** Copies `text`, and shows a tick for a moment. */
export function CopyButton({ text, ...rest }: ButtonProps & { text: string }) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [copied]);
  return (
    <Button icon={copied ? "check" : "copy"} onClick={() => void copyText(text).then(setCopied)} {...rest} />
  );
}
