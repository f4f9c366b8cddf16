//! The rows as text, for hovers, completions and messages.

use super::pattern::{Class, Form, Lane, Pattern, Size, known_size, paired_texture};
use super::{Builtin, Lowering, Passing, table};
use crate::types::ObjectKind;

/// What there is to say about the intrinsics and methods of one name.
#[derive(Clone, Debug)]
pub struct Help {
    pub name: &'static str,
    /// One for each overload. Parameters in brackets may be left out.
    pub signatures: Vec<String>,
    pub sentence: &'static str,
    /// Whether it is only ever called on an object.
    pub is_method: bool,
}

/// With `object`, the method of that kind of object alone.
pub fn help(name: &str, object: Option<ObjectKind>) -> Option<Help> {
    let is_wanted = |builtin: &Builtin| builtin.name == name && (object.is_none() || builtin.row.applies_to(object));
    let overloads: Vec<Builtin> = table::builtins().filter(is_wanted).collect();
    let first = overloads.first()?;
    Some(Help {
        name: first.name,
        signatures: overloads.iter().map(|&builtin| signature(builtin, object)).collect(),
        sentence: first.row.sentence.trim_ascii_start(),
        is_method: overloads.iter().all(|builtin| builtin.is_method()),
    })
}

/// Everything that compiles, in the order of the names.
pub fn help_for_all() -> Vec<Help> {
    let compiles = |builtin: &Builtin| !matches!(builtin.row.lowering, Lowering::Refused(_));
    let mut names: Vec<&str> = table::builtins().filter(compiles).map(Builtin::name).collect();
    names.sort_unstable();
    names.dedup();
    names.into_iter().filter_map(|name| help(name, None)).collect()
}

fn signature(builtin: Builtin, object: Option<ObjectKind>) -> String {
    let row = builtin.row;
    let usual = [ObjectKind::Texture2D, ObjectKind::RwTexture2D].into_iter().find(|&kind| row.objects.contains(kind));
    let kind = object.or(usual).or_else(|| row.objects.iter().next());
    let owner = kind.map_or(String::new(), |kind| format!("{}.", kind.name()));
    let mut text = format!("{} {owner}{}(", type_text(row.result, kind), builtin.name);
    let required = row.required(kind);
    for (place, &(name, pattern)) in row.parameters(kind).enumerate() {
        let passing = match pattern.passing {
            Passing::In => "",
            Passing::Out => "out ",
            Passing::InOut | Passing::Reference => "inout ",
        };
        let (opening, comma) = (if place == required { "[" } else { "" }, if place == 0 { "" } else { ", " });
        text += &format!("{opening}{comma}{passing}{} {name}", type_text(pattern, kind));
    }
    text += if row.parameters(kind).count() > required { "])" } else { ")" };
    if row.parameters(kind).any(|(_, pattern)| matches!(pattern.class, Class::Numeric(Lane::Common, _))) {
        text += &format!("  // T is {}", row.domain.description);
    }
    text
}

/// `<>` after a scalar stands for any shape.
pub fn type_text(pattern: Pattern, kind: Option<ObjectKind>) -> String {
    let (lane, form) = match pattern.class {
        Class::Numeric(lane, form) => (lane, form),
        Class::Object(kinds) if kinds.iter().count() > 2 => return "UAV".into(),
        Class::Object(kinds) => return kinds.iter().map(ObjectKind::name).collect::<Vec<_>>().join(" | "),
        Class::Paired => return paired_texture(kind).name().into(),
        Class::Void => return "void".into(),
        Class::Element | Class::Template | Class::Anything => return "T".into(),
        Class::Struct => return "Struct".into(),
        Class::RayDescription => return "RayDesc".into(),
    };
    let scalar = match lane {
        Lane::Common | Lane::OfObject => "T",
        Lane::Fixed(scalar) => scalar.name(),
        Lane::Unsigned => "uint",
    };
    let size = |size| match size {
        Size::Shared(index) => ["N", "M", "K"][index].to_owned(),
        _ => known_size(size, kind).to_string(),
    };
    match form {
        Form::Scalar => scalar.into(),
        Form::Any => format!("{scalar}<>"),
        Form::Vector(lanes) if size(lanes) == "1" => scalar.into(),
        Form::Vector(lanes) if scalar == "T" => format!("vector<T, {}>", size(lanes)),
        Form::Vector(lanes) => format!("{scalar}{}", size(lanes)),
        Form::Matrix(rows, columns) if scalar == "T" => format!("matrix<T, {}, {}>", size(rows), size(columns)),
        Form::Matrix(rows, columns) => format!("{scalar}{}x{}", size(rows), size(columns)),
    }
}
