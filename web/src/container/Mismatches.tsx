import type { ComponentChildren } from "preact";
import { plural } from "../ui/format";
import { Callout } from "../ui/Status";
import "./views.css";

const mostMismatches = 20;

export function Mismatches({ items }: { items: ComponentChildren[] }) {
  return (
    <Callout tone="danger">
      <strong>{plural(items.length, "mismatch", "mismatches")}</strong>
      <ul class="mismatches" aria-label="Mismatches">
        {items.slice(0, mostMismatches).map((item, index) => (
          <li key={index}>{item}</li>
        ))}
        {items.length > mostMismatches && <li>And {items.length - mostMismatches} more.</li>}
      </ul>
    </Callout>
  );
}
