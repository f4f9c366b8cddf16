import { compilation } from "../state/compilation";
import { byteSize } from "../ui/format";
import { Pane } from "../ui/Pane";
import { Empty } from "../ui/Status";

export function ContainerPane() {
  const bytes = compilation.value?.container;
  return (
    <Pane id="container" label="Container">
      <Empty icon="box" title={bytes ? byteSize(bytes.length) : "No container"} />
    </Pane>
  );
}
