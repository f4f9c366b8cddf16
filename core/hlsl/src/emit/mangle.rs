//! The names under which a library's functions are linked. They follow Microsoft's scheme for C++, as DXC's do.

use crate::modifiers::Modifiers;
use crate::tree::{Function, Program};
use crate::types::{Scalar, Shape, TemplateValue, Type, TypeId, Types};

/// A name or a type that is met again is written as one digit, so only this many are remembered.
const REMEMBERED: usize = 10;

/// The symbol of `function`, as if it were called `name`.
pub fn symbol(program: &Program, function: &Function, name: &str) -> String {
    let mut mangler = Mangler { types: &program.types, text: "\u{1}?".into(), names: Vec::new() };
    mangler.qualified(name, &function.scopes);
    mangler.text += if function.this.is_some() { "QAA" } else { "YA" };
    if !matches!(program.types[function.result], Type::Void | Type::Numeric(_, Shape::Scalar) | Type::Array(..)) {
        mangler.text += "?A";
    }
    mangler.ty(function.result, "");
    let mut seen = Vec::new();
    for parameter in function.parameters.iter().map(|&id| &program.variables[id]) {
        let is_aggregate = matches!(program.types[parameter.ty], Type::Struct(_) | Type::Array(..));
        let (is_out, is_const) =
            (parameter.modifiers.contains(Modifiers::OUT), parameter.modifiers.contains(Modifiers::CONST));
        let key = (program.types.canonical(parameter.ty), is_out, is_const && is_aggregate);
        if let Some(number) = seen.iter().position(|&earlier| earlier == key) {
            mangler.text += &number.to_string();
            continue;
        }
        let start = mangler.text.len();
        if is_out && !is_aggregate {
            mangler.text += "AIA";
        }
        mangler.ty(
            parameter.ty,
            if is_out {
                "$$CA"
            } else if is_const {
                "$$CB"
            } else {
                ""
            },
        );
        if mangler.text.len() > start + 1 && seen.len() < REMEMBERED {
            seen.push(key);
        }
    }
    mangler.text + if function.parameters.is_empty() { "XZ" } else { "@Z" }
}

struct Mangler<'t> {
    types: &'t Types,
    text: String,
    names: Vec<String>,
}

impl Mangler<'_> {
    fn name(&mut self, name: &str) {
        if let Some(number) = self.names.iter().position(|earlier| earlier == name) {
            return self.text += &number.to_string();
        }
        self.text.extend([name, "@"]);
        if self.names.len() < REMEMBERED {
            self.names.push(name.to_owned());
        }
    }

    fn qualified(&mut self, name: &str, scopes: &[String]) {
        self.name(name);
        scopes.iter().rev().for_each(|scope| self.name(scope));
        self.text.push('@');
    }

    fn number(&mut self, value: i64) {
        if value < 0 {
            self.text.push('?');
        }
        match value.unsigned_abs() {
            small @ 1..=10 => self.text += &(small - 1).to_string(),
            other => {
                let digits = format!("{other:x}");
                self.text.extend(digits.chars().filter_map(|digit| Some(char::from(b'A' + digit.to_digit(16)? as u8))));
                self.text.push('@');
            }
        }
    }

    /// A struct or a class, whose template arguments remember names of their own.
    fn record(&mut self, is_class: bool, name: &str, arguments: &[TemplateValue], scopes: &[String]) {
        self.text.push(if is_class { 'V' } else { 'U' });
        if arguments.is_empty() {
            return self.qualified(name, scopes);
        }
        let mut inner = Mangler { types: self.types, text: "?$".into(), names: Vec::new() };
        inner.name(name.split('<').next().unwrap_or(name));
        for argument in arguments {
            match *argument {
                TemplateValue::Type(ty) => inner.ty(ty, ""),
                TemplateValue::Integer(value) => {
                    inner.text += "$0";
                    inner.number(value);
                }
            }
        }
        self.qualified(&inner.text, scopes);
    }

    /// `qualifier` marks an array's elements.
    fn ty(&mut self, ty: TypeId, qualifier: &str) {
        let (element, size) =
            (|scalar| TemplateValue::Type(TypeId::of(scalar)), |count: u8| TemplateValue::Integer(count.into()));
        let types = self.types;
        match types[ty] {
            Type::Numeric(scalar, Shape::Scalar) => self.text += scalar_code(scalar),
            Type::Numeric(scalar, Shape::Vector(lanes)) => {
                self.record(true, "vector", &[element(scalar), size(lanes)], &[])
            }
            Type::Numeric(scalar, Shape::Matrix(rows, columns, _)) => {
                self.record(true, "matrix", &[element(scalar), size(rows), size(columns)], &[]);
            }
            Type::Array(..) => {
                let (mut lengths, mut rest) = (Vec::new(), ty);
                while let Type::Array(inner, length) = types[rest] {
                    lengths.push(length.unwrap_or(0).into());
                    rest = inner;
                }
                self.text.push('Y');
                [lengths.len() as i64].into_iter().chain(lengths).for_each(|number| self.number(number));
                self.text += qualifier;
                self.ty(rest, "");
            }
            Type::Struct(id) => {
                let record = &types.structs[id];
                self.record(record.is_class, &record.name, &record.arguments, &record.scopes);
            }
            Type::Enum(id) => {
                self.text += "W4";
                self.qualified(&types.enums[id].name, &types.enums[id].scopes);
            }
            Type::Object(object) => {
                let element = (object.element != TypeId::VOID).then_some(TemplateValue::Type(object.element));
                let has_number = object.number != 0 || object.kind.is_multisampled();
                let arguments: Vec<_> = element
                    .into_iter()
                    .chain(has_number.then(|| TemplateValue::Integer(object.number.into())))
                    .collect();
                self.record(!arguments.is_empty(), object.kind.name(), &arguments, &[]);
            }
            Type::Void | Type::String | Type::Error => self.text.push('X'),
        }
    }
}

fn scalar_code(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "_N",
        Scalar::Int | Scalar::LiteralInt => "H",
        Scalar::Uint => "I",
        Scalar::Int16 => "F",
        Scalar::Uint16 => "G",
        Scalar::Int64 => "_J",
        Scalar::Uint64 => "_K",
        Scalar::Float | Scalar::LiteralFloat => "M",
        Scalar::Double => "N",
        Scalar::Half => "$halff@",
        Scalar::Float16 => "$f16@",
        Scalar::Min16Float => "$min16f@",
        Scalar::Min16Int => "$min16i@",
        Scalar::Min16Uint => "$min16ui@",
        Scalar::PackedInt8 => "$i8_4pk@",
        Scalar::PackedUint8 => "$ui8_4pk@",
    }
}
