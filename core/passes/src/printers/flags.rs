//! The text of `print-dx-shader-flags`.

use dixel_dxil::ShaderInfo;
use dixel_dxil::flags::FlagInfo;
use dixel_ir::Module;

pub(super) fn listing(module: &Module, info: &ShaderInfo) -> String {
    let combined = info.flags.combined;
    let line = |flag: &FlagInfo| format!(";       {}\n", flag.description);
    let mut text = format!("; Combined Shader Flags for Module\n; Shader Flags Value: {:#010x}\n;\n", combined.bits());
    if !combined.is_empty() {
        text += "; Note: shader requires additional functionality:\n";
        text.extend(combined.features().described().map(line));
        text += "; Note: extra DXIL module flags:\n";
        text.extend(combined.described().filter(|flag| flag.feature_bit.is_none()).map(line));
        text += ";\n";
    }
    text += "; Shader Flags for Module Functions\n";
    for function in module.definitions() {
        text += &format!("; Function {} : {:#010x}\n;\n", module.name(function), info.flags.of(function).bits());
    }
    text
}
