//! What a link or a repro file holds.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::trace::Side;
use crate::{File, Flags, Input, Language, Options};

/// An input, its options, and what is being looked at.
#[derive(Clone, PartialEq, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Session {
    /// The version of Dixel that made it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dixel: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default)]
    pub options: Settings,
    #[serde(default)]
    pub view: View,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// What only the page reads, such as the Run panel's inputs. It is passed through untouched.
    #[serde(flatten)]
    pub(super) others: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) language: Option<Language>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) flags: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) files: Vec<File>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) source: Option<String>,
}

impl Session {
    /// A session that holds `input`, and every file that it includes.
    pub fn new(input: &Input) -> Self {
        let mut session = Self { dixel: Some(crate::VERSION.to_owned()), ..Self::default() };
        if input.language() == Language::Hlsl {
            let input = input.gathered();
            session.language = Some(Language::Hlsl);
            session.flags = Some(input.flags().for_compiling().to_string());
            session.files = input.files().collect();
        } else {
            session.source = Some(input.text().to_owned());
        }
        session
    }

    pub fn input(&self) -> Input<'static> {
        match self.files.split_first() {
            Some((main, others)) => {
                let flags = Flags::from_line(self.flags.as_deref().unwrap_or_default());
                Input::hlsl(&main.name, main.text.clone(), flags).with_files(others.iter().cloned())
            }
            None => Input::ir(self.source.clone().unwrap_or_default()),
        }
    }

    /// Adds flags after those that an HLSL session has, so that they count.
    pub fn add_flags(&mut self, flags: &Flags) {
        if let Some(own) = self.flags.as_mut().filter(|_| *flags != Flags::default()) {
            *own = flags.for_compiling().after(Flags::from_line(own)).to_string();
        }
    }
}

/// Apart from [`crate::Options`], since this must stay as it is when that changes.
#[derive(Clone, PartialEq, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Settings {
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

#[derive(Clone, PartialEq, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct View {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pass: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<Lines>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lines {
    pub side: Side,
    pub from: u32,
    pub to: u32,
}

impl Lines {
    pub fn new(side: Side, from: u32, to: u32) -> Self {
        Self { side, from, to }
    }
}

impl Settings {
    /// Takes whatever `options` sets.
    pub fn replace_with(&mut self, options: &Options) {
        let merged = self.beneath(options);
        *self = Self {
            triple: merged.triple,
            shader_model: merged.shader_model,
            stage: merged.stage,
            validator_version: merged.validator_version,
            passes: merged.passes,
            start_after: merged.start_after,
            stop_after: merged.stop_after,
            verify_each: options.verify_each.then_some(true).or(self.verify_each),
            sign: options.sign.then_some(true).or(self.sign),
        };
    }

    /// `options`, with these settings where it has none.
    pub fn beneath(&self, options: &Options) -> Options {
        let (own, options) = (self.clone(), options.clone());
        Options {
            triple: options.triple.or(own.triple),
            shader_model: options.shader_model.or(own.shader_model),
            stage: options.stage.or(own.stage),
            validator_version: options.validator_version.or(own.validator_version),
            passes: options.passes.or(own.passes),
            start_after: options.start_after.or(own.start_after),
            stop_after: options.stop_after.or(own.stop_after),
            verify_each: options.verify_each || own.verify_each == Some(true),
            sign: options.sign || own.sign == Some(true),
            ..options
        }
    }
}
