import type { ComponentChildren, TargetedKeyboardEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { rovingIndex } from "./roving";

export interface Tab<Id extends string> {
  id: Id;
  label: ComponentChildren;
}

interface TabsProps<Id extends string> {
  label: string;
  tabs: readonly Tab<Id>[];
  selected: Id;
  onSelect: (id: Id) => void;
}

export function Tabs<Id extends string>({ label, tabs, selected, onSelect }: TabsProps<Id>) {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [bar, tab] = [list.current, list.current?.querySelector<HTMLElement>('[aria-selected="true"]')];
    if (!bar || !tab || bar.scrollWidth <= bar.clientWidth) return;
    bar.scrollLeft = Math.min(
      tab.offsetLeft,
      Math.max(bar.scrollLeft, tab.offsetLeft + tab.offsetWidth - bar.clientWidth),
    );
  }, [selected]);

  function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>) {
    const current = tabs.findIndex((tab) => tab.id === selected);
    const index = rovingIndex(event.key, current, tabs.length, "x") ?? -1;
    const next = tabs[index];
    if (!next) return;
    event.preventDefault();
    onSelect(next.id);
    (event.currentTarget.children[index] as HTMLElement).focus();
  }

  return (
    <div ref={list} class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {tabs.map((tab) => (
        <button
          key={tab.id}
          type="button"
          class="tab"
          role="tab"
          aria-selected={tab.id === selected}
          tabIndex={tab.id === selected ? 0 : -1}
          onClick={() => onSelect(tab.id)}
        >
          {tab.label}
        </button>
      ))}
    </div>
  );
}

export function TabPanel(props: { label: string; hidden?: boolean; children: ComponentChildren }) {
  return (
    <div class="tab-panel" role="tabpanel" aria-label={props.label} hidden={props.hidden}>
      {props.children}
    </div>
  );
}
