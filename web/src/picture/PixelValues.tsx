/** What the shader computes at the chosen pixel. */

import { goToSource } from "../state/follow";
import { Button } from "../ui/Button";
import { Callout } from "../ui/Status";
import { chosenPixel, pixelAt } from "./painter";
import { settings } from "./settings";
import { probed } from "./state";

export function PixelValues({ x, y }: { x: number; y: number }) {
  const [{ size }, probe] = [settings.value, probed.value?.probe];
  const nan = probe?.nan;
  return (
    <section aria-label="The chosen pixel">
      <div class="pass-title">
        <h3 class="spacer">
          Pixel {pixelAt(x, size)}, {pixelAt(y, size)}
        </h3>
        <Button icon="close" label="Back to the controls" onClick={() => (chosenPixel.value = undefined)} />
      </div>
      {nan && (
        <Callout tone="warning">
          A NaN arises in <code>{nan.instruction}</code>{" "}
          {nan.sourceLine && (
            <Button
              class="link-button"
              onClick={() => goToSource({ file: nan.file, line: nan.sourceLine ?? 1 })}
            >
              Line {nan.sourceLine}
            </Button>
          )}
        </Callout>
      )}
      <dl class="pixel-values">
        <dt>Output</dt>
        <dd class="code">{probe?.discarded ? "discarded" : probe?.colour.join(", ")}</dd>
        {probe?.variables.map(({ name, file, line, value }) => (
          <>
            <dt>
              <button
                type="button"
                class="code"
                title={`Line ${line}`}
                onClick={() => goToSource({ file, line })}
              >
                {name}
              </button>
            </dt>
            <dd class="code">{value}</dd>
          </>
        ))}
      </dl>
    </section>
  );
}
