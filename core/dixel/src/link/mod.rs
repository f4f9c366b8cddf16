//! The playground's links and repro files, which docs/links.md defines. The page and the program both use this.
//!
//! ```
//! use dixel::link::Session;
//!
//! let fragment = Session::new(&dixel::Input::ir("; empty")).to_fragment()?;
//! assert_eq!(Session::from_link(&fragment)?.input().text(), "; empty");
//! # Ok::<(), dixel::link::Error>(())
//! ```

mod session;
#[cfg(test)]
mod tests;

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use serde::{Deserialize, Serialize};

pub use self::session::{Lines, Session, Settings, View};
use crate::Language;

/// One text of IR.
const FORMAT_1: u32 = 1;
/// Files of HLSL, which a reader of format 1 would take for IR.
const FORMAT_2: u32 = 2;
const MOST_FRAGMENT_BYTES: usize = 256 << 10;
const MOST_PAYLOAD_BYTES: usize = 4 << 20;
const BEST_COMPRESSION: u8 = 9;
/// Starts a last line of IR that carries its settings through a pipe.
const SETTINGS_LINE: &str = "\n; dixel-options: ";

#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    DamagedLink,
    DamagedRepro,
    UnknownFormat(u32),
    TooLong,
    TooLarge,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::DamagedLink => write!(f, "this link is cut off or damaged; ask for the whole link, or a repro file"),
            Self::DamagedRepro => write!(f, "this is not a Dixel repro file, or it is cut off or damaged"),
            Self::UnknownFormat(n) => write!(f, "this is in format {n}, which this version of Dixel cannot read"),
            Self::TooLong => {
                write!(f, "a link can be at most {} KiB long; use a repro file", MOST_FRAGMENT_BYTES >> 10)
            }
            Self::TooLarge => write!(f, "a link can hold at most {} MiB; use a repro file", MOST_PAYLOAD_BYTES >> 20),
        }
    }
}

impl std::error::Error for Error {}

/// No source, and no link, starts with a brace.
pub fn is_repro(text: &str) -> bool {
    unfenced(text).starts_with('{')
}

/// A repro file that was pasted into a bug report comes back in Markdown's fence.
fn unfenced(text: &str) -> &str {
    let within = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```")?.split_once(['\r', '\n']));
    within.map_or(text, |(_, body)| body).trim_start()
}

impl Session {
    fn format(&self) -> u32 {
        if self.files.is_empty() { FORMAT_1 } else { FORMAT_2 }
    }

    /// The URL's fragment, without its `#`.
    ///
    /// # Errors
    ///
    /// If the session is too large for a link.
    pub fn to_fragment(&self) -> Result<String, Error> {
        let payload = self.to_json();
        if payload.len() > MOST_PAYLOAD_BYTES {
            return Err(Error::TooLarge);
        }
        let deflated = miniz_oxide::deflate::compress_to_vec(payload.as_bytes(), BEST_COMPRESSION);
        let fragment = format!("v{}.{}", self.format(), URL_SAFE_NO_PAD.encode(deflated));
        if fragment.len() > MOST_FRAGMENT_BYTES { Err(Error::TooLong) } else { Ok(fragment) }
    }

    /// Reads a whole link, or its fragment alone. The sentence that it stands in may go on after it.
    ///
    /// # Errors
    ///
    /// If the link is damaged, too large, or of a later format.
    pub fn from_link(link: &str) -> Result<Self, Error> {
        let fragment = link.split_once('#').map_or(link, |(_, fragment)| fragment).trim();
        if fragment.len() > MOST_FRAGMENT_BYTES {
            return Err(Error::TooLong);
        }
        let (format, rest) = fragment.strip_prefix('v').and_then(|rest| rest.split_once('.')).unwrap_or_default();
        let format = known_format(format.parse().map_err(|_| Error::DamagedLink)?)?;
        let is_data = |character: char| character.is_ascii_alphanumeric() || "-_".contains(character);
        let data = rest.split(|character| !is_data(character)).next().unwrap_or_default();
        let deflated = URL_SAFE_NO_PAD.decode(data).map_err(|_| Error::DamagedLink)?;
        let payload = decompress_to_vec_with_limit(&deflated, MOST_PAYLOAD_BYTES).map_err(|error| {
            if error.status == TINFLStatus::HasMoreOutput { Error::TooLarge } else { Error::DamagedLink }
        })?;
        let session = std::str::from_utf8(&payload).ok().and_then(|json| Self::read(json, Some(format)));
        session.ok_or(Error::DamagedLink)
    }

    pub fn to_repro(&self) -> String {
        #[derive(Serialize)]
        struct Repro<'a> {
            format: u32,
            #[serde(flatten)]
            session: &'a Session,
        }
        serde_json::to_string_pretty(&Repro { format: self.format(), session: self }).unwrap_or_default() + "\n"
    }

    /// # Errors
    ///
    /// If the file is damaged, or of a later format.
    pub fn from_repro(text: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        let text = unfenced(text);
        let header: Header = serde_json::from_str(text).map_err(|_| Error::DamagedRepro)?;
        Self::read(text, Some(known_format(header.format)?)).ok_or(Error::DamagedRepro)
    }

    /// The JSON that a link holds.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// Reads the JSON that a link of either format holds.
    pub fn from_json(json: &str) -> Option<Self> {
        Self::read(json, None)
    }

    /// One text that holds the input and its settings, for a pipe: IR with a last line of comment, or a repro file.
    pub fn to_piped(&self) -> String {
        match &self.source {
            Some(source) if self.options == Settings::default() => source.clone(),
            Some(source) => {
                format!("{source}{SETTINGS_LINE}{}\n", serde_json::to_string(&self.options).unwrap_or_default())
            }
            None => self.to_repro(),
        }
    }

    /// Reads a repro file, or what [`Self::to_piped`] wrote. Any other text is `None`.
    pub fn from_piped(text: &str) -> Option<Result<Self, Error>> {
        if is_repro(text) {
            return Some(Self::from_repro(text));
        }
        let (source, last_line) = text.split_at(text.trim_end().rfind('\n')?);
        let options = serde_json::from_str(last_line.strip_prefix(SETTINGS_LINE)?).ok()?;
        Some(Ok(Self { options, source: Some(source.to_owned()), ..Self::default() }))
    }

    fn read(json: &str, format: Option<u32>) -> Option<Self> {
        let mut session: Self = serde_json::from_str(json).ok()?;
        session.others.remove("format");
        if format.unwrap_or(session.format()) == FORMAT_1 {
            (session.language, session.flags, session.files) = (None, None, Vec::new());
            return session.source.is_some().then_some(session);
        }
        session.source = None;
        session.flags.get_or_insert_default();
        (session.language == Some(Language::Hlsl) && !session.files.is_empty()).then_some(session)
    }
}

fn known_format(format: u32) -> Result<u32, Error> {
    if (FORMAT_1..=FORMAT_2).contains(&format) { Ok(format) } else { Err(Error::UnknownFormat(format)) }
}
