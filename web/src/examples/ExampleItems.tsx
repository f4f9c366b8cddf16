import { MenuGroup, MenuItem } from "../ui/Menu";
import { exampleGroups, examples } from "./all";
import { openExample } from "./open";

export function ExampleItems() {
  return (
    <div>
      {exampleGroups.map((title) => (
        <MenuGroup key={title} title={title.startsWith("HLSL") ? title : `LLVM IR: ${title.toLowerCase()}`}>
          {examples
            .filter(({ group }) => group === title)
            .map((example) => (
              <MenuItem key={example.id} detail={example.about} onSelect={() => openExample(example)}>
                {example.title}
              </MenuItem>
            ))}
        </MenuGroup>
      ))}
    </div>
  );
}
