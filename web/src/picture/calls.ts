/** The picture's calls, as they run in the worker. */

import { Picture } from "../../../wasm/pkg/dixel.js";
import type { Input, Options } from "../api";
import { Cancelled } from "../worker/protocol";
import type { Image, Settings } from "./settings";

let held: Picture | undefined;

function picture(): Picture {
  if (!held) throw new Cancelled();
  return held;
}

export const pictureCalls = {
  openPicture(input: Input, options: Options, images: Record<string, Image>, { values, patterns }: Settings) {
    held?.free();
    held = undefined;
    held = new Picture(input, options);
    const controls = held.controls();
    // Settings outlive the members and textures that they were for.
    for (const { name } of controls.textures) {
      const [image, pattern = ""] = [images[name], patterns[name]];
      if (image) held.setImage(name, image.width, image.height, image.rgba);
      else if (controls.patterns.includes(pattern)) held.setPattern(name, pattern);
    }
    for (const member of controls.members) {
      const given = values[member.name];
      if (given?.length === member.values.length) held.setValues(member.name, given);
    }
    return controls;
  },

  renderRows: (size: number, from: number, to: number) => picture().render(size, size, from, to),
  probe: (size: number, x: number, y: number, stage?: number) => picture().probe(size, size, x, y, stage),
};

export type Controls = ReturnType<typeof pictureCalls.openPicture>;
export type Probe = ReturnType<typeof pictureCalls.probe>;
