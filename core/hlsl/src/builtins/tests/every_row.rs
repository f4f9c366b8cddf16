//! Writes a call for each row, on each of its objects, at each of its scalars, and compiles them all.

use std::collections::HashSet;

use dixel_dxil::Target;

use crate::builtins::pattern::{Class, Form, Lane, Pattern, Size};
use crate::builtins::pattern::{known_size, paired_texture};
use crate::builtins::{Builtin, Lowering, Passing, table};
use crate::syntax::tests::NoFiles;
use crate::tree::ExprKind;
use crate::types::{ObjectKind, Scalar};
use crate::{Options, compile};

const SCALARS: [Scalar; 7] =
    [Scalar::Bool, Scalar::Int, Scalar::Uint16, Scalar::Uint64, Scalar::Float16, Scalar::Float, Scalar::Double];

/// One way of calling a row.
#[derive(Clone, Copy)]
struct Case {
    builtin: Builtin,
    kind: Option<ObjectKind>,
    scalar: Scalar,
    /// What follows the scalar's name in a type of any shape.
    shape: &'static str,
    count: usize,
}

fn object_type(kind: ObjectKind) -> String {
    match kind {
        ObjectKind::FeedbackTexture2D | ObjectKind::FeedbackTexture2DArray => {
            format!("{}<SAMPLER_FEEDBACK_MIN_MIP>", kind.name())
        }
        _ if kind.is_structured() => format!("{}<Record>", kind.name()),
        _ if kind.is_typed() => format!("{}<float3>", kind.name()),
        _ => kind.name().into(),
    }
}

impl Case {
    fn object(self, kind: ObjectKind) -> String {
        match kind {
            ObjectKind::RayQuery => "query".into(),
            _ if self.builtin.name == "GatherRaw" && kind.is_typed() => format!("words{}", kind.name()),
            _ => format!("the{}", kind.name()),
        }
    }

    /// An argument, after the declaration that it needs.
    fn argument(self, place: usize, pattern: Pattern) -> (String, String) {
        let size = |size| if let Size::Shared(_) = size { 2 } else { known_size(size, self.kind) };
        let ty = match pattern.class {
            Class::Object(kinds) => return (String::new(), self.object(kinds.iter().next().unwrap())),
            Class::Paired => return (String::new(), self.object(paired_texture(self.kind))),
            Class::Numeric(..) if pattern.passing == Passing::Reference => {
                return (String::new(), format!("shared_{}", self.scalar.name()));
            }
            Class::Numeric(lane, form) => {
                let scalar = match lane {
                    Lane::Fixed(scalar) => scalar,
                    Lane::Unsigned => Scalar::Uint,
                    _ => self.scalar,
                };
                let shape = match form {
                    Form::Scalar => String::new(),
                    Form::Any => self.shape.into(),
                    Form::Vector(lanes) => size(lanes).to_string(),
                    Form::Matrix(rows, columns) => format!("{}x{}", size(rows), size(columns)),
                };
                scalar.name().to_owned() + &shape
            }
            Class::RayDescription => "RayDesc".into(),
            _ => "Record".into(),
        };
        (format!("{ty} a{place} = ({ty})1; "), format!("a{place}"))
    }

    fn statement(self) -> String {
        let patterns = self.builtin.row.parameters(self.kind).take(self.count).enumerate();
        let (declarations, arguments): (String, Vec<_>) =
            patterns.map(|(place, &(_, pattern))| self.argument(place, pattern)).unzip();
        let object = self.kind.map_or(String::new(), |kind| self.object(kind) + ".");
        format!("{{ {declarations}{object}{}({}); }}\n", self.builtin.name, arguments.join(", "))
    }
}

fn cases(builtin: Builtin) -> Vec<Case> {
    let row = builtin.row;
    let has = |wanted: fn(Class) -> bool| row.parameters(None).any(|(_, pattern)| wanted(pattern.class));
    let scalars =
        if has(|class| matches!(class, Class::Numeric(Lane::Common, _))) { &SCALARS[..] } else { &[Scalar::Float] };
    let shapes = if has(|class| matches!(class, Class::Numeric(_, Form::Any))) { &["", "3", "2x3"][..] } else { &[""] };
    let mut cases = Vec::new();
    for kind in row.objects.iter().map(Some).chain((!row.is_method()).then_some(None)) {
        for count in row.required(kind)..=row.parameters(kind).count() {
            for &scalar in scalars.iter().filter(|&&scalar| row.domain.accepts(scalar)) {
                cases.extend(shapes.iter().map(|shape| Case { builtin, kind, scalar, shape, count }));
            }
        }
    }
    cases
}

#[test]
fn every_row_resolves_and_emits() {
    let has_code = |builtin: &Builtin| matches!(builtin.lowering(), Lowering::Formula(_) | Lowering::Places(_));
    let mut source = String::from("struct Record { float3 a; bool b; int2x2 c; };\n");
    let has_methods = |kind| !matches!(kind, ObjectKind::ConstantBuffer | ObjectKind::TextureBuffer);
    for &kind in ObjectKind::ALL.iter().filter(|&&kind| kind.is_resource() && has_methods(kind)) {
        source += &format!("{} the{};\n", object_type(kind), kind.name());
    }
    source += "Texture2D<uint> wordsTexture2D; Texture2DArray<uint> wordsTexture2DArray;\n";
    source.extend(SCALARS.map(|scalar| format!("groupshared {0} shared_{0};\n", scalar.name())));
    source +=
        "[partitioning(\"fractional_odd\")] void hull() {}\n[numthreads(1, 1, 1)] void main() { RayQuery<0> query;\n";
    source.extend(table::builtins().filter(has_code).flat_map(cases).map(Case::statement));
    source += "}";

    let target = Target::from_profile("cs_6_8").unwrap();
    let options = Options { target, entry: "main".into(), native_16_bit: true, ..Options::default() };
    let compiled = compile("rows.hlsl", &source, &NoFiles, &options);
    let errors = compiled.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
    let line = |span| compiled.sources.place(span).map(|place| place.line_text);
    let errors: Vec<_> = errors.map(|error| (&error.message, line(error.span))).collect();
    assert!(errors.is_empty(), "{errors:#?}");
    dixel_ir::verify::verify(&compiled.module.unwrap()).unwrap();

    let key = |builtin: Builtin| (std::ptr::from_ref(builtin.row), builtin.name);
    let program = compiled.program.unwrap();
    let calls = program.exprs.items().iter();
    let chosen: HashSet<_> = calls
        .filter_map(|call| if let ExprKind::Builtin(builtin, _) = call.kind { Some(key(builtin)) } else { None })
        .collect();
    let hidden: Vec<_> =
        table::builtins().filter(has_code).filter(|&builtin| !chosen.contains(&key(builtin))).collect();
    assert!(hidden.is_empty(), "earlier rows hide {hidden:?}");
}
