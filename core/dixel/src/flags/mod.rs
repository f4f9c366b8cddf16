//! DXC's command line, read once for the program, the page and the libraries.

mod meaning;
mod table;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::fmt;

use dixel_ir::Diagnostic;

use self::table::{Flag, Role, Shape};

/// Response files may name each other, so their number is bounded.
const MOST_RESPONSE_FILES: usize = 64;
const SOURCE_EXTENSIONS: [&str; 5] = [".hlsl", ".hlsli", ".fx", ".fxh", ".dxo"];
pub(crate) const LEVELS: [&str; 5] = ["Od", "O0", "O1", "O2", "O3"];

/// DXC's flags, with `-` or `/`, and with values joined or apart. Reading them never fails: a mistake is kept, and
/// is reported by the compilation or by [`Flags::check`].
///
/// ```
/// let flags = dixel::Flags::from_line("dxc.exe /Tps_6_6 -D 'NAME=a b' water.hlsl -Fo water.dxo");
/// assert_eq!(flags.value("T"), Some("ps_6_6"));
/// assert_eq!(flags.file(), Some("water.hlsl"));
/// assert_eq!(flags.for_compiling().to_string(), "-T ps_6_6 -D 'NAME=a b'");
/// ```
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Flags {
    items: Vec<Item>,
}

#[derive(Clone, PartialEq, Eq, Debug)]
enum Item {
    Flag {
        name: &'static str,
        role: Role,
        values: Vec<String>,
    },
    File(String),
    Response(String),
    Unknown(String),
    /// Text that could not be read, and why.
    Broken {
        text: String,
        why: String,
    },
}

impl Flags {
    /// Reads arguments that a shell has split.
    pub fn new(arguments: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let mut words = arguments.into_iter().map(Into::into);
        Self { items: std::iter::from_fn(|| Some(read_item(words.next()?, &mut words))).collect() }
    }

    /// Reads a line as a shell would, with or without the program's name. Backslashes in paths stay.
    pub fn from_line(line: &str) -> Self {
        let Some(words) = shlex::split(&with_literal_backslashes(line)) else {
            let why = "a quotation mark in the flags is not closed".to_owned();
            return Self { items: vec![Item::Broken { text: line.to_owned(), why }] };
        };
        let is_program = |word: &String| {
            let name = word.rsplit(['/', '\\']).next().unwrap_or(word).to_ascii_lowercase();
            matches!(name.trim_end_matches(".exe"), "dxc" | "dixel" | "$" | "&")
        };
        Self::new(words.into_iter().skip_while(is_program))
    }

    /// How many of the arguments after `argument` belong to it, if it is a flag.
    pub fn values_after(argument: &str) -> Option<usize> {
        recognize(argument).map(|(flag, joined)| values_apart(&flag, joined))
    }

    /// The flags with each `@file` replaced by what `read` gives for it.
    #[must_use]
    pub fn with_response_files(self, mut read: impl FnMut(&str) -> Option<String>) -> Self {
        let (mut items, mut pending, mut opened) = (Vec::new(), self.items, 0);
        pending.reverse();
        while let Some(item) = pending.pop() {
            let Item::Response(name) = item else {
                items.push(item);
                continue;
            };
            opened += 1;
            if opened > MOST_RESPONSE_FILES {
                let why = format!("'@{name}' is over the limit of {MOST_RESPONSE_FILES} response files");
                items.push(Item::Broken { text: format!("@{name}"), why });
                break;
            }
            match read(&name) {
                Some(text) => pending.extend(Self::from_line(&text).items.into_iter().rev()),
                None => items.push(Item::Response(name)),
            }
        }
        Self { items }
    }

    /// Whether a flag is given. Names are without the dash: `Zpr`.
    pub fn has(&self, name: &str) -> bool {
        self.given().any(|(given, _)| given == name)
    }

    /// The value of a flag. The last one counts.
    pub fn value(&self, name: &str) -> Option<&str> {
        self.given().rfind(|(given, _)| *given == name)?.1.first().map(String::as_str)
    }

    /// The file to compile.
    pub fn file(&self) -> Option<&str> {
        self.files().next_back()
    }

    /// Gives a flag in place of any earlier one of its name, or of any other level of optimization.
    pub fn set(&mut self, name: &str, value: Option<&str>) {
        let new = read_item(format!("-{name}"), &mut value.map(str::to_owned).into_iter());
        let is_rival = |item: &Item| matches!(item, Item::Flag { name: old, .. } if *old == name || (LEVELS.contains(old) && LEVELS.contains(&name)));
        let place = self.items.iter().position(is_rival).unwrap_or(self.items.len());
        self.items.retain(|item| !is_rival(item));
        self.items.insert(place, new);
    }

    pub fn remove(&mut self, name: &str) {
        self.items.retain(|item| !matches!(item, Item::Flag { name: old, .. } if *old == name));
    }

    /// These flags after some `earlier` ones, less those that these repeat.
    #[must_use]
    pub fn after(mut self, mut earlier: Self) -> Self {
        earlier.items.retain(|item| !self.items.contains(item));
        earlier.items.append(&mut self.items);
        earlier
    }

    /// Changes each value of a flag, and drops the flag where there is no new one.
    pub(crate) fn map_values(&mut self, name: &str, change: impl Fn(&str) -> Option<String>) {
        self.items.retain_mut(|item| match item {
            Item::Flag { name: given, values, .. } if *given == name => {
                *values = values.iter().filter_map(|value| change(value)).collect();
                !values.is_empty()
            }
            _ => true,
        });
    }

    /// The flags without the file to compile, and without those that say what to write.
    #[must_use]
    pub fn for_compiling(&self) -> Self {
        let is_kept = |item: &&Item| !matches!(item, Item::File(_) | Item::Flag { role: Role::Output, .. });
        Self { items: self.items.iter().filter(is_kept).cloned().collect() }
    }

    /// Finds a flag that is unknown, refused or incomplete.
    ///
    /// # Errors
    ///
    /// The first such flag.
    pub fn check(&self) -> Result<(), Box<crate::Diagnostic>> {
        self.mistake().map_or(Ok(()), |error| Err(crate::Diagnostic::locate(error, "").into()))
    }

    fn mistake(&self) -> Option<Diagnostic> {
        let of_item = self.items.iter().find_map(|item| match item {
            Item::Flag { name, role: Role::Refused(why), values } => {
                let rest = values.first().filter(|_| name.ends_with(['-', '='])).map_or("", String::as_str);
                Some(Diagnostic::error(format!("the flag '-{name}{rest}' is not supported: {why}")))
            }
            Item::Unknown(word) if !self.has("Qunused-arguments") => Some(unknown(word)),
            Item::Response(name) => Some(Diagnostic::error(format!("cannot read the response file '{name}'"))),
            Item::Broken { why, .. } => Some(Diagnostic::error(why)),
            _ => None,
        });
        let files: Vec<&str> = self.files().collect();
        let several = || Diagnostic::error(format!("only one file can be compiled, not '{}'", files.join("' and '")));
        of_item.or_else(|| (files.len() > 1).then(several))
    }

    fn given(&self) -> impl DoubleEndedIterator<Item = (&'static str, &[String])> {
        self.items.iter().filter_map(|item| match item {
            Item::Flag { name, values, .. } => Some((*name, values.as_slice())),
            _ => None,
        })
    }

    fn values<'f>(&'f self, name: &'f str) -> impl Iterator<Item = &'f str> {
        self.given().filter(move |(given, _)| *given == name).flat_map(|(_, values)| values).map(String::as_str)
    }

    fn files(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.items.iter().filter_map(|item| if let Item::File(name) = item { Some(name.as_str()) } else { None })
    }
}

/// A line that [`Flags::from_line`] and a shell read back.
impl fmt::Display for Flags {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut words: Vec<String> = Vec::new();
        for item in &self.items {
            match item {
                Item::Flag { name, values, .. }
                    if table::named(name).is_some_and(|flag| flag.shape == Shape::Joined) =>
                {
                    words.push(quoted(&format!("-{name}{}", values.concat())).into());
                }
                Item::Flag { name, values, .. } => {
                    words.push(format!("-{name}"));
                    words.extend(values.iter().map(|value| quoted(value).into()));
                }
                Item::File(word) | Item::Unknown(word) => words.push(quoted(word).into()),
                Item::Response(name) => words.push(format!("@{}", quoted(name))),
                Item::Broken { text, .. } => words.push(text.clone()),
            }
        }
        out.write_str(&words.join(" "))
    }
}

/// `NAME=1` is safe in any shell, though the library would quote it.
fn quoted(word: &str) -> Cow<'_, str> {
    let is_plain = |character: char| character.is_ascii_alphanumeric() || "=_-./,:+".contains(character);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into();
    }
    shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or(word.into())
}

/// On Windows a backslash parts folders, and `^` or a backtick continues a line.
fn with_literal_backslashes(line: &str) -> String {
    let line = line.replace("\r\n", "\n").replace('\r', "\n").replace(" ^\n", " ").replace(" `\n", " ");
    let (mut escaped, mut characters) = (String::new(), line.chars().peekable());
    let mut quote = None;
    while let Some(character) = characters.next() {
        escaped.push(character);
        match character {
            // Within single quotes a backslash is literal already.
            '\\' if quote != Some('\'') => {
                escaped.push(characters.next_if(|next| "\\\"'$`\n".contains(*next)).unwrap_or('\\'));
            }
            '"' | '\'' if quote.is_none() => quote = Some(character),
            _ if quote == Some(character) => quote = None,
            _ => {}
        }
    }
    escaped
}

/// The flag that a word starts, and the rest of the word.
fn recognize(word: &str) -> Option<(Flag, &str)> {
    let (flag, rest) = table::starting(word.strip_prefix("--").or(word.strip_prefix(['-', '/']))?)?;
    // `/Data/water.hlsl` is a path, though `/D` is a flag.
    let is_source = SOURCE_EXTENSIONS.iter().any(|extension| word.to_ascii_lowercase().ends_with(extension));
    let is_path = word.starts_with('/') && flag.role != Role::Output && is_source;
    (!is_path).then_some((flag, rest))
}

fn values_apart(flag: &Flag, joined: &str) -> usize {
    match flag.shape {
        Shape::Value if joined.is_empty() => 1,
        Shape::Values(count) => count,
        _ => 0,
    }
}

fn read_item(word: String, rest: &mut impl Iterator<Item = String>) -> Item {
    let Some((flag, joined)) = recognize(&word) else {
        let is_bare_slash = word.strip_prefix('/').is_some_and(|name| !name.contains(['/', '.']));
        return match word.strip_prefix('@') {
            Some(name) => Item::Response(name.to_owned()),
            None if (word.starts_with('-') && word != "-") || is_bare_slash => Item::Unknown(word),
            None => Item::File(word),
        };
    };
    let wanted = values_apart(&flag, joined);
    let mut values: Vec<String> = rest.take(wanted).collect();
    if values.len() < wanted {
        return Item::Broken { why: format!("the flag '{word}' needs a value"), text: word };
    }
    if !joined.is_empty() {
        let after_sign = joined.strip_prefix('=').filter(|_| flag.shape == Shape::Value);
        values.push(after_sign.unwrap_or(joined).to_owned());
    }
    Item::Flag { name: flag.name, role: flag.role, values }
}

fn unknown(word: &str) -> Diagnostic {
    let simplified = |name: &str| name.replace(['-', '_', '/'], "").to_ascii_lowercase();
    let error = Diagnostic::error(format!("unknown flag '{word}'"));
    match table::all().find(|flag| simplified(flag.name) == simplified(word)) {
        Some(flag) => error.with_help(format!("did you mean '-{}'?", flag.name)),
        None => error,
    }
}
