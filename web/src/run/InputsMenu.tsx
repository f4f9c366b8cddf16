/** Where the buffers come from, and how the shader is dispatched. */

import { reportFailure } from "../state/notices";
import { Button } from "../ui/Button";
import { pickFiles } from "../ui/files";
import { plural } from "../ui/format";
import { Popover } from "../ui/Menu";
import { changeInputs, inputs, isWord, randomSeed, resetInputs, waveSizes } from "./inputs";
import { preview } from "./results";

/** A pipeline goes into links and drafts. */
const longestPipeline = 1 << 20;

async function openPipeline(): Promise<void> {
  const [file] = await pickFiles();
  if (!file) return;
  if (file.size > longestPipeline)
    throw new Error(`${file.name} is over 1 MiB, which is the most that a link or a draft can hold for it.`);
  resetInputs({ pipeline: await file.text() });
}

export function InputsMenu() {
  const { seed, pipeline, edits, waveSize } = inputs.value;
  const groups = inputs.value.groups ?? preview.value?.groups ?? [1, 1, 1];
  const origin = pipeline === undefined ? `Seed ${seed}` : "Pipeline";
  return (
    <Popover label="Inputs" icon="sliders" text={edits.length > 0 ? `${origin}, edited` : origin}>
      <div class="run-inputs">
        <div class="field">
          <span>Make up the buffers from a seed</span>
          <div>
            <NumberField label="Seed" value={seed} onCommit={(next) => resetInputs({ seed: next })} />
            <Button variant="outlined" icon="refresh" onClick={() => resetInputs({ seed: randomSeed() })}>
              New seed
            </Button>
          </div>
        </div>
        <div class="field">
          <span>Or take them from the offload test suite's YAML</span>
          <div>
            <Button variant="outlined" icon="folder" onClick={() => void openPipeline().catch(reportFailure)}>
              Open a pipeline
            </Button>
            {pipeline !== undefined && <Button onClick={() => resetInputs({ seed })}>Use the seed</Button>}
          </div>
        </div>
        <div class="field">
          <span>Thread groups</span>
          <div>
            {(["x", "y", "z"] as const).map((name, axis) => (
              <NumberField
                key={name}
                label={`Groups in ${name}`}
                value={groups[axis] ?? 1}
                onCommit={(count) => changeInputs({ groups: groups.with(axis, count) as typeof groups })}
              />
            ))}
          </div>
        </div>
        <label class="field">
          <span>Lanes in a wave</span>
          <select
            value={waveSize ?? ""}
            onChange={(event) => changeInputs({ waveSize: Number(event.currentTarget.value) || undefined })}
          >
            <option value="">What the shader asks for, or 32</option>
            {waveSizes.map((size) => (
              <option key={size}>{size}</option>
            ))}
          </select>
        </label>
        {edits.length > 0 && (
          <Button
            variant="outlined"
            icon="undo"
            onClick={() => changeInputs({ edits: [], round: undefined })}
          >
            Undo {plural(edits.length, "edit")}
          </Button>
        )}
      </div>
    </Popover>
  );
}

interface NumberProps {
  label: string;
  value: number;
  onCommit: (value: number) => void;
}

function NumberField({ label, value, onCommit }: NumberProps) {
  return (
    <input
      type="number"
      min={0}
      max={2 ** 32 - 1}
      required
      aria-label={label}
      value={value}
      onChange={({ currentTarget }) =>
        isWord(currentTarget.valueAsNumber)
          ? onCommit(currentTarget.valueAsNumber)
          : currentTarget.reportValidity()
      }
    />
  );
}
