import type { Phase } from "../api";

export const phaseTitles: Record<Phase, string> = {
  source: "Source",
  frontEnd: "Front end",
  optimizer: "Optimizer",
  backend: "Backend",
};
