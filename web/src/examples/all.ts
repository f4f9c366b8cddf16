import { type Example, readExample } from "./example";

const files = import.meta.glob<string>("../../examples/*.{hlsl,ll,log}", {
  query: "?raw",
  import: "default",
  eager: true,
});

export const examples: Example[] = Object.entries(files).map(([path, text]) => readExample(path, text));

/** In the order of the menu. */
export const exampleGroups = [
  "HLSL",
  "HLSL stages",
  "Vectors",
  "Memory",
  "Resources",
  "Operations",
  "Whole modules",
  "Debugging",
];

export function exampleById(id: string): Example {
  const example = examples.find((candidate) => candidate.id === id);
  if (!example) throw new Error(`There is no example called “${id.slice(0, 40)}”.`);
  return example;
}
