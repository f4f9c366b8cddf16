import { compareWith } from "../container/open";
import { dialog } from "../state/layout";
import { reportFailure } from "../state/notices";
import { Button } from "../ui/Button";
import { dropVariant, pinVariant, swapVariants, variant, type VariantOutput } from "./variant";

export function VariantBar({ pinned }: { pinned?: VariantOutput }) {
  if (!variant.value) {
    return (
      <div class="toolbar">
        <Button icon="pin" variant="outlined" onClick={pinVariant}>
          Pin this variant
        </Button>
        <span class="muted">then edit, and see the difference.</span>
      </div>
    );
  }
  const build = pinned?.build;
  return (
    <div class="toolbar">
      <span class="muted spacer">
        {pinned && !build ? "The pinned variant does not compile" : "Against the pinned variant"}
      </span>
      <Button class="link-button" disabled={!build} onClick={() => (dialog.value = "compare")}>
        Compare…
      </Button>
      <Button
        class="link-button"
        disabled={!build}
        onClick={() => build && void compareWith("Pinned variant", build).catch(reportFailure)}
      >
        Fields
      </Button>
      <Button icon="refresh" label="Swap with the pinned variant" onClick={swapVariants} />
      <Button icon="close" label="Drop the pinned variant" onClick={dropVariant} />
    </div>
  );
}
