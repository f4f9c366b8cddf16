/** A pinned state of the input, to compare the present one with. */

import { computed } from "@preact/signals";
import { namedFiles, type Variant } from "../share/session";
import { language } from "../state/compilation";
import { changeSession, openSession, session } from "../state/session";
import { reader } from "../worker/client";

export const variant = computed(() => session.value.variant);

function present(): Variant {
  const { flags, options } = session.peek();
  return { files: namedFiles(session.peek(), language.peek() === "hlsl" ? "hlsl" : "ll"), flags, options };
}

export const pinVariant = () => changeSession({ variant: present() });
export const dropVariant = () => changeSession({ variant: undefined });

/** Puts the pinned variant in the editor, and pins what was there. */
export function swapVariants(): void {
  const { files, flags, options } = variant.peek() ?? present();
  openSession({ ...session.peek(), files, flags, options, variant: present() }, { isWritten: true });
}

export function compileVariant({ files, flags, options = {} }: Variant) {
  return reader.call(
    "outputOf",
    language.peek() === "hlsl" ? { files: [...files], flags } : files[0].text,
    options,
  );
}

export type VariantOutput = Awaited<ReturnType<typeof compileVariant>>;
