import { Badge } from "../ui/Status";

/** How a count differs from the pinned variant's. */
export function Change({ from, to }: { from?: number; to?: number }) {
  if (from === undefined || to === undefined || from === to) return null;
  return (
    <Badge tone={to < from ? "success" : "danger"} title={`The pinned variant has ${from}`}>
      {to < from ? "−" : "+"}
      {Math.abs(to - from)}
    </Badge>
  );
}
