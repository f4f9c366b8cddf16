import type { Remark } from "../api";
import { sentence } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Inline } from "../ui/Markdown";
import { SourceLink } from "./SourceLink";

/** What the optimizer declined to do, and why. */
export function Remarks({ remarks }: { remarks: readonly Remark[] }) {
  return remarks.map(({ message, source }) => (
    <div class="problem remark">
      <Icon name="info" />
      <div class="prose spacer">
        <p>
          <Inline text={sentence(message)} />
        </p>
      </div>
      <div class="problem-links">{source && <SourceLink file={source.file} line={source.line} />}</div>
    </div>
  ));
}
