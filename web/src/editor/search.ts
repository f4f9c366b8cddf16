/** Find and replace, which is loaded on demand. */

import { search, searchKeymap } from "@codemirror/search";
import { Prec } from "@codemirror/state";
import { keymap } from "@codemirror/view";

export { openSearchPanel } from "@codemirror/search";
export const searchExtension = [search({ top: true }), Prec.high(keymap.of(searchKeymap))];
