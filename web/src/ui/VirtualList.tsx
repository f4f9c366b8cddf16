/**
 * A scrolling list that draws only the rows in view. Rows may differ in height: those not drawn
 * stand as two spacers of estimated height, and whenever the drawn rows change, the scroll position
 * is corrected so that one of them, the anchor, stays where it is on the screen.
 */

import type { AriaRole, ComponentChild, Ref, TargetedKeyboardEvent } from "preact";
import { useImperativeHandle, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { classes } from "./classes";

export interface VirtualListHandle {
  /** "nearest" scrolls as little as possible; "center" scrolls only if the row is out of view. */
  scrollTo(index: number, align?: "nearest" | "center" | "start"): void;
  /** The first row in view. */
  top(): number;
  /** How many rows of the nominal height fit. */
  pageSize(): number;
  focus(): void;
}

interface VirtualListProps {
  count: number;
  /** The least height of a row, in pixels. */
  rowHeight: number;
  /** Must give exactly one element, with a key. */
  renderRow: (index: number) => ComponentChild;
  /** Called when the drawn rows change; `end` is exclusive. */
  onRange?: (start: number, end: number) => void;
  handle?: Ref<VirtualListHandle>;
  label: string;
  role?: AriaRole;
  /** The id of the row that has the keyboard's cursor. */
  activeId?: string;
  class?: string;
  onKeyDown?: (event: TargetedKeyboardEvent<HTMLElement>) => void;
}

const overscan = 10;
/** Browsers cap the height of an element, so the spacers of a very long list are scaled down. */
const tallestList = 8_000_000;

/** Row `index` should have its top (or bottom) edge where `position` now is in the scrolled content. */
interface Anchor {
  index: number;
  position: number;
  edge?: "bottom";
  /** It was asked for and is about to be drawn, so scrolling must not replace it. */
  isAwaited?: boolean;
}

export function VirtualList(props: VirtualListProps) {
  const { count, rowHeight, onRange } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const drawn = useRef<HTMLDivElement>(null);
  const anchor = useRef<Anchor>({ index: 0, position: 0 });
  const [first, setFirst] = useState(0);
  const [height, setHeight] = useState(0);

  const pageSize = Math.ceil(height / rowHeight);
  const start = Math.max(0, Math.min(first, count - pageSize) - overscan);
  const end = Math.min(count, first + pageSize + overscan);
  const estimate = Math.min(rowHeight, tallestList / Math.max(count, 1));
  const latest = useRef({ start, end, count, estimate, pageSize });
  latest.current = { start, end, count, estimate, pageSize };

  const list = useMemo(() => {
    const rowAt = (index: number) =>
      drawn.current?.children[index - latest.current.start] as HTMLElement | undefined;

    function top(): number {
      const { start, end, count, estimate } = latest.current;
      const scrollTop = scroller.current?.scrollTop ?? 0;
      if (!drawn.current || scrollTop < drawn.current.offsetTop)
        return Math.floor(Math.max(scrollTop, 0) / estimate);
      for (let index = start; index < end; index++) {
        const row = rowAt(index);
        if (row && row.offsetTop + row.offsetHeight > scrollTop + 1) return index;
      }
      const past = scrollTop - drawn.current.offsetTop - drawn.current.offsetHeight;
      return Math.max(0, Math.min(count - 1, end + Math.floor(past / estimate)));
    }

    function holdAnchor() {
      const { index, position, edge } = anchor.current;
      const row = rowAt(index);
      if (!row || !scroller.current?.clientHeight) return;
      const now = row.offsetTop + (edge ? row.offsetHeight : 0);
      if (now !== position) scroller.current.scrollTop += now - position;
      anchor.current = { index, position: now, edge };
      setFirst(top());
    }

    function onScroll() {
      if (!scroller.current?.clientHeight) return;
      const { scrollTop, clientHeight, scrollHeight } = scroller.current;
      const { end, count } = latest.current;
      if (anchor.current.isAwaited && anchor.current.index < count) return;
      if (end < count && scrollTop + clientHeight >= scrollHeight - 1) return scrollTo(count - 1, "nearest");
      const index = top();
      anchor.current = { index, position: rowAt(index)?.offsetTop ?? scrollTop };
      setFirst(index);
    }

    function scrollTo(wanted: number, align: "nearest" | "center" | "start" = "nearest") {
      if (!scroller.current) return;
      const { scrollTop, clientHeight } = scroller.current;
      const { start, count, pageSize } = latest.current;
      const index = Math.max(0, Math.min(wanted, count - 1));
      const row = rowAt(index);
      const isAbove = row ? row.offsetTop < scrollTop : index < start;
      const isBelow = row ? row.offsetTop + row.offsetHeight > scrollTop + clientHeight : !isAbove;
      if (clientHeight && align !== "start" && !isAbove && !isBelow) return;
      const share = align === "center" ? 1 / 3 : align === "nearest" && isBelow ? 1 : 0;
      const position = Math.round(scrollTop + clientHeight * share);
      anchor.current = { index, position, edge: share === 1 ? "bottom" : undefined, isAwaited: true };
      if (row && clientHeight) holdAnchor();
      else setFirst(Math.max(0, index - Math.floor(pageSize * share)));
    }

    const focus = () => scroller.current?.focus();
    return { top, holdAnchor, onScroll, scrollTo, focus, pageSize: () => latest.current.pageSize };
  }, []);

  useImperativeHandle(props.handle ?? null, () => list, [list]);
  useLayoutEffect(list.holdAnchor);
  useLayoutEffect(() => onRange?.(start, end), [start, end]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => {
      if (scroller.current?.clientHeight) setHeight(scroller.current.clientHeight);
      list.holdAnchor();
    });
    for (const element of [scroller.current, drawn.current]) if (element) observer.observe(element);
    setHeight(scroller.current?.clientHeight ?? 0);
    return () => observer.disconnect();
  }, [list]);

  return (
    <div
      ref={scroller}
      class={classes("virtual-list", props.class)}
      role={props.role ?? "group"}
      aria-label={props.label}
      aria-activedescendant={props.activeId}
      tabIndex={0}
      onScroll={list.onScroll}
      onKeyDown={props.onKeyDown}
    >
      <div style={{ height: `${Math.round(start * estimate)}px` }} />
      <div ref={drawn}>
        {Array.from({ length: end - start }, (_, offset) => props.renderRow(start + offset))}
      </div>
      <div style={{ height: `${Math.round((count - end) * estimate)}px` }} />
    </div>
  );
}
