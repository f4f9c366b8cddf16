//! Prints metadata.

use dixel_ir::limits::NESTING;

use super::*;
use crate::bitcode::debug_info::{self, Field, Kind, Schema};

impl Printer<'_> {
    pub(super) fn named_metadata(&mut self, index: usize) -> fmt::Result {
        let named = &self.view.named_metadata[index];
        self.metadata_name(named.name)?;
        self.write_str(" = !{")?;
        self.list(named.nodes.iter().copied(), Self::metadata)?;
        self.write_str("}")
    }

    pub(super) fn attachments(&mut self, attachments: &[Attachment], separator: &str) -> fmt::Result {
        attachments.iter().try_for_each(|attachment| {
            self.write_str(separator)?;
            self.metadata_name(self.view.kinds[attachment.kind as usize])?;
            self.write_str(" ")?;
            self.metadata(attachment.node)
        })
    }

    fn metadata_name(&mut self, name: Text) -> fmt::Result {
        self.write_str("!")?;
        self.view.text(name).iter().enumerate().try_for_each(|(position, &byte)| {
            if byte.is_ascii_alphabetic() || b"-$._".contains(&byte) || position > 0 && byte.is_ascii_digit() {
                self.write_char(byte.into())
            } else {
                write!(self, "\\{byte:02X}")
            }
        })
    }

    /// Prints metadata as an operand.
    pub(super) fn metadata(&mut self, index: u32) -> fmt::Result {
        match (self.view.metadata.get(index as usize), self.numbering.nodes.of(index)) {
            (Some(Metadata::String(text)), _) => {
                self.write_str("!")?;
                self.quoted(self.view.text(*text))
            }
            (Some(Metadata::Value(value)), _) => self.typed(*value),
            (_, Some(number)) => write!(self, "!{number}"),
            (_, None) => self.write_str("<unused>"),
        }
    }

    fn reference(&mut self, reference: u64) -> fmt::Result {
        if reference == 0 { self.write_str("null") } else { self.metadata(reference as u32 - 1) }
    }

    pub(super) fn metadata_definition(&mut self, index: u32) -> fmt::Result {
        self.metadata(index)?;
        match self.view.metadata.get(index as usize) {
            Some(Metadata::String(_) | Metadata::Value(_)) => Ok(()),
            Some(Metadata::Node { distinct, operands }) => {
                self.write_str(if *distinct { " = distinct !{" } else { " = !{" })?;
                self.list(operands.iter().copied(), Self::reference)?;
                self.write_str("}")
            }
            Some(Metadata::Debug { distinct, schema, fields }) => self.debug_node(*distinct, schema, fields),
            None => {
                let location = self.numbering.locations[index as usize - self.view.metadata.len()];
                let fields = [location.line, location.column, location.scope, location.inlined_at].map(u64::from);
                debug_info::by_code(debug_info::LOCATION)
                    .map_or(Ok(()), |schema| self.debug_node(false, schema, &fields))
            }
        }
    }

    /// Says which variable a call of a debug intrinsic describes, or else where an instruction is in the source.
    pub(super) fn debug_comment(&mut self, operands: &[Value], location: Option<Location>) -> fmt::Result {
        let view = self.view;
        let &[.., Value::Metadata(variable), Value::Metadata(expression)] = operands else {
            return location
                .filter(|location| location.line > 0)
                .map_or(Ok(()), |Location { line, column, .. }| write!(self, " ; line:{line} col:{column}"));
        };
        let Metadata::Debug { fields: elements, .. } = &view.metadata[expression as usize] else { return Ok(()) };
        let name = |node| string(view, field(view, node, "name").unwrap_or(0));
        let variable = u64::from(variable) + 1;
        self.write_str(" ; var:")?;
        self.quoted(name(variable))?;
        self.write_str(" !DIExpression(")?;
        self.expression(elements)?;
        self.write_str(")")?;
        let scopes = std::iter::successors(field(view, variable, "scope"), |&scope| field(view, scope, "scope"));
        let function = scopes.take(NESTING as usize).find(|&scope| field(view, scope, "variables").is_some());
        function.map_or(Ok(()), |function| self.write_str(" func:").and_then(|()| self.quoted(name(function))))
    }

    fn debug_node(&mut self, distinct: bool, schema: &Schema, values: &[u64]) -> fmt::Result {
        write!(self, " = {}!{}(", if distinct { "distinct " } else { "" }, schema.label.0)?;
        if schema.code == debug_info::EXPRESSION {
            self.expression(values)?;
        }
        let view = self.view;
        let is_shown = |&(field, value): &(&Field, u64)| match field.kind {
            Kind::Tag(usual) => value != usual,
            Kind::String => field.always || !string(view, value).is_empty(),
            _ if field.name() == "arg" => value != 0 || values[0] != debug_info::TAG_AUTO_VARIABLE,
            _ => field.always || value != 0,
        };
        let fields =
            schema.print_order.iter().map(|&index| (&schema.fields[usize::from(index)], values[usize::from(index)]));
        self.list(fields.filter(is_shown), |this, (field, value)| {
            write!(this, "{}: ", field.name())?;
            this.debug_field(field.kind, value)
        })?;
        self.write_str(")")
    }

    fn debug_field(&mut self, kind: Kind, value: u64) -> fmt::Result {
        match kind {
            Kind::Number => write!(self, "{value}"),
            Kind::Count => write!(self, "{}", value as i64),
            Kind::Signed => write!(self, "{}", (if value & 1 == 0 { value >> 1 } else { !(value >> 1) }) as i64),
            Kind::Bool => write!(self, "{}", value != 0),
            Kind::String => self.quoted(string(self.view, value)),
            Kind::Node | Kind::RequiredNode => self.reference(value),
            Kind::Flags => self.debug_flags(value),
            Kind::Tag(_) | Kind::Encoding | Kind::Language | Kind::Virtuality => match dwarf::name(kind, value) {
                Some((prefix, name)) => write!(self, "{prefix}{name}"),
                None => write!(self, "{value}"),
            },
        }
    }

    fn debug_flags(&mut self, flags: u64) -> fmt::Result {
        let (mut rest, mut separator) = (flags, "");
        for &(bits, name) in dwarf::FLAGS {
            if rest & bits == bits {
                write!(self, "{separator}DIFlag{name}")?;
                (rest, separator) = (rest & !bits, " | ");
            }
        }
        if rest == 0 { Ok(()) } else { write!(self, "{separator}{rest}") }
    }

    /// Names the operations if all are known to LLVM 3.7, and else prints numbers.
    fn expression(&mut self, elements: &[u64]) -> fmt::Result {
        let (mut names, mut rest) = (Vec::new(), &elements[..elements.len().min(self.limit)]);
        while let Some((name, arguments)) = rest.first().and_then(|&operation| debug_info::operation(operation)) {
            let Some(after) = rest.get(1 + arguments..) else { break };
            names.push(Some(name));
            names.resize(names.len() + arguments, None);
            rest = after;
        }
        self.list(elements.iter().enumerate(), |this, (index, element)| match names.get(index) {
            Some(Some(name)) if rest.is_empty() => this.write_str(name),
            _ => write!(this, "{element}"),
        })
    }
}

/// A field of the debug node that `reference` counts to from 1.
fn field(view: &View, reference: u64, name: &str) -> Option<u64> {
    let Metadata::Debug { schema, fields, .. } = &view.metadata[reference.checked_sub(1)? as usize] else {
        return None;
    };
    Some(fields[schema.fields.iter().position(|field| field.name() == name)?])
}

fn string(view: &View, reference: u64) -> &[u8] {
    match reference.checked_sub(1).map(|index| &view.metadata[index as usize]) {
        Some(Metadata::String(text)) => view.text(*text),
        _ => &[],
    }
}
