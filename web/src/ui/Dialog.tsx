import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button";
import { classes } from "./classes";

interface DialogProps {
  title: string;
  wide?: boolean;
  /** Takes most of the window, whatever it holds. */
  full?: boolean;
  footer?: ComponentChildren;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is mounted. */
export function Dialog({ title, wide, full, footer, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing, unlike removal, gives the focus back.
    return () => element?.close();
  }, []);

  return (
    <dialog
      ref={dialog}
      class={classes("dialog", wide && "wide", full && "full")}
      aria-label={title}
      onCancel={onClose}
      onMouseDown={(event) => event.target === event.currentTarget && onClose()}
    >
      <div class="dialog-header">
        <h2>{title}</h2>
        <Button icon="close" label="Close" onClick={onClose} />
      </div>
      <div class="dialog-body">{children}</div>
      {footer && <div class="dialog-footer">{footer}</div>}
    </dialog>
  );
}
