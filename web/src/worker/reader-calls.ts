/** The calls about text that no compile needs, as they run in the worker. */

import * as dixel from "../../../wasm/pkg/dixel.js";

export const readerCalls = {
  completions: dixel.completions,
  editFlags: dixel.editFlags,
  encodeLink: dixel.encodeLink,
  decodeLink: dixel.decodeLink,
  encodeRepro: dixel.encodeRepro,
  decodeRepro: dixel.decodeRepro,
  readLitTest: dixel.readLitTest,
  runLitTest: dixel.runLitTest,

  readText(bytes: Uint8Array) {
    const { text, diagnostics } = dixel.decode(bytes);
    if (text == null) throw new Error(diagnostics[0]?.message);
    return text;
  },
};
