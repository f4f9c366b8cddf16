//! Plain instructions at every width: arithmetic, comparisons, casts, vectors and aggregates.

use crate::shader::{Shader, Statement, Value, value};
use crate::types::{BOOL, Type, WORD, comma_separated};

pub const STATEMENTS: &[Statement] =
    &[integer, integer, comparison, resize, conversion, float, bitcast, select, lanes, shuffle, aggregate, small_bytes];

fn integer(shader: &Shader) {
    let ty = shader.maybe_vector(shader.integer_type());
    let result = (0..shader.random.between(1, 3)).fold(shader.value(&ty), |left, _| integer_step(shader, &left));
    shader.output(&result);
}

pub fn integer_step(shader: &Shader, left: &Value) -> Value {
    let (ty, right) = (&left.ty, shader.value(&left.ty));
    let op = match ty.scalar().bits() {
        1 => shader.random.word("add sub mul and or xor"),
        // A long division is thousands of instructions.
        65.. if *ty.scalar() != *ty || !shader.random.one_in(8) => {
            shader.random.word("add sub mul and or xor shl lshr ashr")
        }
        _ => shader.random.word("add sub mul and or xor shl lshr ashr udiv urem sdiv srem"),
    };
    let right = match op {
        "shl" | "lshr" | "ashr" => shift_amount(shader, &right),
        "udiv" | "urem" | "sdiv" | "srem" => divisor(shader, &right),
        _ => right,
    };
    value!(shader, ty, "{op} {left}, {}", right.name)
}

pub fn shift_amount(shader: &Shader, any: &Value) -> Value {
    let (ty, bits) = (&any.ty, any.ty.scalar().bits());
    match bits {
        _ if bits == 1 || shader.random.one_in(2) => {
            Value { ty: ty.clone(), name: ty.splat(shader.random.below(bits).into()) }
        }
        _ => value!(shader, ty, "and {any}, {}", ty.splat((1 << bits.ilog2()) - 1)),
    }
}

/// Neither 0 nor -1.
fn divisor(shader: &Shader, any: &Value) -> Value {
    let (ty, conditions) = (&any.ty, any.ty.with_scalar(BOOL));
    let next = value!(shader, ty, "add {any}, {}", ty.splat(1));
    let is_unsafe = value!(shader, conditions, "icmp ule {next}, {}", ty.splat(1));
    value!(shader, ty, "select {is_unsafe}, {ty} {}, {any}", ty.splat(-2))
}

fn comparison(shader: &Shader) {
    let ty = shader.maybe_vector(shader.any_scalar());
    let (left, right) = (shader.value(&ty), shader.value(&ty).name);
    let (op, predicate) = match ty.scalar() {
        Type::Int(_) => ("icmp", shader.random.word("eq ne ugt uge ult ule sgt sge slt sle")),
        _ => ("fcmp", shader.random.word("oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une")),
    };
    shader.output(&value!(shader, ty.with_scalar(BOOL), "{op} {predicate} {left}, {right}"));
}

fn resize(shader: &Shader) {
    let source = shader.value(&shader.maybe_vector(shader.integer_type()));
    shader.output(&shader.resize(
        &source,
        &source.ty.with_scalar(shader.integer_type()),
        shader.random.word("zext sext"),
    ));
}

fn conversion(shader: &Shader) {
    let integers = shader.maybe_vector(shader.integer_type());
    let (floats, bits) = (integers.with_scalar(shader.float_type()), integers.scalar().bits());
    if bits < 6 || shader.random.one_in(2) {
        let op = shader.random.word("uitofp sitofp");
        return shader.output(&value!(shader, floats, "{op} {} to {floats}", shader.value(&integers)));
    }
    let mut source = shader.finite(&floats);
    if floats.scalar().bits() > 16 {
        source = value!(shader, floats, "fmul {source}, {}", floats.splat(1 << shader.random.below(bits - 5)));
    }
    let op = shader.random.word("fptoui fptosi");
    if op == "fptoui" {
        source = value!(shader, floats, "call {floats} @llvm.fabs({source})");
    }
    shader.output(&value!(shader, integers, "{op} {source} to {integers}"));
}

fn float(shader: &Shader) {
    let ty = shader.maybe_vector(shader.float_type());
    let (left, other) = (shader.finite(&ty), ty.with_scalar(shader.float_type()));
    let result = match shader.random.word("fadd fsub fmul fneg convert") {
        "convert" if other.bits() < ty.bits() => value!(shader, other, "fptrunc {left} to {other}"),
        "convert" if other.bits() > ty.bits() => value!(shader, other, "fpext {left} to {other}"),
        "convert" | "fneg" => value!(shader, ty, "fneg {left}"),
        op => value!(shader, ty, "{op} {left}, {}", shader.finite(&ty).name),
    };
    shader.output(&result);
}

fn bitcast(shader: &Shader) {
    let bits: u32 = shader.random.pick(&[3, 4, 8, 24, 32, 32, 48, 64, 64, 96, 128]);
    let of_that_size = || {
        let widths = (1..=bits).filter(|&width| bits.is_multiple_of(width) && bits / width <= 8);
        let width = shader.random.pick_any(widths.filter(|&width| width != 16 || shader.has_16_bits())).unwrap_or(bits);
        let is_float = matches!(width, 16 | 32 | 64) && shader.random.one_in(2);
        let scalar = if is_float { Type::Float(width) } else { Type::Int(width) };
        if width == bits && !shader.random.one_in(4) { scalar } else { scalar.vector(bits / width) }
    };
    let (source, ty) = (shader.value(&of_that_size()), of_that_size());
    shader.output(&value!(shader, ty, "bitcast {source} to {ty}"));
}

fn select(shader: &Shader) {
    let ty = shader.any_type();
    let condition = if shader.random.one_in(2) { shader.variable(&ty.with_scalar(BOOL)) } else { shader.condition() };
    let chosen = value!(shader, ty, "select {condition}, {}, {}", shader.value(&ty), shader.value(&ty));
    shader.output(&if shader.random.one_in(4) { value!(shader, ty, "freeze {chosen}") } else { chosen });
}

fn lanes(shader: &Shader) {
    let (count, element) = (shader.random.between(2, 6), shader.any_scalar());
    let vector = shader.value(&element.clone().vector(count));
    let index = shader.resize(&shader.index(count), &Type::Int(shader.random.pick(&[32, 32, 64, 8, 3])), "zext");
    shader.output(&match shader.random.one_in(2) {
        true => value!(shader, element, "extractelement {vector}, {index}"),
        false => value!(shader, vector.ty, "insertelement {vector}, {}, {index}", shader.value(&element)),
    });
}

fn shuffle(shader: &Shader) {
    let (count, new_count, element) = (shader.random.between(1, 4), shader.random.between(1, 6), shader.any_scalar());
    let [first, second] = [(); 2].map(|()| shader.value(&element.clone().vector(count)));
    let mask = comma_separated((0..new_count).map(|_| format!("i32 {}", shader.random.below(2 * count))));
    shader.output(&value!(
        shader,
        element.vector(new_count),
        "shufflevector {first}, {second}, <{new_count} x i32> <{mask}>"
    ));
}

/// Replaces a member at any depth.
fn aggregate(shader: &Shader) {
    let whole = shader.value(&Type::Struct(vec![shader.any_type(), shader.any_scalar()]));
    let (mut member, mut path) = (whole.ty.clone(), Vec::new());
    while member.is_aggregate() && (path.is_empty() || !shader.random.one_in(3)) {
        let index = shader.random.below(member.elements().len() as u32);
        member = member.elements().swap_remove(index as usize);
        path.push(index);
    }
    let path = comma_separated(path);
    shader.output(&value!(shader, member, "extractvalue {whole}, {path}"));
    shader.output(&value!(shader, whole.ty, "insertvalue {whole}, {}, {path}", shader.value(&member)));
}

/// Bytes that are known not to wrap, which is how an optimizer narrows arithmetic.
fn small_bytes(shader: &Shader) {
    const BYTE: Type = Type::Int(8);
    let operand = || value!(shader, BYTE, "trunc nsw {} to i8", value!(shader, WORD, "srem {}, 10", shader.word()));
    let op = shader.random.pick(&["add nsw", "sub nsw", "mul nsw", "and", "or", "xor"]);
    let mixed = value!(shader, BYTE, "{op} {}, {}", operand(), operand().name);
    let result = value!(shader, BYTE, "{} {mixed}, {}", shader.random.word("sdiv srem"), shader.random.word("3 -7 8"));
    let predicate = shader.random.word("eq slt ult ugt");
    shader.output(&value!(shader, BOOL, "icmp {predicate} {result}, {}", shader.value(&BYTE).name));
    shader.output(&value!(shader, WORD, "sext {result} to i32"));
}
