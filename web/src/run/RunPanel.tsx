import { Empty } from "../ui/Status";

export function RunPanel() {
  return <Empty icon="play" title="Run" />;
}
