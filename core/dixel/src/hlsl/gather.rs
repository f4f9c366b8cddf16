//! Makes an input that stands on its own.

use dixel_hlsl::Phase;

use crate::input::{folder_of, normalized};
use crate::{File, Flags, Input};

impl Input<'_> {
    /// The same HLSL with every file that it includes, and no loader. Folders that all of them share are left out of
    /// their names, since they are nobody else's business.
    pub(crate) fn gathered(&self) -> Input<'static> {
        let flags = self.flags();
        let (read, missing) = self.included(&flags);
        let others = self.files().skip(1).chain(read).map(|file| File { name: normalized(&file.name), ..file });
        let (main, others): (_, Vec<File>) = (normalized(self.name()), others.collect());
        let mut shared = folder_of(&main);
        while !others.iter().all(|file| file.name.starts_with(shared)) {
            shared = folder_of(&shared[..shared.len() - 1]);
        }
        let without = |prefix: &str| {
            let mut moved = flags.clone();
            moved.map_values("I", |folder| {
                let within = (normalized(folder) + "/").strip_prefix(prefix)?.trim_end_matches('/').to_owned();
                Some(if within.is_empty() { ".".to_owned() } else { within })
            });
            let others = others.iter().filter(|file| file.name != main);
            let others = others.map(|file| File::new(&file.name[prefix.len()..], &file.text));
            Input::hlsl(&main[prefix.len()..], self.text().to_owned(), moved).with_files(others)
        };
        // An include may spell out one of those folders.
        let short = without(shared);
        if short.included(&short.flags()).1 == missing { short } else { without("") }
    }

    /// The same HLSL with other texts for its files, less those that are not included any more.
    pub(crate) fn with_texts(&self, main: String, others: Vec<File>) -> Input<'static> {
        let flags = self.flags();
        let alone = Input::hlsl(self.name(), main, flags.clone());
        let read = if others.is_empty() { others } else { alone.clone().with_files(others).included(&flags).0 };
        alone.with_files(read)
    }

    /// The files that are included, and how many are missing.
    fn included(&self, flags: &Flags) -> (Vec<File>, usize) {
        let mut flags = flags.clone();
        if !flags.has("T") {
            flags.set("T", Some(super::WIDEST_PROFILE));
        }
        let Ok(options) = flags.front_options() else { return Default::default() };
        let options = dixel_hlsl::Options { last_phase: Phase::Preprocess, ..options };
        let compiled = dixel_hlsl::compile(self.name(), self.text(), self, &options);
        let files = super::files_read(&compiled.sources).skip(1).map(|file| File::new(&file.name, &*file.text));
        (files.collect(), compiled.missing_includes.len())
    }
}
