import { options } from "../state/session";
import { lazy } from "../ui/lazy";
import { Popover } from "../ui/Menu";
import { isCustomPipeline } from "./pipeline";

const PipelineEditor = lazy(async () => (await import("./PipelineEditor")).PipelineEditor);

export function PipelinePopover() {
  const text = isCustomPipeline(options.value) ? "Pipeline (edited)" : "Pipeline";
  return (
    <Popover label="Pipeline" text={text} icon="sliders" class="pipeline">
      <PipelineEditor />
    </Popover>
  );
}
