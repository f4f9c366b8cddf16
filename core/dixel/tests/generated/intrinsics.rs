//! The generic intrinsics that an optimizer makes, and wave operations.

use crate::arithmetic::shift_amount;
use crate::shader::{MAX_THREADS, Shader, Statement, Value, emit, value};
use crate::types::{BOOL, FLOAT, Type, WORD, comma_separated};

pub const STATEMENTS: &[Statement] =
    &[integer, integer, overflow, three_way, reduction, float, classify, saturating_cast, matrix, hint, wave];

fn call(shader: &Shader, result: &Type, name: &str, arguments: &[Value]) -> Value {
    value!(shader, result, "call {result} @llvm.{name}({})", comma_separated(arguments))
}

fn number(ty: Type, number: u32) -> Value {
    Value { name: ty.splat(number.into()), ty }
}

fn integer(shader: &Shader) {
    let ty = shader.maybe_vector(shader.integer_type());
    let name = shader.random.word(
        "bitreverse bswap ctpop abs ctlz cttz fshl fshr smax smin umax umin sadd.sat ssub.sat uadd.sat usub.sat \
         sshl.sat ushl.sat",
    );
    let mut arguments = vec![shader.value(&ty)];
    match name {
        "bswap" if !ty.scalar().bits().is_multiple_of(16) => return integer(shader),
        "bitreverse" | "bswap" | "ctpop" => {}
        "abs" | "ctlz" | "cttz" => arguments.push(number(BOOL, 0)),
        "fshl" | "fshr" => arguments.extend([shader.value(&ty), shader.value(&ty)]),
        "sshl.sat" | "ushl.sat" => arguments.push(shift_amount(shader, &shader.value(&ty))),
        _ => arguments.push(shader.value(&ty)),
    }
    shader.output(&call(shader, &ty, name, &arguments));
}

fn overflow(shader: &Shader) {
    let ty = shader.maybe_vector(shader.integer_type());
    let name = format!("{}.with.overflow", shader.random.word("sadd uadd ssub usub smul umul"));
    let result = Type::Struct(vec![ty.clone(), ty.with_scalar(BOOL)]);
    shader.output(&call(shader, &result, &name, &[shader.value(&ty), shader.value(&ty)]));
}

fn three_way(shader: &Shader) {
    let ty = shader.maybe_vector(shader.integer_type());
    let result = ty.with_scalar(Type::Int(shader.random.pick(&[2, 8, 32, 64])));
    shader.output(&call(shader, &result, shader.random.word("scmp ucmp"), &[shader.value(&ty), shader.value(&ty)]));
}

fn reduction(shader: &Shader) {
    let (element, count) = (shader.any_scalar(), shader.random.between(2, 5));
    let (op, arguments) = match (&element, element.clone().vector(count)) {
        (Type::Int(_), ty) => (shader.random.word("add mul and or xor smax smin umax umin"), vec![shader.value(&ty)]),
        (_, ty) if shader.random.one_in(2) => {
            (shader.random.word("fadd fmul"), vec![number(element.clone(), 1), shader.finite(&ty)])
        }
        (_, ty) => (shader.random.word("fmax fmin fmaximum fminimum"), vec![shader.finite(&ty)]),
    };
    let result = call(shader, &element, &format!("vector.reduce.{op}"), &arguments);
    // A product can overflow, and then meet a zero.
    shader.output(&if op == "fmul" { value!(shader, BOOL, "fcmp ogt {result}, 1.0") } else { result });
}

/// Those whose result is exact, so that every implementation gives the same bits.
fn float(shader: &Shader) {
    let ty = shader.maybe_vector(shader.float_type());
    let (name, count) = match shader.random.one_in(2) {
        true => (shader.random.word("fabs floor ceil trunc round roundeven rint"), 1),
        false => (shader.random.word("copysign minnum maxnum minimum maximum"), 2),
    };
    let arguments: Vec<_> = (0..count).map(|_| shader.finite(&ty)).collect();
    shader.output(&call(shader, &ty, name, &arguments));
}

/// Any bits at all, often those of a zero, a denormal, an infinity or a NaN.
fn wild_float(shader: &Shader, ty: &Type) -> Value {
    let (bits, width) = (ty.with_scalar(Type::Int(ty.scalar().bits())), ty.scalar().bits());
    let exponent = ((1 << (width - 1)) - 1) >> [10, 23, 52][width.ilog2() as usize - 4]
        << [10, 23, 52][width.ilog2() as usize - 4];
    let (op, mask) = shader.random.pick(&[("or", 0), ("or", exponent), ("and", !exponent), ("and", -1 << (width - 1))]);
    value!(shader, ty, "bitcast {} to {ty}", value!(shader, bits, "{op} {}, {}", shader.value(&bits), bits.splat(mask)))
}

fn classify(shader: &Shader) {
    let ty = shader.maybe_vector(shader.float_type());
    let classes =
        number(WORD, shader.random.pick(&[3, 516, 504, 264, 96, shader.random.below(1024), shader.random.below(1024)]));
    shader.output(&call(shader, &ty.with_scalar(BOOL), "is.fpclass", &[wild_float(shader, &ty), classes]));
}

fn saturating_cast(shader: &Shader) {
    let ty = shader.maybe_vector(shader.float_type());
    let source = if shader.random.one_in(2) { wild_float(shader, &ty) } else { shader.finite(&ty) };
    shader.output(&call(
        shader,
        &ty.with_scalar(shader.integer_type()),
        shader.random.word("fptosi.sat fptoui.sat"),
        &[source],
    ));
}

fn matrix(shader: &Shader) {
    let [rows, inner, columns] = [(); 3].map(|()| shader.random.between(1, 3));
    let element = shader.random.pick(&[WORD, FLOAT]);
    let operand = |count| match element.clone().vector(count) {
        ty if element == WORD => shader.value(&ty),
        ty => shader.finite(&ty),
    };
    let (ty, [height, shared, width]) =
        (element.clone().vector(rows * columns), [rows, inner, columns].map(|it| number(WORD, it)));
    if shader.random.one_in(2) {
        return shader.output(&call(shader, &ty, "matrix.transpose", &[operand(rows * columns), height, width]));
    }
    let product =
        call(shader, &ty, "matrix.multiply", &[operand(rows * inner), operand(inner * columns), height, shared, width]);
    // The sign of a zero depends on how the products are summed.
    shader.output(&if element == WORD { product } else { value!(shader, ty, "fadd {product}, {}", ty.splat(1000)) });
}

fn hint(shader: &Shader) {
    let index = shader.index(8);
    emit!(shader, "call void @llvm.assume({})", value!(shader, BOOL, "icmp ult {index}, 8"));
    emit!(shader, "call void @llvm.{}()", shader.random.word("donothing sideeffect"));
    let ty = shader.integer_type();
    shader.output(&call(shader, &ty, "expect", &[shader.variable(&ty), number(ty.clone(), 1)]));
}

fn wave(shader: &Shader) {
    let (integers, has_quad) =
        (shader.maybe_vector(Type::Int(shader.legal_width())), shader.is_uniform() && shader.threads == MAX_THREADS);
    let result = match shader.random.below(if has_quad { 7 } else { 5 }) {
        0 => call(shader, &BOOL, shader.random.word("dx.wave.all dx.wave.any"), &[shader.condition()]),
        1 => call(
            shader,
            &WORD,
            shader.random.word("dx.wave.active.countbits dx.wave.prefix.bit.count"),
            &[shader.condition()],
        ),
        2 => call(shader, &BOOL, "dx.wave.is.first.lane", &[]),
        3 | 4 => {
            let op = shader
                .random
                .word("reduce.sum reduce.usum reduce.max reduce.umax reduce.min reduce.or reduce.xor prefix.product");
            call(shader, &integers, &format!("dx.wave.{op}"), &[shader.value(&integers)])
        }
        5 => call(
            shader,
            &integers,
            "dx.wave.readlane",
            &[shader.value(&integers), number(WORD, shader.random.below(MAX_THREADS))],
        ),
        _ => {
            let name = format!("dx.quad.read.across.{}", shader.random.word("x y diagonal"));
            call(shader, &integers, &name, &[shader.value(&integers)])
        }
    };
    shader.output(&result);
}
