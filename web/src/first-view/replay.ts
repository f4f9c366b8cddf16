/** Shows the first example before the compiler has arrived, from answers that it gave at build time. */

import view from "virtual:first-view";
import type { DiffRequest } from "../api";
import { compiler, reader } from "../worker/client";

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

export function replayFirstView(): void {
  const bytes = Uint8Array.from(view.opened.bytes);
  // The numbers that the page gave to the example's trace and its container.
  let traceId: number | undefined;
  let containerKey: number | undefined;
  const isDiff = (id: number, request: DiffRequest) => id === traceId && isSame(request, view.stages);

  compiler.standIn = {
    about: () => view.about,
    trace(id, { hlsl, language, options }) {
      if (!isSame({ hlsl, language, options }, view.request)) return undefined;
      traceId = id;
      return { summary: view.summary, container: bytes, isCounted: true };
    },
    diff: (id, request) =>
      isDiff(id, request) ? { ...view.diff, changes: Uint32Array.from(view.diff.changes) } : undefined,
    rows: (id, request, ranges) =>
      isDiff(id, request) ? ranges.flatMap(({ start, end }) => view.rows.slice(start, end)) : undefined,
  };

  reader.standIn = {
    openContainer(key, input) {
      if (input !== bytes) return undefined;
      containerKey = key;
      return { ...view.opened, bytes };
    },
    startOf: (key) => (key === containerKey ? view.start : undefined),
    byteOwners: (key, start, end) =>
      key === containerKey ? Uint32Array.from(view.owners.slice(start, end)) : undefined,
    outlineRows(key, expanded, start, end, selected) {
      if (key !== containerKey || !isSame(expanded, view.expanded)) return undefined;
      const selectedRow = view.outline.findIndex(({ id }) => id === selected);
      return { count: view.outline.length, start, fields: view.outline.slice(start, end), selectedRow };
    },
  };
}
