import text from "../../examples/sphere.hlsl?raw";
import { readExample } from "./example";

/** The one example that is part of the first load. */
export const firstExample = readExample("sphere.hlsl", text);
