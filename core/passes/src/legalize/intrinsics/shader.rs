//! DirectX's own intrinsics, at types or in shader models where their DXIL operation does not exist.

use dixel_dxil::Version;
use dixel_ir::Intrinsic::*;
use dixel_ir::{Align, Atomic, AtomicOrdering, FuncId, Module, Op, RmwOp, SyncScope, Type, TypeId};
use smallvec::SmallVec;

use super::Overload;
use super::floats::convert;
use crate::shared::emit::{Fields, Rule, Site, Val};

/// The components in a whole signature: 32 rows of 4.
const SIGNATURE_COMPONENTS: u64 = 128;
/// Which arguments of `load.input` and `store.output` are the row and the column.
const ROW: usize = 2;
const COLUMN: usize = 3;

pub fn rule(module: &Module, function: FuncId, overload: Overload) -> Option<Rule> {
    let lacks_packed_dots = overload.target.dxil < Version::new(1, 4);
    let is_narrow = overload.has_odd_width() && overload.width < 64;
    Some(Rule::Value(match overload.intrinsic {
        DxLoadInput => {
            let ty = module.result_type(function);
            let whole = Rule::Value(|site| load_input(site, site.result_type(), 0));
            let rule = if module.types.is_aggregate(ty) { Rule::Fields(load_input_rows) } else { whole };
            return needs_splitting(module, ty).then_some(rule);
        }
        DxStoreOutput => {
            let ty = module.type_of(module.args(function).next_back()?);
            return needs_splitting(module, ty).then_some(Rule::Effect(|site| store_output(site, site.arg(5), 0)));
        }
        DxInterlockedAdd => |site| interlocked(site, RmwOp::Add),
        DxInterlockedAnd => |site| interlocked(site, RmwOp::And),
        DxInterlockedOr => |site| interlocked(site, RmwOp::Or),
        DxInterlockedXor => |site| interlocked(site, RmwOp::Xor),
        DxDot2add if lacks_packed_dots => half_dot_add,
        DxDot4addI8packed | DxDot4addU8packed if lacks_packed_dots => byte_dot_add,
        DxLegacyf16tof32 if overload.width != 32 => {
            |site| site.intrinsic(site.called, site.result_type(), &[site.arg(0).unsigned(32)])
        }
        DxLegacyf32tof16 if overload.width != 32 => {
            |site| site.intrinsic(site.called, site.result_type(), &[convert(site.arg(0), TypeId::FLOAT)])
        }
        DxWaveReadlane | DxWaveAllEqual if overload.width == 1 => return None,
        wave if wave.is_convergent() && wave.is_elementwise() && is_narrow => widened_wave_operation,
        _ => return None,
    }))
}

fn interlocked<'m>(site: &'m Site<'m>, op: RmwOp) -> Val<'m> {
    let [pointer, value] = site.args();
    let atomic = Atomic { ordering: AtomicOrdering::SeqCst, scope: SyncScope::SYSTEM };
    let (op, ty) = (Op::AtomicRmw { op, align: Align::of(value.width().div_ceil(8).into()), atomic }, value.ty());
    site.val(site.builder().insert(op, ty, &[pointer.value, value.value]))
}

fn half_dot_add<'m>(site: &'m Site<'m>) -> Val<'m> {
    let [sum, ax, ay, bx, by] = site.args().map(|x| convert(x, TypeId::FLOAT));
    sum + (ax * bx + ay * by)
}

fn byte_dot_add<'m>(site: &'m Site<'m>) -> Val<'m> {
    let [sum, a, b] = site.args();
    let byte = |word: Val<'m>, shift: u32| match site.called {
        DxDot4addI8packed => (word << shift).ashr(24),
        _ => word << shift >> 24,
    };
    [0, 8, 16, 24].into_iter().fold(sum, |sum, shift| sum + byte(a, shift) * byte(b, shift))
}

fn widened_wave_operation<'m>(site: &'m Site<'m>) -> Val<'m> {
    let x = site.arg(0);
    let wide = x.resize(x.width().next_multiple_of(32), site.is_call_of(&[DxWaveReduceMax, DxWaveReduceMin]));
    match site.called {
        DxWaveAllEqual => site.intrinsic(DxWaveAllEqual, site.result_type(), &[wide]),
        DxWaveReadlane => wide.apply(DxWaveReadlane, &[site.arg(1)]).unsigned(x.width()),
        called => wide.apply(called, &[]).unsigned(x.width()),
    }
}

/// Whether a signature element is a vector, an array or a `bool`, and small enough to exist.
fn needs_splitting(module: &Module, ty: TypeId) -> bool {
    let (mut inner, mut components) = (ty, 1u64);
    while let Type::Array { element, len } = module.types[inner] {
        (inner, components) = (element, components.saturating_mul(len.max(1)));
    }
    let components = components.saturating_mul(module.types.lanes(inner).unwrap_or(1).into());
    let scalar = module.types.scalar(inner);
    let is_of_numbers = module.types.scalar_bits(scalar).is_some();
    is_of_numbers && components <= SIGNATURE_COMPONENTS && (scalar != ty || ty == TypeId::I1)
}

/// For an array: its element type, its length, and the rows that each element takes.
fn array_shape(site: &Site, ty: TypeId) -> Option<(TypeId, u32, u32)> {
    let Type::Array { element, len } = site.builder().types[ty] else { return None };
    Some((element, len as u32, array_shape(site, element).map_or(1, |(_, len, rows)| len * rows)))
}

/// The site's arguments up to the vertex, moved to another component.
fn component_address<'m>(site: &'m Site<'m>, row: u32, column: u32) -> SmallVec<[Val<'m>; 6]> {
    let mut args = SmallVec::from_slice(&site.args::<5>());
    if row != 0 {
        args[ROW] = args[ROW] + row;
    }
    args[COLUMN] = args[COLUMN] + column;
    args
}

fn load_input_rows<'m>(site: &'m Site<'m>) -> Fields<'m> {
    let Some((element, len, rows)) = array_shape(site, site.result_type()) else { return Fields::new() };
    (0..len).map(|index| load_input(site, element, index * rows)).collect()
}

fn load_input<'m>(site: &'m Site<'m>, ty: TypeId, row: u32) -> Val<'m> {
    let shape = site.poison(ty);
    if let Some((element, len, rows)) = array_shape(site, ty) {
        return (0..len).fold(shape, |array, at| array.with_field(at, load_input(site, element, row + at * rows)));
    }
    let component = |column| {
        let address = component_address(site, row, column);
        match shape.scalar_type() {
            TypeId::I1 => site.intrinsic(DxLoadInput, TypeId::I32, &address).differs(0),
            scalar => site.intrinsic(DxLoadInput, scalar, &address),
        }
    };
    shape.lane_count().map_or_else(|| component(0), |lanes| site.vector(ty, (0..lanes).map(component)))
}

fn store_output<'m>(site: &'m Site<'m>, value: Val<'m>, row: u32) {
    if let Some((_, len, rows)) = array_shape(site, value.ty()) {
        return (0..len).for_each(|index| store_output(site, value.field(index), row + index * rows));
    }
    for (column, component) in (0..).zip(value.lanes()) {
        let mut args = component_address(site, row, column);
        args.push(if component.ty() == TypeId::I1 { component.unsigned(32) } else { component });
        site.intrinsic(DxStoreOutput, TypeId::VOID, &args);
    }
}
