import { Text } from "@codemirror/state";

/** Splitting this many characters into lines takes a few ms. */
export const sliceLength = 400_000;

/** Builds the editor's document a slice at a time, so that a long source never blocks the page. */
export async function buildText(source: string): Promise<Text> {
  let text = Text.empty;
  for (let start = 0; start < source.length; start += sliceLength) {
    if (start > 0) await new Promise((resolve) => setTimeout(resolve));
    text = text.append(Text.of(source.slice(start, start + sliceLength).split("\n")));
  }
  return text;
}
