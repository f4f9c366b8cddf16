//! The `strip-debug` pass.

use dixel_ir::{Diagnostic, InstId, MdKind, Module, Op};

use crate::{Context, declare_pass};

declare_pass! {
    /// Removes debug records, `!dbg` attachments and the lists of compile units, as `opt -strip-debug` does.
    /// DXIL does not need it; it makes IR easier to read.
    ///
    /// Before:
    /// ```llvm
    /// define i32 @twice(i32 %x) !dbg !2 {
    ///   %sum = add i32 %x, %x, !dbg !3
    ///   ret i32 %sum
    /// }
    /// !llvm.dbg.cu = !{!0}
    /// !llvm.module.flags = !{!4}
    /// !0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1)
    /// !1 = !DIFile(filename: "twice.hlsl", directory: "")
    /// !2 = distinct !DISubprogram(name: "twice", unit: !0)
    /// !3 = !DILocation(line: 2, scope: !2)
    /// !4 = !{i32 2, !"Debug Info Version", i32 3}
    /// ```
    /// After:
    /// ```llvm
    /// define i32 @twice(i32 %x) {
    ///   %sum = add i32 %x, %x
    /// ```
    pub static PASS = ("strip-debug", "Strip Debug Info", run);
}

fn run(module: &mut Module, _: &mut Context) -> Result<(), Diagnostic> {
    let keep = |kind| kind != MdKind::DBG;
    for inst in module.all_insts().collect::<Vec<InstId>>() {
        if matches!(module[inst].op, Op::DebugRecord(_)) {
            module.erase(inst);
        } else {
            let attachments = module[inst].attachments;
            let kept = module.metadata.retain(attachments, keep);
            module.set_attachments(inst, kept);
        }
    }
    for function in module.functions().collect::<Vec<_>>() {
        let attachments = module[function].symbol.attachments;
        module[function].symbol.attachments = module.metadata.retain(attachments, keep);
    }
    for global in module.globals().collect::<Vec<_>>() {
        let attachments = module[global].symbol.attachments;
        module[global].symbol.attachments = module.metadata.retain(attachments, keep);
    }
    module.remove_named_metadata("llvm.dbg.cu");
    Ok(())
}
