/** The shader model, stage and validator version. */

import { options, setOptions } from "../state/session";
import { readable } from "../state/stages";
import { Popover } from "../ui/Menu";

const versions = (major: number, count: number) =>
  Array.from({ length: count }, (_, minor) => `${major}.${minor}`);

const choices = [
  { key: "shaderModel", label: "Shader model", values: versions(6, 10) },
  {
    key: "stage",
    label: "Stage",
    values: ["compute", "vertex", "pixel", "geometry", "hull", "domain", "mesh", "amplification", "library"],
  },
  { key: "validatorVersion", label: "Validator version", values: versions(1, 10) },
] as const;

export function TargetPopover() {
  const summary = readable.value?.summary;
  const text = summary?.shaderModel
    ? `Shader model ${summary.shaderModel} · ${summary.stage}`
    : "Shader model";
  return (
    <Popover label="Target" text={text} icon="box" class="form">
      {choices.map(({ key, label, values }) => {
        const chosen = options.value[key];
        return (
          <label key={key} class="field">
            <span>{label}</span>
            <select
              value={chosen ?? ""}
              onChange={(event) => setOptions({ [key]: event.currentTarget.value || undefined })}
            >
              <option value="">From the input{!chosen && summary?.[key] ? ` (${summary[key]})` : ""}</option>
              {[...new Set([...values, ...(chosen ? [chosen] : [])])].map((value) => (
                <option key={value}>{value}</option>
              ))}
            </select>
          </label>
        );
      })}
      <label class="field">
        <span>Triple</span>
        <input
          class="code"
          spellcheck={false}
          value={options.value.triple ?? ""}
          placeholder={summary?.triple || "dxil-pc-shadermodel6.6-compute"}
          onChange={(event) => setOptions({ triple: event.currentTarget.value.trim() || undefined })}
        />
      </label>
      <label class="checkbox">
        <input
          type="checkbox"
          checked={options.value.sign === true}
          onChange={(event) => setOptions({ sign: event.currentTarget.checked || undefined })}
        />
        Sign the container
      </label>
    </Popover>
  );
}
