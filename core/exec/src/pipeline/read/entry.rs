//! A node of a pipeline's document, read as what is expected there.

use super::Result;
use crate::pipeline::format::{parse_float, parse_integer};
use crate::pipeline::yaml::{Content, Document, NodeId};
use crate::pipeline::{Format, PipelineError};

/// A node of the document, with accessors that report what was expected there.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub document: &'a Document<'a>,
    pub id: NodeId,
}

impl<'a> Entry<'a> {
    pub fn content(self) -> &'a Content<'a> {
        &self.document.node(self.id).content
    }

    pub fn error(self, message: impl Into<String>) -> PipelineError {
        PipelineError::new(self.document.node(self.id).span.clone(), message)
    }

    pub fn pairs(self) -> impl Iterator<Item = (Self, Self)> {
        let entries = if let Content::Map(entries) = self.content() { entries.as_slice() } else { &[] };
        entries.iter().map(move |&(key, value)| (Self { id: key, ..self }, Self { id: value, ..self }))
    }

    /// Refuses other keys than `known`, since a misspelt one would silently change the run.
    pub fn only_keys(self, known: &str) -> Result<()> {
        let listed = || known.replace(' ', ", ");
        if !matches!(self.content(), Content::Map(_)) {
            return Err(self.error(format!("expected a map with keys among {}", listed())));
        }
        let mut seen = 0u32;
        for (key, _) in self.pairs() {
            let text = key.text()?;
            let Some(index) = known.split(' ').position(|name| name == text) else {
                return Err(key.error(format!("unknown key `{text}`; expected one of {}", listed())));
            };
            if seen >> index & 1 == 1 {
                return Err(key.error(format!("`{text}` is given twice")));
            }
            seen |= 1 << index;
        }
        Ok(())
    }

    pub fn at_most_one_of(self, [first, second]: [&str; 2]) -> Result<()> {
        let both = self.get(first).and(self.get(second));
        both.map_or(Ok(()), |value| Err(value.error(format!("`{second}` conflicts with `{first}`"))))
    }

    pub fn get(self, wanted: &str) -> Option<Self> {
        self.pairs().find(|(key, _)| matches!(key.content(), Content::Text(text) if text == wanted)).map(|pair| pair.1)
    }

    pub fn required(self, key: &str) -> Result<Self> {
        self.get(key).ok_or_else(|| self.error(format!("`{key}` is missing here")))
    }

    pub fn items(self) -> Result<impl Iterator<Item = Self>> {
        let items = match self.content() {
            Content::List(items) => items.as_slice(),
            Content::Empty => &[],
            _ => return Err(self.error("expected a list")),
        };
        Ok(items.iter().map(move |&id| Self { id, ..self }))
    }

    /// The items under an optional key.
    pub fn list(self, key: &str) -> Result<Vec<Self>> {
        self.get(key).map_or(Ok(Vec::new()), |list| Ok(list.items()?.collect()))
    }

    pub fn text(self) -> Result<&'a str> {
        match self.content() {
            Content::Text(text) => Ok(text),
            _ => Err(self.error("expected a name or a number")),
        }
    }

    pub fn one_of<T: Copy>(self, choices: &[(&str, T)]) -> Result<T> {
        let text = self.text()?;
        choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|choice| choice.1).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
            self.error(format!("`{text}` is not one of {}", names.join(", ")))
        })
    }

    pub fn choice_or<T: Copy>(self, key: &str, choices: &[(&str, T)], default: T) -> Result<T> {
        self.get(key).map_or(Ok(default), |value| value.one_of(choices))
    }

    /// The items of a list, or else the node as a list of one.
    pub fn one_or_more(self) -> Vec<Self> {
        self.items().map_or_else(|_| vec![self], Iterator::collect)
    }

    pub fn number(self) -> Result<u32> {
        let number = parse_integer(self.text()?).and_then(|number| number.try_into().ok());
        number.ok_or_else(|| self.error("expected a whole number from 0 to 4294967295"))
    }

    pub fn number_or(self, key: &str, default: u32) -> Result<u32> {
        self.get(key).map_or(Ok(default), Self::number)
    }

    /// Reads `Channels`. Those of a packed format are all in one value.
    pub fn values_in_element(self, format: Format) -> Result<u32> {
        match (format, self.number()?) {
            (Format::Packed(packed), channels) if channels as usize == packed.channels() => Ok(1),
            (Format::Packed(packed), _) => {
                Err(self.error(format!("{} has {} channels", format.name(), packed.channels())))
            }
            (_, channels @ 1..=4) => Ok(channels),
            _ => Err(self.error("an element has 1 to 4 channels")),
        }
    }

    pub fn real(self) -> Result<f64> {
        parse_float(self.text()?).ok_or_else(|| self.error("expected a number"))
    }

    pub fn real_or(self, key: &str, default: f64) -> Result<f64> {
        self.get(key).map_or(Ok(default), Self::real)
    }

    pub fn reals<const N: usize>(self) -> Result<[f64; N]> {
        let values = self.items()?.map(Self::real).collect::<Result<Vec<_>>>()?;
        values.try_into().map_err(|_| self.error(format!("expected {N} numbers")))
    }

    pub fn value(self, format: Format) -> Result<u64> {
        let text = self.text()?;
        format.parse(text).ok_or_else(|| self.error(format!("`{text}` is not a value of format {}", format.name())))
    }
}
