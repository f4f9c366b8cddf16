//! `bindgen INPUT.wasm OUT_DIR NAME` writes an ES module, its types and the processed WebAssembly.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [input, out_dir, name] = arguments.as_slice() else {
        return Err("usage: bindgen INPUT.wasm OUT_DIR NAME".into());
    };
    let mut output = Bindgen::new()
        .input_path(input)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .generate_output()?;
    // The relocations are for `cut`, and do not fit the processed module.
    for section in ["linking", "reloc.CODE", "reloc.DATA"] {
        output.wasm_mut().customs.remove_raw(section);
    }
    output.emit(out_dir)?;
    Ok(())
}
