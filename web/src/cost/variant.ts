/** A pinned state of the input, to compare the present one with. */

import { computed } from "@preact/signals";
import { namedFiles, type Variant } from "../share/session";
import { language } from "../state/compilation";
import { changeSession, openSession, session } from "../state/session";
import { reader } from "../worker/client";

export const variant = computed(() => session.value.variant);

export function presentVariant(): Variant {
  const { flags, options } = session.peek();
  return { files: namedFiles(session.peek(), language.peek() === "hlsl" ? "hlsl" : "ll"), flags, options };
}

/** A container's variant is IR whatever the editor holds, so a file's name is asked first. */
export function isHlsl({ files: [{ name }] }: Variant): boolean {
  return !name.endsWith(".ll") && (/\.(hlsli?|fx)$/i.test(name) || language.peek() === "hlsl");
}

export const pinVariant = () => changeSession({ variant: presentVariant() });
export const dropVariant = () => changeSession({ variant: undefined });

/** Pins a container as its DXIL, which a link can hold. */
export async function pinContainer(name: string, bytes: Uint8Array): Promise<void> {
  const text = await reader.call("irOfContainer", bytes);
  changeSession({ variant: { files: [{ name: `${name}.ll`, text }] } });
}

/** Puts the pinned variant in the editor, and pins what was there. */
export function swapVariants(): void {
  const pinned = variant.peek() ?? presentVariant();
  const { files, flags, options } = pinned;
  const next = { files, flags, options, language: isHlsl(pinned) ? "hlsl" : "ir" } as const;
  openSession({ ...session.peek(), ...next, variant: presentVariant() }, { isWritten: true });
}

export function compileVariant(which: Variant) {
  const { files, flags, options = {} } = which;
  return reader.call("outputOf", isHlsl(which) ? { files: [...files], flags } : files[0].text, options);
}

export type VariantOutput = Awaited<ReturnType<typeof compileVariant>>;
