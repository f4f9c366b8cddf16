//! Help on what a place points at: words, operations, addresses, resource types and DXIL's metadata.

mod glossary;
mod hlsl;
mod instruction;
mod metadata;

use std::ops::Range;

use dixel_dxil::{ResourceClass, ResourceKind, ResourceType};
use dixel_ir::print::Entity;
use dixel_ir::{Module, TypeId, Value};
use serde::Serialize;

use super::{Spot, Trace};

#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts", optional_fields))]
#[non_exhaustive]
pub struct Help {
    pub title: String,
    /// Each a name and a value.
    pub rows: Vec<(String, String)>,
    pub note: Option<String>,
    /// The columns of the line that the help is about: the first, and just past the last.
    pub from: u32,
    pub to: u32,
}

impl Help {
    fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), rows: Vec::new(), note: None, from: 0, to: 0 }
    }

    fn row(&mut self, name: impl Into<String>, value: impl Into<String>) {
        self.rows.push((name.into(), value.into()));
    }

    fn about(self, line: &str, bytes: Range<usize>) -> Self {
        let column = |offset: usize| line[..offset].encode_utf16().count() as u32 + 1;
        Self { from: column(bytes.start), to: column(bytes.end), ..self }
    }
}

impl Trace {
    pub fn hover(&self, place: impl Into<Spot>) -> Option<Help> {
        let place = place.into();
        if self.is_before_ir(&place) {
            return self.hover_in_hlsl(&place);
        }
        let cursor = self.cursor(&place)?;
        let (module, line) = (&*cursor.module, cursor.line.as_str());
        let on_mention = cursor.mention.clone().and_then(|(range, entity)| {
            let help = match entity {
                Entity::Type(ty) => resource_type(module, ty),
                Entity::Value(Value::Meta(node)) => metadata::node(module, node),
                _ => None,
            };
            Some(help?.about(line, range))
        });
        let on_line = || {
            let text = line.len() - line.trim_start().len()..line.trim_end().len();
            let help = match cursor.subject {
                _ if !text.contains(&cursor.offset) => None,
                Entity::Value(Value::Inst(inst)) => instruction::explain(module, inst),
                Entity::Value(Value::Func(function)) => instruction::explain_declaration(module, function),
                Entity::Value(Value::Meta(node)) => metadata::node(module, node),
                _ => metadata::named_list(line),
            };
            Some(help?.about(line, text))
        };
        let Some(word) = glossary::explain(line, cursor.offset) else { return on_mention.or_else(on_line) };
        // These words stand for their whole type, instruction or node, of which there is more to say.
        let stands_for_line = matches!(word.title.as_str(), "call" | "getelementptr") || line.starts_with('!');
        Some(match on_mention.or_else(|| on_line().filter(|_| stands_for_line)) {
            Some(more) => {
                let notes = [&word.note, &more.note].map(|note| note.as_deref().unwrap_or_default());
                Help { note: Some(format!("{} `{}`: {}", notes[1], word.title, notes[0]).trim().to_owned()), ..more }
            }
            None => word,
        })
    }
}

fn resource_type(module: &Module, ty: TypeId) -> Option<Help> {
    let Some(resource) = ResourceType::of(&module.types, ty) else { return layout_type(module, ty) };
    let mut help = Help::new(format!("Handle of a {}", resource.kind.name()));
    help.row("class", format!("{} ({} registers)", resource.class.name(), resource.class.register_letter()));
    match resource.kind {
        kind if kind.is_typed() => {
            help.row("element", format!("{} × {}", resource.components, resource.element.name()))
        }
        ResourceKind::StructuredBuffer => help.row("stride", format!("{} bytes", resource.stride)),
        _ if resource.class == ResourceClass::CBuffer => help.row("size", format!("{} bytes", resource.cbuffer_size)),
        _ if resource.class == ResourceClass::Sampler => help.row("mode", resource.sampler.name()),
        _ => {}
    }
    if resource.is_rov {
        help.row("ordering", "rasterizer-ordered");
    }
    let access = if resource.is_uav() { "read and write" } else { "only read" };
    help.note = Some(format!("The shader can {access} it. In DXIL every resource has the type %dx.types.Handle."));
    Some(help)
}

fn layout_type(module: &Module, ty: TypeId) -> Option<Help> {
    let layout = dixel_dxil::resource::LayoutType::of(&module.types, ty)?;
    let mut help = Help::new("Constant buffer layout");
    help.row("size", format!("{} bytes", layout.size));
    for (field, offset) in layout.offsets.iter().enumerate().take(MOST_ROWS) {
        help.row(format!("field {field}"), format!("byte {offset}: row {}, column {}", offset / 16, offset % 16 / 4));
    }
    help.note = Some("A constant buffer is read in rows of 16 bytes.".into());
    Some(help)
}

/// More would not fit on a card.
const MOST_ROWS: usize = 32;
