//! The JSON forms of `dixel inspect`.

use dixel::inspect::{BindingTable, Container};
use serde::Serialize;

use super::Output;
use crate::report::Failure;

fn to_json(value: &(impl Serialize + ?Sized)) -> Result<String, Failure> {
    serde_json::to_string(value).map_err(Failure::new)
}

/// Writes a field a line as the tree is walked, so that a large one is never held as text.
pub fn tree(container: &Container, bindings: &BindingTable, out: &mut Output) -> Result<(), Failure> {
    let mut fields = container.fields().peekable();
    while let Some(field) = fields.next() {
        let (start, length) = (field.bits.start, field.bits.end - field.bits.start);
        let (name, value, help) = (to_json(field.name)?, to_json(&field.value)?, to_json(field.help)?);
        let mut line =
            format!(r#"{{"name":{name},"bit_offset":{start},"bit_length":{length},"value":{value},"help":{help},"#);
        if field.depth == 0 {
            let (summary, bindings) = (container.summary(), to_json(bindings)?);
            line += &format!(
                r#""digest":"{}","summary":{},"bindings":{bindings},"#,
                summary.digest.name(),
                to_json(&summary)?
            );
        }
        line += r#""children":["#;
        if !field.has_children {
            let next_depth = fields.peek().map(|next| next.depth);
            line += &"]}".repeat((1 + field.depth - next_depth.unwrap_or(0)) as usize);
            line.extend(next_depth.map(|_| ','));
        }
        out.line(&line)?;
    }
    Ok(())
}

pub fn value(value: &impl Serialize, out: &mut Output) -> Result<(), Failure> {
    out.line(&to_json(value)?)
}
