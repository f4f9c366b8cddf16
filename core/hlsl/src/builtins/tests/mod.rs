mod every_row;

use super::*;
use crate::modifiers::Modifiers;
use crate::type_names::{BuiltinType, builtin_type};
use crate::types::{Scalar, Type};

fn type_named(types: &mut Types, word: &str) -> (TypeId, Option<Constant>) {
    let ty = match (word.parse(), word.parse(), builtin_type(word)) {
        (Ok(integer), ..) => return (TypeId::of(Scalar::LiteralInt), Some(Constant::Integer(integer))),
        (_, Ok(float), _) => return (TypeId::of(Scalar::LiteralFloat), Some(Constant::Float(float))),
        (.., Some(BuiltinType::Numeric(scalar, shape))) => types.numeric(scalar, shape),
        (.., Some(BuiltinType::Object(kind))) => {
            let element = types.vector(Scalar::Float, 4);
            types.intern(Type::Object(Object { kind, element, number: 0, modifiers: Modifiers::empty() }))
        }
        _ => panic!("{word} is no type"),
    };
    (ty, None)
}

/// `call` is `name types..` or `Object.name types..`, where a number stands for a literal.
fn overload(call: &str) -> String {
    let (types, mut words) = (&mut Types::default(), call.split(' '));
    let callee = words.next().unwrap();
    let (object, name) = callee.split_once('.').map_or((None, callee), |(object, name)| (Some(object), name));
    let object = object.map(|object| type_named(types, object).0).and_then(|object| types.as_object(object));
    let (arguments, constants): (Vec<_>, Vec<_>) = words.map(|word| type_named(types, word)).unzip();
    let call = Call { name, object, template_argument: None, arguments: &arguments, constants: &constants };
    match resolve(types, &Options { native_16_bit: true, ..Options::default() }, &call) {
        Ok(Resolved { literal: Some(literal), .. }) => format!("{literal:?}"),
        Ok(found) => {
            let parameters: Vec<String> = found.parameters.iter().map(|&(ty, _)| types.name(ty)).collect();
            format!("{}({})", types.name(found.result), parameters.join(", "))
        }
        Err(message) => message,
    }
}

fn assert_overloads(cases: &[(&str, &str)]) {
    for (call, expected) in cases {
        let found = overload(call);
        assert!(found.ends_with(expected), "{call}: {found}");
    }
}

#[test]
fn scalars_combine_and_then_enter_the_domain() {
    assert_overloads(&[
        ("max int uint", "uint(uint, uint)"),
        ("max int 2.5", "float(float, float)"),
        ("max float16_t 2.5", "float16_t(float16_t, float16_t)"),
        ("max float16_t int64_t", "float16_t(float16_t, float16_t)"),
        ("max min16uint int16_t", "uint16_t(uint16_t, uint16_t)"),
        ("max bool bool", "float(float, float)"),
        ("max bool 1", "int(int, int)"),
        ("sin double", "float(float)"),
        ("saturate double", "double(double)"),
        ("countbits float", "uint(int)"),
        ("InterlockedMin int uint", "void(int, int)"),
    ]);
}

#[test]
fn literals_choose_a_type_by_value_or_stay_literals() {
    assert_overloads(&[
        ("firstbithigh 5", "uint(uint)"),
        ("firstbithigh -5", "uint(int)"),
        ("countbits 4294967296", "uint(uint64_t)"),
        ("reversebits 1", "int(int)"),
        ("max 1 2", "Integer(2)"),
        ("pow 2 3", "Float(8.0)"),
        ("RWByteAddressBuffer.Store 0 7", "void(uint, uint)"),
        ("RWByteAddressBuffer.InterlockedMin 0 -7", "void(uint, int)"),
    ]);
}

#[test]
fn shapes_spread_and_shrink() {
    assert_overloads(&[
        ("lerp float4 float3 float", "float3(float3, float3, float3)"),
        ("min int3x2 int2x4", "int2x2(int2x2, int2x2)"),
        ("mul float4 float3x2", "float2(float3, float3x2)"),
        ("mul float4x3 float4", "float4(float4x3, float3)"),
        ("mul float2x4 int3x1", "float2x1(float2x3, float3x1)"),
        ("mul 2 int2x2", "int2x2(int, int2x2)"),
        ("mul uint2 float3", "float(float2, float2)"),
        ("normalize float", "float1(float1)"),
        ("Texture2DArray.SampleGrad SamplerState float4 0 0", "float4(SamplerState<float4>, float3, float2, float2)"),
        ("TextureCube.Sample SamplerState float3 0.5", "float4(SamplerState<float4>, float3, float)"),
    ]);
}

#[test]
fn a_misfit_is_explained() {
    assert_overloads(&[
        ("lerp float", "no matching function for call to 'lerp': it takes 3 arguments, not 1"),
        ("asuint float float", "it takes 1 or 3 arguments, not 2"),
        ("asuint double", "'x' needs int, uint or float, not 'double'"),
        ("cross float2 float3", "'a' needs 'vector<T, 3>', not 'float2'"),
        ("max float4 float2x2", "'b' needs the shape of the arguments before it, not 'float2x2'"),
        ("Texture2D.SampleLevel SamplerState float2 float1", "'lod' needs a scalar, not 'float1'"),
        (
            "Texture2D.SampleCmp SamplerState float2 0",
            "'sampler' needs 'SamplerComparisonState', not 'SamplerState<float4>'",
        ),
        ("GetRemainingRecursionLevels", "belongs to work graphs, which Dixel does not compile"),
    ]);
}

#[test]
fn help_is_made_from_the_rows() {
    let sample = help("SampleLevel", Some(ObjectKind::Texture3D)).unwrap();
    let expected =
        "T Texture3D.SampleLevel(SamplerState sampler, float3 coord, float lod[, int3 offset, out uint status])";
    assert_eq!(sample.signatures, [expected]);
    let all = help_for_all();
    assert!(all.iter().all(|help| help.sentence.ends_with('.')));
    assert!(all.iter().any(|help| help.name == "lerp") && all.iter().all(|help| help.name != "tex2D"));
}
