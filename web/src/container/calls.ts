/** The container reader's calls, as they run in the worker. Each names its container by the page's key for it. */

import { compareInterfaces, Container, type Disassembly, linkage, reflect } from "../../../wasm/pkg/dixel.js";
import type { Input } from "../api";
import { Cancelled } from "../worker/protocol";
import type { Bits, Field } from "./types";

export interface Build {
  bytes: Uint8Array;
  /** What Dixel compiled it from, which knows the members of its buffers. */
  source?: Input;
}

interface Held {
  container: Container;
  /** The last outline and module that were asked for: scrolling asks for them again and again. */
  outline?: { expanded: string; ids: Uint32Array };
  module?: { part: string; disassembly: Disassembly; lines: string[] };
}

const held = new Map<number, Held>();

function get(key: number): Held {
  const found = held.get(key);
  if (!found) throw new Cancelled();
  return found;
}

function outline(key: number, expanded: readonly number[]): Uint32Array {
  const entry = get(key);
  if (entry.outline?.expanded !== expanded.join()) {
    entry.outline = {
      expanded: expanded.join(),
      ids: entry.container.outline(Uint32Array.from(expanded).sort()),
    };
  }
  return entry.outline.ids;
}

function module(key: number, part: string) {
  const entry = get(key);
  if (entry.module?.part !== part) {
    const disassembly = entry.container.disassemble(part || undefined);
    entry.module?.disassembly.free();
    entry.module = { part, disassembly, lines: disassembly.text().trimEnd().split("\n") };
  }
  return entry.module;
}

/** The fields below the whole file, down to `id`. */
function pathTo(container: Container, id: number): Field[] {
  return container.fields(container.path(id).subarray(1));
}

function withContainer<T>(bytes: Uint8Array, read: (container: Container) => T): T {
  const container = new Container(bytes);
  try {
    return read(container);
  } finally {
    container.free();
  }
}

/** The parts that an application sees, and that hold more than reflection lists. */
const interfaceParts = /^(PSV0|RTS0|RDAT|SFI0)\b/;

export const containerCalls = {
  /** A container in any form, as its bytes and as IR. */
  unpack: (input: Uint8Array) =>
    withContainer(input, (container) => ({ bytes: container.bytes(), ir: container.toIr() })),

  interfaceDifferences(first: Build, second: Build) {
    const fields = withContainer(first.bytes, (first) =>
      withContainer(second.bytes, (second) => first.compare(second)),
    );
    const buffers = [first, second].flatMap(({ bytes, source }) => reflect(bytes, source).buffers);
    return {
      sections: [
        ...compareInterfaces(first.bytes, second.bytes, first.source, second.source),
        ...fields.filter(({ name }) => interfaceParts.test(name)),
      ],
      lacksMembers: buffers.some(({ members }) => members.length === 0),
    };
  },

  isContainer: (input: Uint8Array) => Container.recognizes(input),

  arraysOf: (input: Uint8Array) => Container.arrays(input),
  containerAsIr: (key: number) => get(key).container.toIr(),

  openContainer(key: number, input: Uint8Array, array?: string) {
    const container = new Container(input, array);
    held.set(key, { container });
    return { bytes: container.bytes(), summary: container.summary(), canBeSigned: container.canBeSigned() };
  },

  /** Opens it without reading its bitcode, which is most of the work. */
  skimContainer(key: number, bytes: Uint8Array) {
    const container = Container.skim(bytes);
    held.set(key, { container });
    return { summary: container.summary(), canBeSigned: container.canBeSigned() };
  },

  /** The shader's part and its header. */
  startOf(key: number) {
    const { container } = get(key);
    const start = container.summary().facts.find(({ name }) => name === "Stage")?.bits?.start ?? 0;
    return pathTo(container, container.fieldAround(start, start + 1)).slice(0, 2);
  },

  closeContainer(key: number) {
    held.get(key)?.module?.disassembly.free();
    held.get(key)?.container.free();
    held.delete(key);
  },

  signedBytes: (key: number) => get(key).container.signed(),
  partBytes: (key: number, name: string) => get(key).container.part(name),
  byteOwners: (key: number, start: number, end: number) => get(key).container.byteOwners(start, end),
  searchFields: (key: number, query: string) => get(key).container.search(query),
  pathOfField: (key: number, id: number) => pathTo(get(key).container, id),

  pathAround(key: number, { start, end }: Bits) {
    const { container } = get(key);
    return pathTo(container, container.fieldAround(start, end) || container.fieldAround(start, start + 1));
  },

  /** For each of the fields `ids` of the container `from`, the one here that has its names, if any. */
  counterparts(key: number, from: number, ids: readonly number[]) {
    return ids.map((id) => get(key).container.counterpart(get(from).container, id));
  },

  /** Some rows of the outline, how many it has, and which of them holds the field `selected`. */
  outlineRows(key: number, expanded: readonly number[], start: number, end: number, selected = -1) {
    const ids = outline(key, expanded);
    const fields = get(key).container.fields(ids.subarray(start, end));
    return { count: ids.length, start, fields, selectedRow: ids.indexOf(selected) };
  },

  /** The field that is `steps` rows from the field `id` in the outline. */
  outlineStep(key: number, expanded: readonly number[], id: number, steps: number) {
    const ids = outline(key, expanded);
    return ids[Math.max(0, Math.min(ids.length - 1, ids.indexOf(id) + steps))];
  },

  moduleText: (key: number, part: string) => module(key, part).disassembly.text(),

  /** Some lines of a module, how many it has, and which of them `bit` belongs to. */
  moduleLines(key: number, part: string, start: number, end: number, bit?: number) {
    const { disassembly, lines } = module(key, part);
    const selectedLine = bit === undefined ? undefined : disassembly.lineAt(bit);
    return { count: lines.length, start, lines: lines.slice(start, end), selectedLine };
  },

  /** The record of a line, or of the nearest that has one in the direction of `step`. */
  moduleBits(key: number, part: string, line: number, step: number) {
    const { disassembly, lines } = module(key, part);
    for (let at = line; at >= 0 && at < lines.length; at += step) {
      const bits = disassembly.bitsOf(at);
      if (bits || step === 0) return bits;
    }
    return undefined;
  },

  bindings(key: number, separate?: number) {
    const { container } = get(key);
    return separate === undefined ? container.bindings() : container.bindingsWith(get(separate).container);
  },

  compareContainers: (first: number, second: number) => get(first).container.compare(get(second).container),

  reflect,
  compareInterfaces,
  linkage,
};
