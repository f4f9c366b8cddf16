//! Passes that print an analysis to the context and change nothing.

mod bindings;
mod flags;
mod resources;

use dixel_dxil::ShaderInfo;
use dixel_ir::{Diagnostic, Module};

use crate::{Context, declare_pass};

declare_pass! {
    /// Prints the table of resource bindings that stands as a comment above DXIL in text form.
    pub static PRETTY_PRINTER = ("dxil-pretty-printer", "DXIL Metadata Pretty Printer", |module, context| {
        print(module, context, |_, info| bindings::table(&info.resources))
    });
}
declare_pass! {
    /// Prints the shader model, the DXIL and validator versions, and each entry point's stage and thread counts.
    pub static METADATA = ("print<dxil-metadata>", "Print Module Metadata", |module, context| {
        print(module, context, metadata)
    });
}
declare_pass! {
    /// Prints each bound resource with its registers and its type, and the calls that make handles to it.
    pub static RESOURCES = ("print<dxil-resources>", "Print Resources", |module, context| {
        print(module, context, resources::listing)
    });
}
declare_pass! {
    /// Prints the shader flags of the module, with their meanings, and those of each function.
    pub static SHADER_FLAGS = ("print-dx-shader-flags", "Print Shader Flags", |module, context| {
        print(module, context, flags::listing)
    });
}
declare_pass! {
    /// Prints each function's root signature, parameter by parameter.
    pub static ROOT_SIGNATURE = ("print<dxil-root-signature>", "Print Root Signatures", |module, context| {
        print(module, context, |module, info| info.root_signatures.print(module))
    });
}

/// An analysis that found errors is incomplete, and is not printed.
fn print(module: &Module, context: &mut Context, text: fn(&Module, &ShaderInfo) -> String) -> Result<(), Diagnostic> {
    let info = context.shader_info(module);
    if !context.diagnostics.iter().any(Diagnostic::is_error) {
        context.output += &text(module, &info);
    }
    Ok(())
}

fn metadata(_: &Module, info: &ShaderInfo) -> String {
    let target = info.target;
    let validator = info.validator.map_or("0".to_owned(), |version| version.to_string());
    let mut text = format!("Shader Model Version : {}\nDXIL Version : {}\n", target.shader_model, target.dxil);
    text += &format!("Target Shader Stage : {}\nValidator Version : {validator}\n", target.stage.name());
    for entry in &info.entries {
        let [x, y, z] = entry.num_threads;
        text +=
            &format!(" {}\n  Function Shader Stage : {}\n  NumThreads: {x},{y},{z}\n", entry.name, entry.stage.name());
    }
    text
}
