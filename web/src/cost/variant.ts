/** A pinned state of the input, or a pinned container, to compare the present input with. */

import { computed } from "@preact/signals";
import type { Cost } from "../api";
import type { Build } from "../container/calls";
import { namedFiles, type Variant } from "../share/session";
import { language } from "../state/compilation";
import { stemOf } from "../state/files";
import { reportFailure } from "../state/notices";
import { changeSession, openSession, session } from "../state/session";
import { messageOf } from "../ui/format";
import { reader } from "../worker/client";

export const variant = computed(() => session.value.variant);

export function presentVariant(): Variant {
  const { flags, options } = session.peek();
  const files = namedFiles(session.peek(), language.peek() === "hlsl" ? "hlsl" : "ll");
  return { files, language: language.peek(), flags, options };
}

export const languageOf = ({ language, files }: Variant) =>
  language ?? (/\.ll$/i.test(files[0].name) ? "ir" : "hlsl");

export const pinVariant = () => changeSession({ variant: presentVariant() });
export const dropVariant = () => changeSession({ variant: undefined });

/** All of it is kept, since its DXIL alone has neither its signatures' parts nor the members of its buffers. */
export async function pinContainer(name: string, input: Uint8Array): Promise<void> {
  const { bytes } = await reader.call("unpack", input);
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  changeSession({ variant: { files: [{ name, text }], language: "container" } });
}

const unpack = async ({ files }: Variant) =>
  reader.call(
    "unpack",
    Uint8Array.from(atob(files[0].text), (char) => char.charCodeAt(0)),
  );

async function swap(pinned: Variant): Promise<void> {
  const { files, flags, options } = pinned;
  const [language, { name }] = [languageOf(pinned), files[0]];
  const next =
    language === "container"
      ? ({
          files: [{ name: `${stemOf(name)}.ll`, text: (await unpack(pinned)).ir }],
          language: "ir",
        } as const)
      : { files, language };
  openSession(
    { ...session.peek(), ...next, name: stemOf(name), flags, options, variant: presentVariant() },
    { isWritten: true },
  );
}

/** Puts the pinned variant in the editor, and pins what was there. */
export const swapVariants = () => void swap(variant.peek() ?? presentVariant()).catch(reportFailure);

export interface VariantOutput {
  error?: string;
  /** Its last stage. */
  text: string;
  cost?: Cost;
  build?: Build;
}

async function readVariant(which: Variant): Promise<VariantOutput> {
  const { bytes, ir } = await unpack(which);
  // The other passes could change its code, and without this one there is no DXIL to count.
  const { error, text, cost } = await reader.call("outputOf", ir, { passes: "dxil-prepare" });
  return { error, text, cost, build: { bytes } };
}

export async function compileVariant(which: Variant): Promise<VariantOutput> {
  const { files, flags, options = {} } = which;
  if (languageOf(which) === "container")
    return readVariant(which).catch((error) => ({ error: messageOf(error), text: "" }));
  const source = languageOf(which) === "hlsl" ? { files: [...files], flags } : files[0].text;
  const { container, ...output } = await reader.call("outputOf", source, options);
  return { ...output, build: container && { bytes: container, source } };
}
