//! The playground's links and repro files. docs/links.md defines both; the page reads and writes the same.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

const FORMAT: u32 = 1;
const MOST_FRAGMENT_BYTES: usize = 256 << 10;
const MOST_PAYLOAD_BYTES: usize = 4 << 20;
const BEST_COMPRESSION: u8 = 9;

/// What a link or a repro file holds.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Session {
    /// The version of Dixel that made it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dixel: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default)]
    pub options: Options,
    #[serde(default)]
    pub view: View,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The Run panel's inputs, passed through untouched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run: Option<Box<RawValue>>,
    pub source: String,
}

/// Apart from [`dixel::Options`], since this must stay as it is when that changes.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub triple: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shader_model: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stage: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub validator_version: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub passes: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start_after: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stop_after: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verify_each: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sign: Option<bool>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct View {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pass: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<Lines>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Lines {
    pub side: Side,
    pub from: u32,
    pub to: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Before,
    After,
}

#[derive(Debug, PartialEq, Eq)]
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

/// No IR, and no link, starts with a brace.
pub fn is_repro(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

impl Session {
    /// The URL's fragment, without its `#`.
    pub fn to_fragment(&self) -> Result<String, Error> {
        let payload = serde_json::to_vec(self).map_err(|_| Error::DamagedLink)?;
        if payload.len() > MOST_PAYLOAD_BYTES {
            return Err(Error::TooLarge);
        }
        let deflated = miniz_oxide::deflate::compress_to_vec(&payload, BEST_COMPRESSION);
        let fragment = format!("v{FORMAT}.{}", URL_SAFE_NO_PAD.encode(deflated));
        if fragment.len() > MOST_FRAGMENT_BYTES { Err(Error::TooLong) } else { Ok(fragment) }
    }

    /// Reads a whole link, or its fragment alone.
    pub fn from_link(link: &str) -> Result<Self, Error> {
        let fragment = link.split_once('#').map_or(link, |(_, fragment)| fragment).trim();
        if fragment.len() > MOST_FRAGMENT_BYTES {
            return Err(Error::TooLong);
        }
        let (format, data) = fragment.strip_prefix('v').and_then(|rest| rest.split_once('.')).unwrap_or_default();
        check_format(format.parse().map_err(|_| Error::DamagedLink)?)?;
        let deflated = URL_SAFE_NO_PAD.decode(data).map_err(|_| Error::DamagedLink)?;
        let payload = decompress_to_vec_with_limit(&deflated, MOST_PAYLOAD_BYTES).map_err(|error| {
            if error.status == TINFLStatus::HasMoreOutput { Error::TooLarge } else { Error::DamagedLink }
        })?;
        serde_json::from_slice(&payload).map_err(|_| Error::DamagedLink)
    }

    pub fn to_repro(&self) -> Result<String, Error> {
        #[derive(Serialize)]
        struct Repro<'a> {
            format: u32,
            #[serde(flatten)]
            session: &'a Session,
        }
        let text = serde_json::to_string_pretty(&Repro { format: FORMAT, session: self });
        text.map(|text| text + "\n").map_err(|_| Error::DamagedRepro)
    }

    pub fn from_repro(text: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        let header: Header = serde_json::from_str(text).map_err(|_| Error::DamagedRepro)?;
        check_format(header.format)?;
        serde_json::from_str(text).map_err(|_| Error::DamagedRepro)
    }
}

fn check_format(format: u32) -> Result<(), Error> {
    if format == FORMAT { Ok(()) } else { Err(Error::UnknownFormat(format)) }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    /// The page's tests read the same file.
    const FIXTURES: &str = include_str!("../../../tests/links/links.json");

    fn fixtures(kind: &str) -> Vec<Value> {
        let all: Value = serde_json::from_str(FIXTURES).unwrap();
        all[kind].as_array().unwrap().clone()
    }

    fn json(session: &Session) -> Value {
        serde_json::from_str(&serde_json::to_string(session).unwrap()).unwrap()
    }

    fn link_of(fixture: &Value) -> &str {
        fixture["link"].as_str().unwrap()
    }

    #[test]
    fn a_link_of_every_format_opens_and_round_trips() {
        let valid = fixtures("valid");
        assert!((1..=FORMAT).all(|n| valid.iter().any(|fixture| link_of(fixture).contains(&format!("#v{n}.")))));
        for fixture in valid {
            let session = Session::from_link(link_of(&fixture)).unwrap();
            assert_eq!(json(&session), fixture["holds"], "{}", fixture["about"]);
            assert_eq!(json(&Session::from_link(&session.to_fragment().unwrap()).unwrap()), fixture["holds"]);
            assert_eq!(json(&Session::from_repro(&session.to_repro().unwrap()).unwrap()), fixture["holds"]);
        }
    }

    #[test]
    fn bad_links_are_refused_with_a_reason() {
        for fixture in fixtures("invalid") {
            let message = Session::from_link(link_of(&fixture)).unwrap_err().to_string();
            assert!(message.contains(fixture["error"].as_str().unwrap()), "{}: {message}", fixture["about"]);
        }
    }

    #[test]
    fn every_cut_is_noticed() {
        let fixture = &fixtures("valid")[0];
        let link = link_of(fixture);
        for length in 0..link.len() {
            assert_eq!(Session::from_link(&link[..length]).unwrap_err(), Error::DamagedLink, "{length}");
        }
    }

    #[test]
    fn what_is_too_large_for_a_link_fits_a_repro_file() {
        let session = Session { source: ";".repeat(MOST_PAYLOAD_BYTES), ..Session::default() };
        assert_eq!(session.to_fragment().unwrap_err(), Error::TooLarge);
        assert_eq!(Session::from_repro(&session.to_repro().unwrap()).unwrap().source, session.source);
        assert_eq!(Session::from_link(&"A".repeat(MOST_FRAGMENT_BYTES + 1)).unwrap_err(), Error::TooLong);
    }

    #[test]
    fn other_json_is_no_repro_file() {
        assert_eq!(Session::from_repro(r#"{"source": ""}"#).unwrap_err(), Error::DamagedRepro);
        assert_eq!(Session::from_repro(r#"{"format": 7}"#).unwrap_err(), Error::UnknownFormat(7));
    }
}
