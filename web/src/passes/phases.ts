import type { Phase } from "../state/stages";

export const phaseTitles: Record<Phase, string> = {
  source: "Source",
  frontEnd: "Front end",
  optimizer: "Optimizer",
  backend: "Backend",
};
