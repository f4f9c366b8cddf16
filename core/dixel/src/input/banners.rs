//! The lines that part a log into LLVM's dumps.

/// Whether the text holds several of LLVM's IR dumps. One dump alone is ordinary IR.
pub fn is_log(text: &str) -> bool {
    banners(text).nth(1).is_some()
}

/// A line such as `*** IR Dump After DXIL Legalizer (dxil-legalize) *** (function: main)`.
pub(crate) struct Banner<'t> {
    pub line: std::ops::Range<usize>,
    /// `After DXIL Legalizer (dxil-legalize)`
    pub words: &'t str,
}

pub(crate) fn banners(text: &str) -> impl Iterator<Item = Banner<'_>> {
    const OPENING: &str = "*** IR Dump ";
    text.match_indices(OPENING).filter_map(|(at, _)| {
        let before = text[..at].trim_end_matches([';', '#', ' ', '\u{feff}']);
        (before.is_empty() || before.ends_with(['\n', '\r'])).then_some(())?;
        let line = text[at..].split_inclusive(['\n', '\r']).next()?;
        Some(Banner { line: before.len()..at + line.len(), words: line[OPENING.len()..].split(" ***").next()? })
    })
}
