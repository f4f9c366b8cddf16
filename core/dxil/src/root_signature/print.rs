//! The text of `print<dxil-root-signature>`.

use std::fmt;

use dixel_ir::Module;

use super::serialize::HEADER_SIZE;
use super::{ParameterKind, RootSignature, RootSignatures, VERSION_1_0};

impl RootSignatures {
    pub fn print(&self, module: &Module) -> String {
        let print = |function| Some(format!("Definition for '{}':\n{}", module.name(function), self.of(function)?));
        std::iter::once("Root Signature Definitions\n".to_owned()).chain(module.functions().filter_map(print)).collect()
    }
}

impl fmt::Display for RootSignature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Flags: {:#08x}\nVersion: {}", self.flags, self.version)?;
        writeln!(f, "RootParametersOffset: {HEADER_SIZE}\nNumParameters: {}", self.parameters.len())?;
        let has_flags = self.version > VERSION_1_0;
        for parameter in &self.parameters {
            writeln!(
                f,
                "- Parameter Type: {}\n  Shader Visibility: {}",
                parameter.kind.number(),
                parameter.visibility
            )?;
            match parameter.kind {
                ParameterKind::Constants { register, space, count } => {
                    writeln!(
                        f,
                        "  Register Space: {space}\n  Shader Register: {register}\n  Num 32 Bit Values: {count}"
                    )?;
                }
                ParameterKind::Descriptor { register, space, flags, .. } => {
                    writeln!(f, "  Register Space: {space}\n  Shader Register: {register}")?;
                    if has_flags {
                        writeln!(f, "  Flags: {flags}")?;
                    }
                }
                ParameterKind::Table(ref ranges) => {
                    writeln!(f, "  NumRanges: {}", ranges.len())?;
                    for range in ranges {
                        writeln!(f, "  - Range Type: {}\n    Register Space: {}", range.class.number(), range.space)?;
                        writeln!(
                            f,
                            "    Base Shader Register: {}\n    Num Descriptors: {}",
                            range.register, range.count
                        )?;
                        writeln!(f, "    Offset In Descriptors From Table Start: {}", range.offset)?;
                        if has_flags {
                            writeln!(f, "    Flags: {}", range.flags)?;
                        }
                    }
                }
            }
        }
        writeln!(f, "NumStaticSamplers: {}\nStaticSamplersOffset: {}", self.samplers.len(), self.samplers_offset())
    }
}
