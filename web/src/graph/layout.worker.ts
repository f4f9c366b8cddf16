/** Laying out a large graph takes seconds, so it has a worker of its own. */

import { serve } from "../worker/protocol";
import { layOut } from "./layout";

const calls = { layOut };
export type LayoutCalls = typeof calls;

serve(calls, Promise.resolve());
