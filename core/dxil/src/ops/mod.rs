//! DXIL's operations: calls of `dx.op.<class>.<overload>` whose first argument is a constant opcode.

/// Turns the rows of the table into the enum and the data behind it.
macro_rules! dxil_ops {
    ($(
        #[doc = $description:literal]
        $opcode:literal $name:ident = $class:ident($($param:ident: $ty:ident),*) -> $result:ident,
            $overloads:literal, $effect:ident, $minor:literal, $stages:expr;
    )*) => {
        /// A DXIL operation.
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        #[expect(non_camel_case_types, reason = "these are the names in DXIL's specification")]
        pub enum DxilOp {
            $(#[doc = $description] $name,)*
        }

        impl DxilOp {
            /// Every operation, in the order of the opcodes.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn from_opcode(opcode: u32) -> Option<Self> {
                match opcode {
                    $($opcode => Some(Self::$name),)*
                    _ => None,
                }
            }

            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $(stringify!($name) => Some(Self::$name),)*
                    _ => None,
                }
            }
        }

        pub(super) static ROWS: &[OpInfo] = &[$(OpInfo {
            opcode: $opcode,
            words: concat!(stringify!($name), " ", stringify!($class) $(, " ", stringify!($param))*),
            params: &[$(OpType::$ty),*],
            result: OpType::$result,
            overloads: Overloads::from_letters($overloads),
            effect: Effect::$effect,
            min_minor: $minor,
            stages: $stages,
        }),*];

        /// Apart from the rows, so that a program which shows no help does not carry them.
        pub(super) static DESCRIPTIONS: &[&str] = &[$($description),*];
    };
}

pub mod derived;
mod signature;
mod stages;
mod table;
pub mod types;

use std::fmt;

use dixel_ir::{InstId, Module};

pub use signature::{OpType, Overload, Overloads};
pub use table::DxilOp;

use crate::Stage;

/// What a call does beyond giving its result, which decides its attributes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// `readnone`
    Pure,
    /// `readonly`
    Reads,
    /// No attribute: it may write, or depend on other lanes.
    Writes,
    /// `noduplicate`
    NoDuplicate,
    /// `noreturn`
    NoReturn,
}

struct OpInfo {
    opcode: u16,
    /// The name, the class and the arguments' names, with spaces between them.
    words: &'static str,
    params: &'static [OpType],
    result: OpType,
    overloads: Overloads,
    effect: Effect,
    min_minor: u8,
    stages: u16,
}

impl DxilOp {
    fn info(self) -> &'static OpInfo {
        &table::ROWS[self as usize]
    }

    fn words(self) -> impl Iterator<Item = &'static str> {
        self.info().words.split_ascii_whitespace()
    }

    /// The operation that an instruction is a call of.
    pub fn called_by(module: &Module, inst: InstId) -> Option<Self> {
        module.callee(inst).filter(|&callee| module.name(callee).starts_with("dx.op."))?;
        Self::from_opcode(module.as_u32(module.operand(inst, 0))?)
    }

    pub fn opcode(self) -> u32 {
        self.info().opcode.into()
    }

    /// The name in DXIL's specification, such as `FAbs`.
    pub fn name(self) -> &'static str {
        self.words().next().unwrap_or_default()
    }

    /// The middle of the function's name, which operations of one signature share: the `unary` of `dx.op.unary.f32`.
    pub fn class(self) -> &'static str {
        self.words().nth(1).unwrap_or_default()
    }

    /// One sentence on what the operation does.
    pub fn description(self) -> &'static str {
        table::DESCRIPTIONS[self as usize].trim_ascii_start()
    }

    /// The types of the arguments that follow the opcode.
    pub fn param_types(self) -> &'static [OpType] {
        self.info().params
    }

    /// The names of the arguments that follow the opcode.
    pub fn param_names(self) -> impl Iterator<Item = &'static str> {
        self.words().skip(2)
    }

    pub fn result_type(self) -> OpType {
        self.info().result
    }

    pub fn overloads(self) -> Overloads {
        self.info().overloads
    }

    pub fn effect(self) -> Effect {
        self.info().effect
    }

    /// Whether the overload is a struct of the shader's own, which is passed by pointer.
    pub fn takes_struct(self) -> bool {
        self.overloads().contains(Overload::Struct)
    }

    /// Whether the result depends on differences between the lanes of a quad.
    pub fn takes_derivatives(self) -> bool {
        use DxilOp::*;
        matches!(self, DerivCoarseX | DerivCoarseY | DerivFineX | DerivFineY | CalculateLOD)
            || matches!(self, Sample | SampleBias | SampleCmp | SampleCmpBias)
            || matches!(self, WriteSamplerFeedback | WriteSamplerFeedbackBias)
    }

    /// Whether the operation is one on a wave or a quad.
    pub fn is_wave_operation(self) -> bool {
        let words = self.info().words;
        words.starts_with("Wave") || words.starts_with("Quad")
    }

    /// Whether a call depends on which other threads make it at the same time.
    pub fn is_convergent(self) -> bool {
        self.takes_derivatives()
            || self.is_wave_operation()
            || self.effect() == Effect::NoDuplicate
            || matches!(self, Self::SetMeshOutputCounts | Self::DispatchMesh)
    }

    /// The parameters that are texel offsets from -8 to 7, which before shader model 6.7 must be constants.
    pub fn fixed_offsets(self) -> std::ops::Range<usize> {
        use DxilOp::*;
        match self {
            TextureLoad => 5..8,
            Sample | SampleBias | SampleLevel | SampleGrad => 6..9,
            SampleCmp | SampleCmpLevelZero | SampleCmpLevel | SampleCmpGrad | SampleCmpBias => 6..9,
            _ => 0..0,
        }
    }

    /// Whether the operation takes a comparison sampler.
    pub fn compares(self) -> bool {
        self.info().words.starts_with("SampleCmp") || self == Self::TextureGatherCmp
    }

    /// The N of the first DXIL version 1.N, and so shader model 6.N, that has the operation.
    pub fn min_minor_version(self) -> u32 {
        self.info().min_minor.into()
    }

    /// Bit N stands for the stage numbered N.
    pub fn stage_mask(self) -> u16 {
        self.info().stages
    }

    pub fn is_allowed_in(self, stage: Stage) -> bool {
        self.info().stages >> stage.number() & 1 == 1
    }
}

impl fmt::Debug for DxilOp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn opcodes_run_without_a_gap_but_for_the_reserved_ones() {
        let opcodes: Vec<u32> = DxilOp::ALL.iter().map(|op| op.opcode()).collect();
        assert_eq!(opcodes, (0..226).chain(238..258).collect::<Vec<_>>());
        assert!(DxilOp::ALL.iter().all(|&op| DxilOp::from_opcode(op.opcode()) == Some(op)));
        assert_eq!(DxilOp::from_opcode(226), None);
    }

    #[test]
    fn a_row_reads_back() {
        let op = DxilOp::RawBufferLoad;
        assert_eq!((op.opcode(), op.name(), op.class()), (139, "RawBufferLoad", "rawBufferLoad"));
        assert_eq!(op.param_names().collect::<Vec<_>>(), ["srv", "index", "elementOffset", "mask", "alignment"]);
        assert_eq!(op.overloads().iter().map(Overload::name).collect::<Vec<_>>().join(" "), "f16 f32 f64 i16 i32 i64");
        assert_eq!((op.result_type(), op.effect(), op.min_minor_version()), (OpType::ResRet, Effect::Reads, 2));
        assert!(op.description().starts_with("Reads"));
        assert!(DxilOp::Discard.is_allowed_in(Stage::Pixel) && !DxilOp::Discard.is_allowed_in(Stage::Compute));
    }

    #[test]
    fn operations_that_share_a_function_share_its_signature() {
        for (a, b) in DxilOp::ALL.iter().flat_map(|a| DxilOp::ALL.iter().map(move |b| (a, b))) {
            if a.class() == b.class() && a.overloads().is_empty() == b.overloads().is_empty() {
                assert_eq!((a.param_types(), a.result_type()), (b.param_types(), b.result_type()), "{a:?} {b:?}");
            }
        }
    }
}
