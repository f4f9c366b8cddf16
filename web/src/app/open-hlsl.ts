/** Decides what a set of HLSL files is: includes for the open shader, or a shader of its own. */

import type { SourceFile } from "../share/session";
import { language, missingIncludes } from "../state/compilation";
import { addFiles, stemOf } from "../state/files";
import { showPane } from "../state/layout";
import { notify } from "../state/notices";
import { openSession } from "../state/session";
import { plural } from "../ui/format";

const isHeader = (name: string) => /\.(hlsli|h|hpp|inc|inl|fxh|ush|cginc)$/i.test(name);
export const isHlslName = (name: string) =>
  isHeader(name) || /\.(hlsl|fx|usf|compute|[vpcghd]sh?)$/i.test(name);

export const baseName = (path: string) => path.replace(/^.*[/\\]/, "").toLowerCase();

/** Drops the folders that all of the files lie in. */
function withoutCommonFolder(files: SourceFile[]): SourceFile[] {
  let folder = files[0]?.name.replace(/[^/]*$/, "") ?? "";
  while (!files.every(({ name }) => name.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, "");
  return files.map((file) => ({ ...file, name: file.name.slice(folder.length) }));
}

export function openHlslFiles(dropped: SourceFile[], how?: "add"): void {
  const files = withoutCommonFolder(dropped).toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const fitted = files.map((file) => {
    const wanted = missingIncludes.peek().find((name) => baseName(name) === baseName(file.name));
    return wanted ? { ...file, name: wanted.replaceAll("\\", "/") } : file;
  });
  const shaders = fitted.filter(({ name }) => !isHeader(name));
  const fillsGap = fitted.some((file, index) => file !== files[index]);
  if (language.peek() === "hlsl" && (how === "add" || fillsGap || shaders.length === 0)) {
    addFiles(fitted);
    return notify({
      text: `Added ${fitted.length === 1 ? fitted[0]?.name : plural(fitted.length, "file")}.`,
    });
  }

  const isNamedElsewhere = ({ name }: SourceFile) => files.some(({ text }) => text.includes(`${name}"`));
  const main = shaders.find((file) => !isNamedElsewhere(file)) ?? shaders[0] ?? fitted[0];
  if (!main) return;
  const others = fitted.filter((file) => file !== main);
  openSession({ files: [main, ...others], name: stemOf(main.name), language: "hlsl" });
  showPane("diff");
  if (shaders.length > 1)
    notify({
      text: `${main.name} is compiled. To compile another, pick it under + and choose “Compile this file” under ⋯.`,
    });
}
