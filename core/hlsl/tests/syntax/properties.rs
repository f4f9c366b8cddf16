//! What must hold for any text. The fuzzers use this too.

use dixel_dxil::{Stage, Target, Version};
use dixel_hlsl::{Compiled, Files, Options, Phase, compile};

/// A folder in which the text can include itself, as `self.hlsl`.
struct Mirror<'a>(&'a str);

impl Files for Mirror<'_> {
    fn read(&self, path: &str) -> Option<String> {
        (path == "self.hlsl").then(|| self.0.to_owned())
    }

    fn list(&self, _: &str) -> Vec<String> {
        vec!["self.hlsl".into()]
    }
}

/// The front end does not panic, each place that it names lies in a file, and its IR is well formed.
pub fn check_front_end(source: &str, last_phase: Phase) -> Compiled {
    let stage = if source.contains("[shader(") { Stage::Library } else { Stage::Pixel };
    let (target, entry) = (Target::new(Version::new(6, 6), stage), "main".into());
    let options = Options { target, entry, last_phase, keeps_preprocessed: true, ..Options::default() };
    let compiled = compile("main.hlsl", source, &Mirror(source), &options);
    for diagnostic in &compiled.diagnostics {
        let spans = diagnostic.labels.iter().map(|label| label.span).chain([diagnostic.span]);
        for span in spans.filter(|span| !span.is_none()) {
            assert!(compiled.sources.place(span).is_some(), "{diagnostic:?} points nowhere");
            assert!(compiled.sources.macro_trail(span).iter().all(|step| !step.name.is_empty()));
        }
    }
    if let Some(module) = &compiled.module {
        dixel_ir::verify::verify(module).unwrap();
    }
    compiled
}
