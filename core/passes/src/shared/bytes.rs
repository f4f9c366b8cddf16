//! How `dxil-legalize` does `i8` arithmetic in a wider type, which `dixel-legalize-types` asks before it leaves any.

use dixel_ir::{BinOp, CastOp, Flags, InstId, Module, Op, TypeId};

/// What stands above the low eight bits of a wide value.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Upper {
    Sign,
    Zeros,
    Anything,
}

/// The upper bits that an operation on bytes needs in its operands and leaves in its result, if its operands have
/// `given` ones. `None` if it has no wide form.
pub(crate) fn upper_bits(module: &Module, inst: InstId, given: Upper) -> Option<Upper> {
    use BinOp::*;
    let (flags, gives_byte) = (module[inst].flags, module[inst].ty == TypeId::I8);
    Some(match module[inst].op {
        Op::Binary(SDiv | SRem | AShr) | Op::Cast(CastOp::SExt | CastOp::SiToFp | CastOp::FpToSi) => Upper::Sign,
        Op::Binary(UDiv | URem | LShr) | Op::Cast(CastOp::FpToUi) => Upper::Zeros,
        Op::Binary(And | Or | Xor) | Op::Select => given,
        Op::Binary(_) if given == Upper::Sign && flags.contains(Flags::NSW) => given,
        Op::Binary(_) if given == Upper::Zeros && flags.contains(Flags::NUW) => given,
        Op::Cast(CastOp::Trunc) if gives_byte && flags.contains(Flags::NSW) => Upper::Sign,
        Op::Cast(CastOp::Trunc) if gives_byte && flags.contains(Flags::NUW) => Upper::Zeros,
        Op::Binary(_) | Op::Cast(CastOp::Trunc) => Upper::Anything,
        // Extending the sign keeps the unsigned order too.
        Op::ICmp(predicate) if predicate.is_signed() || given == Upper::Sign => Upper::Sign,
        Op::Cast(CastOp::ZExt | CastOp::UiToFp)
            if !gives_byte && given == Upper::Sign && flags.contains(Flags::NNEG) =>
        {
            Upper::Sign
        }
        Op::ICmp(_) | Op::Cast(CastOp::ZExt | CastOp::UiToFp) => Upper::Zeros,
        _ => return None,
    })
}
