import { EditorView } from "@codemirror/view";
import { tokenKinds } from "../ir/tokenize";

const border = "1px solid var(--border)";
const control = {
  border: "1px solid var(--border-strong)",
  borderRadius: "4px",
  background: "var(--surface)",
  color: "inherit",
  fontSize: "var(--size-small)",
};

export const editorTheme = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--size-code)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": {
    fontFamily: "var(--font-code)",
    fontVariantLigatures: "none",
    lineHeight: "var(--line-code)",
    scrollbarWidth: "thin",
  },
  ".cm-content.cm-content": { caretColor: "var(--text)" },
  ".cm-content ::selection": { background: "var(--selection)" },
  ".cm-gutters.cm-gutters": { border: "none", background: "var(--surface)", color: "var(--text-muted)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "4ch" },
  ".cm-activeLineGutter.cm-activeLineGutter": { background: "none", color: "var(--text)" },
  "&.cm-focused .cm-activeLine": { background: "var(--surface-sunken)" },
  ".cm-activeLine": { background: "none" },
  ".cm-content .cm-line.followed": {
    background: "var(--highlight)",
    boxShadow: "inset 2px 0 var(--highlight-edge)",
  },
  ".cm-line.followed-use": { boxShadow: "inset 2px 0 var(--highlight-edge)" },
  "span.followed": {
    borderRadius: "2px",
    background: "var(--highlight)",
    boxShadow: "0 1px var(--highlight-edge)",
  },
  ".line-end": { marginLeft: "2ch", padding: "0 4px", borderRadius: "4px", color: "var(--accent)" },
  ".line-end.value": { background: "var(--accent-soft)" },
  ".line-end.remark": { font: "var(--size-small) var(--font-ui)" },
  ...Object.fromEntries(
    [1, 2, 3, 4, 5, 6].map((hue) => [
      `.cm-content .cm-line.hue-${hue}`,
      { background: `var(--hue-${hue}-faint)` },
    ]),
  ),
  "&.cm-focused .cm-matchingBracket": { background: "none", outline: "1px solid var(--border-strong)" },
  ".cm-tooltip-autocomplete.cm-tooltip-autocomplete > ul": { font: "var(--size-code) var(--font-code)" },
  ".cm-tooltip-autocomplete.cm-tooltip-autocomplete ul li[aria-selected]": {
    background: "var(--accent-soft)",
    color: "var(--text)",
  },
  ".cm-completionInfo": { whiteSpace: "pre-wrap" },
  ".cm-lintRange-info": { textDecoration: "underline dotted var(--accent)" },
  ".cm-placeholder": { color: "var(--text-muted)", fontFamily: "var(--font-ui)", whiteSpace: "normal" },

  ".cm-lintRange.cm-lintRange": { backgroundImage: "none", padding: "0", textUnderlineOffset: "3px" },
  ".cm-lintRange-error": { textDecoration: "underline wavy var(--danger)" },
  ".cm-lintRange-warning": { textDecoration: "underline dotted var(--warning)" },
  ".problem": {
    position: "sticky",
    left: "5ch",
    maxWidth: "calc(100cqw - 10ch)",
    padding: "2px var(--space-2)",
    borderLeft: "2px solid",
    background: "var(--danger-soft)",
    color: "var(--danger)",
    font: "var(--size-ui) / 1.4 var(--font-ui)",
    overflowWrap: "anywhere",
    whiteSpace: "pre-wrap",
  },
  ".cm-tooltip.cm-tooltip": {
    maxWidth: "480px",
    border,
    background: "var(--surface-raised)",
    boxShadow: "var(--shadow)",
    font: "var(--size-ui) var(--font-ui)",
  },

  ".cm-panels.cm-panels": {
    borderColor: "var(--border)",
    background: "var(--surface-sunken)",
    color: "inherit",
  },
  ".cm-textfield.cm-textfield": control,
  ".cm-button.cm-button": control,
  ".cm-panel button": { color: "inherit" },
  ".cm-searchMatch.cm-searchMatch": { background: "var(--highlight)" },

  ...Object.fromEntries(tokenKinds.map((kind) => [`.ir-${kind}`, { color: `var(--syntax-${kind})` }])),
});
