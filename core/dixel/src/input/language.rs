//! Tells the languages apart.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "compile.ts"))]
#[non_exhaustive]
pub enum Language {
    /// LLVM IR, or the text of DXIL.
    #[default]
    Ir,
    Hlsl,
    /// What LLVM prints for `-print-after-all`.
    Log,
    /// The front end's typed tree, which is only ever output.
    Tree,
}

impl Language {
    /// What a text is written in. Whatever is not plainly IR or a log is HLSL.
    ///
    /// ```
    /// use dixel::Language;
    ///
    /// assert_eq!(Language::of("declare void @f()"), Language::Ir);
    /// assert_eq!(Language::of("/*\ndefine a colour\n*/ float4 tint;"), Language::Hlsl);
    /// ```
    pub fn of(text: &str) -> Self {
        let is_ir = |line: &str| match line.split_once(' ') {
            Some(("define" | "declare", rest)) => rest.contains('@') && rest.contains('('),
            Some(("target" | "source_filename", rest)) => rest.contains("= \""),
            Some((name, rest)) => name.starts_with(['@', '%', '!']) && name.len() > 1 && rest.starts_with("= "),
            None => false,
        };
        let text = text.trim_start_matches('\u{feff}').trim_start();
        if super::banners::is_log(text) {
            Self::Log
        } else if text.starts_with(';') || text.split(['\n', '\r']).map(str::trim_start).any(is_ir) {
            Self::Ir
        } else {
            Self::Hlsl
        }
    }
}
