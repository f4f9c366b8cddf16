//! Attributes in square brackets: which there are, where they stand, and what they take.

use std::ops::RangeInclusive;

use super::Checker;
use crate::syntax::ast;
use crate::tree::{Attribute, AttributeArgument, Constant, ExprKind, Hint};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Function,
    Struct,
    Loop,
    If,
    Switch,
    Other,
}

#[derive(Clone, Copy)]
enum Takes {
    Integers,
    Number,
    Strings,
    Values,
}

use Subject::{Function, If, Loop, Struct, Switch};
use Takes::{Integers, Number, Strings, Values};

const KNOWN: &[(&str, &[Subject], RangeInclusive<usize>, Takes)] = &[
    ("allow_uav_condition", &[Loop], 0..=0, Integers),
    ("branch", &[If, Switch], 0..=0, Integers),
    ("call", &[Switch], 0..=0, Integers),
    ("clipplanes", &[Function], 1..=6, Values),
    ("domain", &[Function], 1..=1, Strings),
    ("earlydepthstencil", &[Function], 0..=0, Integers),
    ("experimental", &[Function], 2..=2, Strings),
    ("fastopt", &[Loop], 0..=0, Integers),
    ("flatten", &[If, Switch], 0..=0, Integers),
    ("forcecase", &[Switch], 0..=0, Integers),
    ("instance", &[Function], 1..=1, Integers),
    ("loop", &[Loop], 0..=0, Integers),
    ("maxtessfactor", &[Function], 1..=1, Number),
    ("maxvertexcount", &[Function], 1..=1, Integers),
    ("maybe_unused", &[Function, Struct, Subject::Other], 0..=0, Integers),
    ("noinline", &[Function], 0..=0, Integers),
    ("numthreads", &[Function], 3..=3, Integers),
    ("outputcontrolpoints", &[Function], 1..=1, Integers),
    ("outputtopology", &[Function], 1..=1, Strings),
    ("partitioning", &[Function], 1..=1, Strings),
    ("patchconstantfunc", &[Function], 1..=1, Strings),
    ("raypayload", &[Struct], 0..=0, Integers),
    ("rootsignature", &[Function], 1..=1, Strings),
    ("shader", &[Function], 1..=1, Strings),
    ("unroll", &[Loop], 0..=1, Integers),
    ("waveopsincludehelperlanes", &[Function], 0..=0, Integers),
    ("wavesensitive", &[Function], 0..=0, Integers),
    ("wavesize", &[Function], 1..=3, Integers),
];

impl Checker<'_> {
    /// The attributes that are right for the subject. The others are reported.
    pub(super) fn attributes(&mut self, written: &[ast::Attribute], subject: Subject) -> Vec<Attribute> {
        written.iter().filter_map(|attribute| self.attribute(attribute, subject)).collect()
    }

    fn attribute(&mut self, syntax: &ast::Attribute, subject: Subject) -> Option<Attribute> {
        let (written, span) = (self.text(syntax.name), syntax.span);
        let Some((name, subjects, counts, takes)) = KNOWN.iter().find(|row| row.0.eq_ignore_ascii_case(written)) else {
            if written.to_ascii_lowercase().starts_with("node") {
                self.error(span, format!("'{written}' belongs to work graphs, which are not supported"));
            } else {
                self.warn(span, format!("unknown attribute '{written}' ignored"));
            }
            return None;
        };
        if !subjects.contains(&subject) {
            self.warn(span, format!("the attribute '{written}' does not apply here, and is ignored"));
            return None;
        }
        if !counts.contains(&syntax.arguments.len()) {
            let (least, most) = (counts.start(), counts.end());
            let count = if least == most { least.to_string() } else { format!("{least} to {most}") };
            self.error(
                span,
                format!("the attribute '{written}' takes {count} argument{}", if count == "1" { "" } else { "s" }),
            );
            return None;
        }
        let arguments = syntax.arguments.iter().map(|argument| self.attribute_argument(argument, *takes, written));
        Some(Attribute { name, arguments: arguments.collect::<Option<_>>()?, span })
    }

    fn attribute_argument(&mut self, syntax: &ast::Expr, takes: Takes, name: &str) -> Option<AttributeArgument> {
        let expr = self.expr(syntax);
        let wanted = match (takes, &self.program.exprs[expr].kind, self.evaluate(expr).as_deref()) {
            (_, ExprKind::Error, _) => return None,
            (Values, ..) => return Some(AttributeArgument::Expr(self.settle(expr))),
            (Strings, ExprKind::String(text), _) => return Some(AttributeArgument::String(text.clone(), syntax.span)),
            (Integers, _, Some(&[Constant::Integer(value)])) => return Some(AttributeArgument::Integer(value)),
            (Integers, _, Some(&[Constant::Float(value)])) if value.fract() != 0.0 => {
                self.warn(syntax.span, format!("the attribute '{name}' takes a whole number, so this counts as 0"));
                return Some(AttributeArgument::Integer(0));
            }
            (Integers, _, Some(&[Constant::Float(value)])) => return Some(AttributeArgument::Integer(value as i64)),
            (Number, _, Some(&[Constant::Integer(value)])) => return Some(AttributeArgument::Float(value as f64)),
            (Number, _, Some(&[Constant::Float(value)])) => return Some(AttributeArgument::Float(value)),
            (Strings, ..) => "a string",
            (Integers | Number, ..) => "a constant number",
        };
        self.error(syntax.span, format!("the attribute '{name}' takes {wanted}"));
        None
    }

    /// What a statement's attributes ask for.
    pub(super) fn hint(&mut self, written: &[ast::Attribute], subject: Subject) -> Hint {
        let mut hint = Hint::None;
        for attribute in self.attributes(written, subject) {
            let asked = match (attribute.name, &attribute.arguments[..]) {
                ("branch", _) => Hint::Branch,
                ("flatten", _) => Hint::Flatten,
                ("loop", _) => Hint::Loop,
                ("unroll", &[AttributeArgument::Integer(count)]) => match u32::try_from(count) {
                    Ok(count) => Hint::Unroll(Some(count).filter(|&count| count > 0)),
                    Err(_) => {
                        self.error(attribute.span, format!("a loop cannot be unrolled {count} times"));
                        continue;
                    }
                },
                ("unroll", _) => Hint::Unroll(None),
                _ => continue,
            };
            if matches!((hint, asked), (Hint::Loop, Hint::Unroll(_)) | (Hint::Unroll(_), Hint::Loop)) {
                self.error(attribute.span, "a loop cannot have both 'loop' and 'unroll'");
            }
            hint = asked;
        }
        hint
    }
}
