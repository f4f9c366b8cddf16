import { type ComponentChildren, Fragment } from "preact";
import { plural } from "../ui/format";

const mostRows = 500;

interface TableProps<Item> {
  label: string;
  titles: string[];
  items: Item[];
  children: (item: Item) => ComponentChildren;
}

/** A table of names and types, with a row for each of the first items. */
export function Table<Item>({ label, titles, items, children: row }: TableProps<Item>) {
  return (
    <div>
      <table class="table names" aria-label={label}>
        <thead>
          <tr>
            {titles.map((title) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {items.slice(0, mostRows).map((item, index) => (
            <Fragment key={index}>{row(item)}</Fragment>
          ))}
        </tbody>
      </table>
      {items.length > mostRows && <p class="muted">And {plural(items.length - mostRows, "more row")}.</p>}
    </div>
  );
}
