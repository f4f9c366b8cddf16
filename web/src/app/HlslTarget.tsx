/** The profile, entry point, level and flags. All of them are views of one `dxc` command line. */

import { useSignal } from "@preact/signals";
import { compilation, shownFiles } from "../state/compilation";
import { makeMain } from "../state/files";
import { isWide } from "../state/layout";
import { reportFailure } from "../state/notices";
import { changeSession, flags, inputId, setOptions } from "../state/session";
import { Popover } from "../ui/Menu";
import { reader } from "../worker/client";
import { baseName } from "./open-hlsl";

/** Each stage's prefix, its name, and the first shader model 6.x that has it. */
const stages = [
  ["ps", "Pixel", 0],
  ["vs", "Vertex", 0],
  ["cs", "Compute", 0],
  ["gs", "Geometry", 0],
  ["hs", "Hull", 0],
  ["ds", "Domain", 0],
  ["ms", "Mesh", 5],
  ["as", "Amplification", 5],
  ["lib", "Library", 3],
] as const;
const newestModel = 8;
const profilesOf = (prefix: string, first: number) =>
  Array.from({ length: newestModel + 1 - first }, (_, index) => `${prefix}_6_${newestModel - index}`);

async function applyFlags(
  line: string,
  change?: { entry?: string; profile?: string; level?: number },
): Promise<void> {
  const id = inputId.peek();
  const edited = await reader.call("editFlags", line, change);
  if (id !== inputId.peek()) return;
  const all = shownFiles.peek();
  const named = all.findIndex(({ name }) => edited.file && baseName(name) === baseName(edited.file));
  if (named > 0) makeMain(named, all[0].name);
  // The level chooses the passes, which it cannot do while others are named.
  if (change?.level !== undefined)
    setOptions({ passes: undefined, startAfter: undefined, stopAfter: undefined });
  if (edited.flags !== flags.peek()) changeSession({ flags: edited.flags || undefined });
}

const change = (what: Parameters<typeof applyFlags>[1]) =>
  void applyFlags(flags.peek(), what).catch(reportFailure);

function Fields() {
  const { profile = "", entry = "", level = 3, entryPoints = [] } = compilation.value?.summary ?? {};
  const typed = useSignal<string>();
  const isListed = stages.some(([prefix, , first]) => profilesOf(prefix, first).includes(profile));

  function chooseEntry(name: string) {
    const suited = entryPoints.find((point) => point.name === name)?.profile;
    const isSameStage = suited?.split("_")[0] === profile.split("_")[0];
    change({ entry: name, profile: isSameStage ? undefined : suited });
  }
  function commit(line: string) {
    applyFlags(line)
      .catch(reportFailure)
      .finally(() => (typed.value = undefined));
  }

  return (
    <>
      <label class="field">
        <span>Profile</span>
        <select
          class="code"
          title="Profile"
          value={profile}
          onChange={(event) => change({ profile: event.currentTarget.value })}
        >
          <option value="">{profile ? "Guess it" : "profile"}</option>
          {profile && !isListed && <option>{profile}</option>}
          {stages.map(([prefix, title, first]) => (
            <optgroup key={prefix} label={title}>
              {profilesOf(prefix, first).map((name) => (
                <option key={name}>{name}</option>
              ))}
            </optgroup>
          ))}
        </select>
      </label>
      <label class="field" hidden={profile.startsWith("lib")}>
        <span>Entry point</span>
        <select
          class="code entry-choice"
          title="Entry point"
          value={entry}
          onChange={(event) => chooseEntry(event.currentTarget.value)}
        >
          {[...new Set([...entryPoints.map(({ name }) => name), entry])].map((name) => (
            <option key={name} value={name}>
              {name || "entry"}
            </option>
          ))}
        </select>
      </label>
      <label class="field">
        <span>Optimization</span>
        <select
          class="code"
          title="Optimization"
          value={level}
          onChange={(event) => change({ level: Number(event.currentTarget.value) })}
        >
          {["-Od", "-O1", "-O2", "-O3"].map((name, index) => (
            <option key={name} value={index}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <label class="field flags-field">
        <span>Flags</span>
        <input
          class="code"
          spellcheck={false}
          autocomplete="off"
          placeholder="dxc flags…"
          title="DXC’s flags. A whole command line can be pasted."
          value={typed.value ?? flags.value}
          onInput={(event) => {
            typed.value = event.currentTarget.value;
            if ((event as InputEvent).inputType === "insertFromPaste") commit(typed.value);
          }}
          onChange={(event) => commit(event.currentTarget.value)}
        />
      </label>
    </>
  );
}

export function HlslTarget() {
  if (isWide.value)
    return (
      <div class="hlsl-target">
        <Fields />
      </div>
    );
  const { profile, entry } = compilation.value?.summary ?? {};
  return (
    <Popover
      label="Target"
      text={[profile, entry?.slice(0, 14)].filter(Boolean).join(" · ") || "Target"}
      icon="box"
      class="form"
    >
      <Fields />
    </Popover>
  );
}
