import { lazy } from "../ui/lazy";
import { Popover } from "../ui/Menu";

const PipelineEditor = lazy(async () => (await import("./PipelineEditor")).PipelineEditor);

export function PipelinePopover() {
  return (
    <Popover label="Pipeline" icon="sliders" class="pipeline">
      <PipelineEditor />
    </Popover>
  );
}
