//! Reports the mistakes that show only once it is known which resources a shader uses.

use dixel_dxil::resource::handle_origins;
use dixel_dxil::{Counter, Resource, ShaderInfo};
use dixel_ir::{Diagnostic, Intrinsic, Module};

use crate::{Context, declare_pass};

declare_pass! {
    /// Refuses resources that share a register, a counter that is both incremented and decremented, a wave size that
    /// no device has, and a root signature that has overlapping ranges or leaves a resource unbound.
    ///
    /// The front end cannot report most of these, because they are allowed for resources that the optimizer removes.
    /// The pass changes nothing.
    pub static PASS = ("dxil-post-optimization-validation", "DXIL Post Optimization Validation", run);
}

/// Every pair of resources can overlap, so the reports of them are capped.
const MOST_OVERLAPS: usize = 100;

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let info = context.shader_info(module);
    context.diagnostics.extend(two_way_counter(module, &info));
    // A library's resources may have no registers yet, and metadata need not be sorted.
    let mut resources: Vec<&Resource> =
        info.resources.all().iter().filter(|each| each.binding.lower_bound != u32::MAX).collect();
    resources.sort_by_key(|resource| (resource.ty.class, resource.binding));
    let overlaps = resources.chunk_by(|a, b| a.ty.class == b.ty.class).flat_map(overlaps);
    context.diagnostics.extend(overlaps.take(MOST_OVERLAPS));
    context.diagnostics.extend(info.entries.iter().filter_map(|entry| {
        Some(module.error_at(entry.function, entry.check_wave_size(info.target.shader_model).err()?))
    }));
    context.diagnostics.extend(info.root_signatures.check(&info));
    Ok(())
}

/// An error at each update of a counter that moves both ways.
fn two_way_counter(module: &Module, info: &ShaderInfo) -> Vec<Diagnostic> {
    let moves_both_ways = |resource: &Resource| resource.counter == Counter::BothWays;
    if !info.resources.all().iter().any(moves_both_ways) {
        return Vec::new();
    }
    let mut updates = module.intrinsic_calls(|intrinsic| intrinsic == Intrinsic::DxResourceUpdatecounter);
    updates.sort_unstable();
    let is_at_fault = |&update: &_| {
        let origins = handle_origins(module, [module.operand(update, 0)]);
        origins.into_iter().filter_map(|origin| info.resources.find(origin)).any(moves_both_ways)
    };
    let message = "RWStructuredBuffers may increment or decrement their counters, but not both.";
    updates.retain(is_at_fault);
    // Those that contradict the first are the likelier mistake.
    let first_step = updates.first().map(|&update| module.operand(update, 1));
    updates.sort_by_key(|&update| Some(module.operand(update, 1)) == first_step);
    updates.into_iter().map(|update| module.error_at(update, message)).collect()
}

/// The resources are sorted by space and first register, so those that overlap one come right after it.
fn overlaps(resources: &[&Resource]) -> impl Iterator<Item = Diagnostic> {
    resources.iter().enumerate().flat_map(move |(index, first)| {
        let later = resources[index + 1..].iter().take_while(move |second| first.binding.overlaps(second.binding));
        // LLVM takes one name with two types for one resource. `dixel-check-legality` refuses it.
        later.filter(|second| (first.binding, &first.name) != (second.binding, &second.name)).map(move |second| {
            let message = format!(
                "resource {} at register {} overlaps with resource {} at register {} in space {}",
                first.name, first.binding.lower_bound, second.name, second.binding.lower_bound, second.binding.space
            );
            Diagnostic::error(message).at(second.span)
        })
    })
}
