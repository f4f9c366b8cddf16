/** Sliders and colour pickers for the cbuffers' members, and patterns or images for the textures. */

import { useEffect, useRef } from "preact/hooks";
import { reportFailure } from "../state/notices";
import { Button } from "../ui/Button";
import { pickFiles } from "../ui/files";
import type { Controls } from "./calls";
import { changeSettings, chooseImage, choosePattern, images, settings, sizes } from "./settings";
import { imageTaker } from "./state";

type Member = Controls["members"][number];

const mostMembers = 200;

export function ControlList({ members, textures, patterns }: Controls) {
  const { size, values } = settings.value;
  const first = textures[0]?.name;
  useEffect(() => {
    imageTaker.value =
      first === undefined ? undefined : (file) => void chooseImage(first, file).catch(reportFailure);
    return () => (imageTaker.value = undefined);
  }, [first]);
  return (
    <div class="picture-controls">
      {members.slice(0, mostMembers).map((member) => (
        <MemberControl key={member.name} {...member} />
      ))}
      {textures.map((texture) => (
        <TextureControl key={texture.name} {...texture} patterns={patterns} />
      ))}
      <div class="control-row">
        <select
          aria-label="Size of the picture"
          value={size}
          onChange={(event) => changeSettings({ size: Number(event.currentTarget.value) })}
        >
          {sizes.map((side) => (
            <option key={side} value={side}>
              {side} × {side}
            </option>
          ))}
        </select>
        {Object.keys(values).length > 0 && (
          <Button icon="undo" label="Reset the values" onClick={() => changeSettings({ values: {} })} />
        )}
      </div>
      <p class="muted">Click a pixel to see every value there.</p>
    </div>
  );
}

const toHex = (channels: number[]) =>
  `#${channels
    .slice(0, 3)
    .map((value) =>
      Math.round(Math.max(0, Math.min(1, value)) * 255)
        .toString(16)
        .padStart(2, "0"),
    )
    .join("")}`;
const fromHex = (hex: string) =>
  [1, 3, 5].map((at) => +(parseInt(hex.slice(at, at + 2), 16) / 255).toFixed(3));

function MemberControl({ name, type, rows, columns, values: initial, automatic }: Member) {
  const given = settings.value.values[name];
  const values = given?.length === initial.length ? given : initial;
  const set = (next: number[]) => changeSettings({ values: { ...settings.value.values, [name]: next } });
  const labelOf = (index: number) =>
    values.length === 1 ? name : values.length <= 4 ? `${name}.${"xyzw"[index]}` : `${name}[${index}]`;
  const isColour =
    type === "float" && values.length >= 3 && values.length <= 4 && /colou?r|tint|albedo/i.test(name);
  const isMatrix = (rows > 1 && columns > 1) || values.length > 4;
  const fields = values.map((value, index) => ({
    label: labelOf(index),
    value,
    type,
    onChange: (next: number) => set(values.with(index, next)),
  }));
  return (
    <div class="picture-control" role="group" aria-label={name}>
      <span
        class="code truncate"
        title={automatic && !given ? `${name} follows the picture's size until you set it` : name}
      >
        {name}
      </span>
      {isColour && (
        <input
          type="color"
          aria-label={name}
          value={toHex(values)}
          onInput={(event) => set([...fromHex(event.currentTarget.value), ...values.slice(3)])}
        />
      )}
      {isMatrix ? (
        <div class="picture-matrix" style={{ "--columns": Math.min(columns, 4) }}>
          {fields.slice(0, 16).map((field) => (
            <NumberField {...field} />
          ))}
        </div>
      ) : (
        fields.slice(isColour ? 3 : 0).map((field) => <Slider key={field.label} {...field} />)
      )}
    </div>
  );
}

interface FieldProps {
  label: string;
  value: number;
  type: Member["type"];
  onChange: (value: number) => void;
}

function NumberField({ label, value, type, onChange }: FieldProps) {
  return (
    <input
      type="number"
      aria-label={label}
      step={type === "float" ? "any" : 1}
      value={+value.toPrecision(6)}
      onChange={({ currentTarget: { valueAsNumber } }) =>
        Number.isFinite(valueAsNumber) && onChange(valueAsNumber)
      }
    />
  );
}

function Slider(props: FieldProps) {
  const { label, value, type, onChange } = props;
  // The range grows to hold a typed value, and never shifts under the pointer.
  const range = useRef({ least: 0, most: 0 }).current;
  if (Math.abs(value) > range.most || range.most === 0)
    range.most = Math.max(type === "float" ? 0 : 10, 10 ** Math.ceil(Math.log10(Math.abs(value) || 1)));
  if (value < range.least) range.least = -range.most;
  if (type === "bool")
    return (
      <input
        type="checkbox"
        aria-label={label}
        checked={value !== 0}
        onChange={(event) => onChange(Number(event.currentTarget.checked))}
      />
    );
  return (
    <div class="picture-slider">
      <input
        type="range"
        aria-label={`${label}, as a slider`}
        min={range.least}
        max={range.most}
        step={type === "float" ? range.most / 200 : 1}
        value={value}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      <NumberField {...props} />
    </div>
  );
}

function TextureControl({ name, pattern, patterns }: Controls["textures"][number] & { patterns: string[] }) {
  const image = images.value[name];
  async function pick() {
    const [file] = await pickFiles({ accept: "image/*" });
    if (file) await chooseImage(name, file);
  }
  return (
    <div class="picture-control" role="group" aria-label={name}>
      <span class="code truncate">{name}</span>
      <div class="control-row">
        <select
          class="spacer"
          aria-label={`Contents of ${name}`}
          value={image ? "" : (settings.value.patterns[name] ?? pattern)}
          onChange={(event) => choosePattern(name, event.currentTarget.value)}
        >
          {image && <option value="">{image.fileName}</option>}
          {patterns.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
        <Button
          icon="image"
          label={`Choose an image for ${name}`}
          onClick={() => void pick().catch(reportFailure)}
        />
      </div>
    </div>
  );
}
