/** The search and go-to-offset fields above the tree. */

import type { TargetedKeyboardEvent } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { notify } from "../state/notices";
import { Button } from "../ui/Button";
import { type Doc, keyOf, reader } from "./documents";
import { offsetText, parseOffset } from "./format";
import { inTurn, selectBit, selectField } from "./selection";
import type { SearchHit } from "./types";

/** The reader stops a search after this many hits. */
const mostHits = 1000;
const typingPause = 200;

interface Found {
  doc: Doc;
  query: string;
  hits: SearchHit[];
  index: number;
}

export function Finder({ doc }: { doc: Doc }) {
  return (
    <div class="toolbar finder">
      <Search doc={doc} />
      <GoTo doc={doc} />
    </div>
  );
}

function Search({ doc }: { doc: Doc }) {
  const [query, setQuery] = useState("");
  const [shown, setShown] = useState<Found>();
  const latest = useRef<Found | undefined>(undefined);

  /** A new query goes to its first hit, and the same one again `steps` hits on. */
  function find(steps: number) {
    inTurn(async () => {
      let found = latest.current;
      if (found?.doc !== doc || found.query !== query) {
        found = { doc, query, hits: await reader.call("searchFields", keyOf(doc), query), index: 0 };
      } else if (steps === 0) return;
      else found = { ...found, index: (found.index + steps + found.hits.length) % found.hits.length || 0 };
      setShown((latest.current = found));
      const hit = found.hits[found.index];
      if (hit) await selectField(doc, hit.field, hit.bits);
    });
  }

  useEffect(() => {
    const timer = query ? setTimeout(() => find(0), typingPause) : undefined;
    return () => clearTimeout(timer);
  }, [query]);

  function onKeyDown(event: TargetedKeyboardEvent<HTMLInputElement>) {
    if (event.key === "Enter") find(event.shiftKey ? -1 : 1);
  }

  const count = shown?.hits.length ?? 0;
  const status = count ? `${(shown?.index ?? 0) + 1}/${count}${count === mostHits ? "+" : ""}` : "No match";
  return (
    <>
      <input
        type="text"
        class="finder-search"
        aria-label="Search fields and bytes"
        placeholder="Name, value or hex"
        spellcheck={false}
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <span role="status" class="finder-count muted">
        {query && shown?.doc === doc && status}
      </span>
      {query && <Button icon="arrow-up" label="Previous match" disabled={!count} onClick={() => find(-1)} />}
      {query && <Button icon="arrow-down" label="Next match" disabled={!count} onClick={() => find(1)} />}
    </>
  );
}

function GoTo({ doc }: { doc: Doc }) {
  function onKeyDown({ key, currentTarget }: TargetedKeyboardEvent<HTMLInputElement>) {
    if (key !== "Enter") return;
    const [bit, size] = [parseOffset(currentTarget.value), doc.bytes.length * 8];
    if (bit !== undefined && bit < size) return inTurn(() => selectBit(doc, bit));
    const text =
      bit === undefined
        ? "Give an offset as 0x1c4 or 452, and a bit within that byte as 0x1c4.3."
        : `The file's last byte is at ${offsetText(size - 8)}.`;
    notify({ tone: "warning", text });
  }

  return (
    <input
      type="text"
      class="finder-offset"
      aria-label="Go to offset"
      placeholder="Go to 0x…"
      spellcheck={false}
      onKeyDown={onKeyDown}
    />
  );
}
