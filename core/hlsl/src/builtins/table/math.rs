//! Arithmetic on scalars, vectors and matrices.

use dixel_ir::Intrinsic::*;

use crate::builtins::pattern::Size::Shared;
use crate::builtins::pattern::*;
use crate::emit::builtins::{geometry, math};
use crate::types::Scalar;

const BOOLS: Pattern = each(Scalar::Bool);
const INTS: Pattern = each(Scalar::Int);
const FLOAT_LANES: Pattern = each(Scalar::Float);
const SAMPLER: Pattern = object(&[crate::types::ObjectKind::Sampler]);
const COMPARISON_SAMPLER: Pattern = object(&[crate::types::ObjectKind::ComparisonSampler]);

const fn matrix(rows: usize, columns: usize) -> Pattern {
    numeric(Lane::Common, Form::Matrix(Shared(rows), Shared(columns)))
}

const VM: Pattern = common_vector(Shared(1));
const NXN: Pattern = matrix(0, 0);
const NXM: Pattern = matrix(0, 1);
const MXN: Pattern = matrix(1, 0);
const MXK: Pattern = matrix(1, 2);
const NXK: Pattern = matrix(0, 2);

rows! {
    /// The absolute value.
    abs(x: T) -> T where NUMBERS => math::absolute;
    /// The greater of two numbers; of a NaN and a number, the number.
    max(a: T, b: T) -> T where NUMBERS => |c| c.by_sign(Maxnum, Smax, Umax);
    /// The lesser of two numbers; of a NaN and a number, the number.
    min(a: T, b: T) -> T where NUMBERS => |c| c.by_sign(Minnum, Smin, Umin);
    /// Raises x to at least low, then lowers it to at most high.
    clamp(x: T, low: T, high: T) -> T where NUMBERS => |c| c.by_sign(DxNclamp, DxSclamp, DxUclamp);
    /// Clamps to the range from 0 to 1, with 0 for a NaN.
    saturate(x: T) -> T where ALL_FLOATS => |c| c.call(DxSaturate);
    /// -1 for a negative number, 1 for a positive one, and otherwise 0.
    sign(x: T) -> INTS where NUMBERS => math::sign;
    /// a * b + c, which the hardware may round once or twice.
    mad(a: T, b: T, c: T) -> T where NUMBERS => |c| c.by_sign(Fmuladd, DxImad, DxUmad);
    /// a * b + c, rounded once.
    fma(a: T, b: T, c: T) -> T where DOUBLES => |c| c.call(Fma);
    /// 1 / x.
    rcp(x: T) -> T where ALL_FLOATS => |c| c.arg(0).constant(1.0) / c.arg(0);
    /// The square root.
    sqrt(x: T) -> T where FLOATS => |c| c.call(Sqrt);
    /// 1 / sqrt(x).
    rsqrt(x: T) -> T where FLOATS => |c| c.call(DxRsqrt);

    /// Rounds up to a whole number.
    ceil(x: T) -> T where FLOATS => |c| c.call(Ceil);
    /// Rounds down to a whole number.
    floor(x: T) -> T where FLOATS => |c| c.call(Floor);
    /// Rounds to the nearest whole number, and a half to the even one.
    round(x: T) -> T where FLOATS => |c| c.call(Roundeven);
    /// Rounds towards zero.
    trunc(x: T) -> T where FLOATS => |c| c.call(Trunc);
    /// x - floor(x), which is never negative.
    frac(x: T) -> T where FLOATS => |c| c.call(DxFrac);
    /// The remainder of x / y, with the sign of x.
    fmod(x: T, y: T) -> T where FLOATS => math::remainder;
    /// Gives the fraction of x and writes its whole part, both with the sign of x.
    modf(x: T, whole: out(T)) -> T where FLOATS => math::split_whole;
    /// Gives the mantissa of x, from 0.5 up to 1 and without a sign, and writes its exponent.
    frexp(x: FLOAT_LANES, exponent: out(FLOAT_LANES)) -> FLOAT_LANES => math::split_exponent;
    /// x * exp2(exponent).
    ldexp(x: T, exponent: T) -> T where FLOATS => |c| c.arg(1).apply(Exp2, &[]) * c.arg(0);

    /// e to the power of x.
    exp(x: T) -> T where FLOATS => |c| c.call(Exp);
    /// 2 to the power of x.
    exp2(x: T) -> T where FLOATS => |c| c.call(Exp2);
    /// The natural logarithm.
    log(x: T) -> T where FLOATS => |c| c.call(Log);
    /// The logarithm to base 2.
    log2(x: T) -> T where FLOATS => |c| c.call(Log2);
    /// The logarithm to base 10.
    log10(x: T) -> T where FLOATS => |c| c.call(Log10);
    /// exp2(log2(x) * y), so a negative x gives NaN unless y is the constant 2.
    pow(x: T, y: T) -> T where FLOATS => |c| math::power(c.arg(0), c.arg(1));

    /// The sine of an angle in radians.
    sin(x: T) -> T where FLOATS => |c| c.call(Sin);
    /// The cosine of an angle in radians.
    cos(x: T) -> T where FLOATS => |c| c.call(Cos);
    /// The tangent of an angle in radians.
    tan(x: T) -> T where FLOATS => |c| c.call(Tan);
    /// Writes the sine and the cosine of an angle in radians.
    sincos(x: T, sine: out(T), cosine: out(T)) -> VOID where FLOATS
        => |c| c.write([Sin, Cos].map(|function| c.arg(0).apply(function, &[])));
    /// The angle from -pi/2 to pi/2 whose sine is x.
    asin(x: T) -> T where FLOATS => |c| c.call(Asin);
    /// The angle from 0 to pi whose cosine is x.
    acos(x: T) -> T where FLOATS => |c| c.call(Acos);
    /// The angle from -pi/2 to pi/2 whose tangent is x.
    atan(x: T) -> T where FLOATS => |c| c.call(Atan);
    /// The angle from -pi to pi at which the point (x, y) lies.
    atan2(y: T, x: T) -> T where FLOATS => |c| c.call(Atan2);
    /// The hyperbolic sine.
    sinh(x: T) -> T where FLOATS => |c| c.call(Sinh);
    /// The hyperbolic cosine.
    cosh(x: T) -> T where FLOATS => |c| c.call(Cosh);
    /// The hyperbolic tangent.
    tanh(x: T) -> T where FLOATS => |c| c.call(Tanh);
    /// Turns radians into degrees.
    degrees(x: T) -> T where FLOATS => |c| c.call(DxDegrees);
    /// Turns degrees into radians.
    radians(x: T) -> T where FLOATS => |c| c.call(DxRadians);

    /// a + t * (b - a).
    lerp(a: T, b: T, t: T) -> T where FLOATS => |c| c.call(DxLerp);
    /// 0 where x is below the edge, and otherwise 1.
    step(edge: T, x: T) -> T where FLOATS => |c| c.call(DxStep);
    /// Rises from 0 to 1 along a cubic curve as x goes from low to high.
    smoothstep(low: T, high: T, x: T) -> T where FLOATS => math::smooth_step;

    /// Whether x is not a number.
    isnan(x: T) -> BOOLS where FLOATS => |c| c.call(DxIsnan);
    /// Whether x is an infinity.
    isinf(x: T) -> BOOLS where FLOATS => |c| c.call(DxIsinf);
    /// Whether x is neither an infinity nor a NaN.
    isfinite(x: T) -> BOOLS where FLOATS => |c| math::is_in_class(c, math::FINITE);
    /// Whether x is finite, and neither zero nor subnormal.
    isnormal(x: T) -> BOOLS where FLOATS => |c| math::is_in_class(c, math::NORMAL);

    /// Whether every component is other than zero.
    all(x: T) -> BOOL => |c| c.call(DxAll);
    /// Whether some component is other than zero.
    any(x: T) -> BOOL => |c| c.call(DxAny);
    /// Logical and, component by component, with both sides evaluated.
    and(a: BOOLS, b: BOOLS) -> BOOLS => |c| c.arg(0) & c.arg(1);
    /// Logical or, component by component, with both sides evaluated.
    or(a: BOOLS, b: BOOLS) -> BOOLS => |c| c.arg(0) | c.arg(1);
    /// Chooses component by component, with both sides evaluated.
    select(condition: BOOLS, if_true: T, if_false: T) -> T => math::select;
    /// Chooses between two samplers.
    select(condition: BOOL, if_true: SAMPLER, if_false: SAMPLER) -> SAMPLER => math::select;
    /// Chooses between two comparison samplers.
    select(condition: BOOL, if_true: COMPARISON_SAMPLER, if_false: COMPARISON_SAMPLER) -> COMPARISON_SAMPLER
        => math::select;

    /// The sum of the products of two vectors' components.
    dot(a: V, b: V) -> S where NUMBERS => |c| geometry::dot(c, c.arg(0), c.arg(1));
    /// The vector at right angles to two others, as long as the area that they span.
    cross(a: V3, b: V3) -> V3 where FLOATS => |c| c.call(DxCross);
    /// The length of a vector.
    length(x: V) -> S where FLOATS => |c| geometry::length(c.arg(0));
    /// length(a - b).
    distance(a: V, b: V) -> S where FLOATS => |c| geometry::length(c.arg(0) - c.arg(1));
    /// The vector of length 1 with the same direction.
    normalize(x: V) -> V where FLOATS => geometry::normalize;
    /// The direction of a ray after it bounces off a surface with this unit normal.
    reflect(incident: V, normal: V) -> V where FLOATS => geometry::reflect;
    /// The direction of a ray after it enters a surface, or zero if it is all reflected.
    refract(incident: V, normal: V, ratio: S) -> V where FLOATS => geometry::refract;
    /// The normal if the surface faces against the incident ray, and otherwise its opposite.
    faceforward(normal: V, incident: V, surface: V) -> V where FLOATS => geometry::face_forward;
    /// Blinn's lighting factors: 1, the diffuse one, the specular one, and 1.
    lit(n_dot_l: S, n_dot_h: S, shininess: S) -> V4 where FLOATS => geometry::lighting;
    /// The vector (1, a.y * b.y, a.z, b.w), for attenuation by distance.
    dst(a: V4, b: V4) -> V4 where NUMBERS => geometry::distance_vector;

    /// The product of linear algebra, with a vector as a row on the left and as a column on the right.
    mul(a: S, b: S) -> S where NUMBERS => geometry::scale;
    /// Scales a vector.
    mul(a: S, b: V) -> V where NUMBERS => geometry::scale;
    /// Scales a matrix.
    mul(a: S, b: NXM) -> NXM where NUMBERS => geometry::scale;
    /// Scales a vector.
    mul(a: V, b: S) -> V where NUMBERS => geometry::scale;
    /// The dot product.
    mul(a: V, b: V) -> S where NUMBERS => |c| geometry::dot(c, c.arg(0), c.arg(1));
    /// A row times a matrix.
    mul(a: V, b: NXM) -> VM where NUMBERS => geometry::matrix_product;
    /// Scales a matrix.
    mul(a: NXM, b: S) -> NXM where NUMBERS => geometry::scale;
    /// A matrix times a column.
    mul(a: NXM, b: VM) -> V where NUMBERS => geometry::matrix_product;
    /// The product of two matrices.
    mul(a: NXM, b: MXK) -> NXK where NUMBERS => geometry::matrix_product;
    /// The matrix with its rows as columns.
    transpose(x: NXM) -> MXN => geometry::transpose;
    /// The determinant of a square matrix.
    determinant(x: NXN) -> S where FLOATS => geometry::determinant;
}
