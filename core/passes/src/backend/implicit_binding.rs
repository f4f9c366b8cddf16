//! Gives registers to the resources that were declared without any.

use std::collections::BTreeMap;

use dixel_dxil::resource::binding_of;
use dixel_dxil::{Binding, RangeSize, ResourceClass, ResourceType};
use dixel_ir::{Builder, CallInfo, Diagnostic, InstId, Intrinsic, Module, Op};

use crate::{Context, declare_pass};

declare_pass! {
    /// Chooses a register for each resource that has no `register(...)` in the source.
    ///
    /// DXIL names every resource by its register. Resources are taken in the order of their declarations, and each
    /// gets the first free range in its space that is large enough. Only now is it known which resources are used,
    /// so one that the optimizer removed takes no register.
    ///
    /// Before:
    /// ```llvm
    /// define void @main() {
    ///   %bound = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(
    ///       i32 0, i32 0, i32 2, i32 0, i1 false, ptr null)
    ///   %unbound = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromimplicitbinding(
    ///       i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
    ///   ret void
    /// }
    /// ```
    ///
    /// After:
    /// ```llvm
    /// @llvm.dx.resource.handlefrombinding...(i32 0, i32 0, i32 2, i32 0, i1 false, ptr null)
    /// @llvm.dx.resource.handlefrombinding...(i32 0, i32 2, i32 1, i32 0, i1 false, ptr null)
    /// ```
    pub static PASS = ("dxil-resource-implicit-binding", "DXIL Resource Implicit Binding", run);
}

/// One past the last register of a space.
const END: u64 = 1 << 32;

fn is_implicit(intrinsic: Intrinsic) -> bool {
    intrinsic == Intrinsic::DxResourceHandleFromImplicitBinding
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let mut calls = module.intrinsic_calls(is_implicit);
    if !calls.is_empty() {
        let order = |module: &Module, call| module.as_i64(module.operand(call, 0));
        calls.sort_by_key(|&call| order(module, call));
        let resources: Vec<&[InstId]> = calls.chunk_by(|&a, &b| order(module, a) == order(module, b)).collect();
        let mut spaces = Spaces::around_explicit_bindings(module);
        for calls in resources {
            match spaces.allocate(module, calls[0]) {
                Ok(register) => calls.iter().for_each(|&call| bind(module, call, register)),
                Err(error) => context.report(error),
            }
        }
    }
    let is_spent = |&function: &_| module.intrinsic(function).is_some_and(is_implicit) && !module.has_uses(function);
    for declaration in module.functions().filter(is_spent).collect::<Vec<_>>() {
        module.erase_function(declaration);
    }
    Ok(())
}

fn bind(module: &mut Module, call: InstId, register: u32) {
    let (mut args, ty) = (module.call_args(call), module[call].ty);
    (args[0], args[1]) = (args[1], module.const_i32(register));
    let bound = Builder::before(module, call).call_intrinsic(Intrinsic::DxResourceHandleFromBinding, ty, &args);
    if let (Some(&old), Some(&new)) = (module.call_info(call), module.call_info(bound)) {
        // They say whether the resource is coherent, and more. See `creation_attribute`.
        let attributes = module.attributes.retain(old.attributes, &|attribute| attribute.kind().is_none());
        let info = module.intern_call(CallInfo { attributes, ..new });
        module.set_op(bound, Op::Call(info));
    }
    module.replace_inst(call, bound);
}

fn class_of(module: &Module, call: InstId) -> Option<ResourceClass> {
    Some(ResourceType::of(&module.types, module[call].ty)?.class)
}

struct Spaces(BTreeMap<(ResourceClass, u32), FreeRanges>);

impl Spaces {
    fn around_explicit_bindings(module: &Module) -> Self {
        let mut taken: BTreeMap<_, Vec<Binding>> = BTreeMap::new();
        for call in module.intrinsic_calls(|intrinsic| intrinsic == Intrinsic::DxResourceHandleFromBinding) {
            if let Some((class, binding)) = class_of(module, call).zip(binding_of(module, call)) {
                taken.entry((class, binding.space)).or_default().push(binding);
            }
        }
        Self(taken.into_iter().map(|(space, bindings)| (space, FreeRanges::around(bindings))).collect())
    }

    fn allocate(&mut self, module: &Module, call: InstId) -> Result<u32, Diagnostic> {
        let argument = |index| module.as_u32(module.operand(call, index));
        let (Some(_), Some(space), Some(size), Some(class)) =
            (argument(0), argument(1), argument(2), class_of(module, call))
        else {
            return Err(module
                .error_at(call, "an implicit binding needs a resource type, and a constant order, space and size"));
        };
        let free = self.0.entry((class, space)).or_insert_with(|| FreeRanges::around(Vec::new()));
        free.take(RangeSize::decode(size)).ok_or_else(|| {
            let letter = class.register_letter();
            let help = format!("no range of '{letter}' registers in space {space} is large enough; use another space");
            module.error_at(call, "resource cannot be allocated").with_help(help)
        })
    }
}

/// The free registers of one space.
struct FreeRanges {
    /// Starts and ends, in order. The last ends at [`END`], though it may be empty.
    ranges: Vec<(u64, u64)>,
    /// A binary tree over `ranges`, rooted at 1, of the longest range below each node. It makes first fit logarithmic.
    longest: Vec<u64>,
}

impl FreeRanges {
    fn around(mut taken: Vec<Binding>) -> Self {
        taken.sort_unstable();
        let mut ranges = Vec::new();
        let mut start = 0;
        for binding in taken {
            if start < binding.lower_bound.into() {
                ranges.push((start, binding.lower_bound.into()));
            }
            start = start.max(u64::from(binding.upper_bound()) + 1);
        }
        ranges.push((start, END));
        let mut free = Self { longest: vec![0; 2 * ranges.len().next_power_of_two()], ranges };
        (0..free.ranges.len()).for_each(|index| free.update(index));
        free
    }

    fn update(&mut self, index: usize) {
        let mut node = self.longest.len() / 2 + index;
        self.longest[node] = self.ranges[index].1 - self.ranges[index].0;
        while node > 1 {
            node /= 2;
            self.longest[node] = self.longest[2 * node].max(self.longest[2 * node + 1]);
        }
    }

    fn first_fit(&self, size: u64) -> Option<usize> {
        let leaves = self.longest.len() / 2;
        let mut node = 1;
        while node < leaves {
            node = 2 * node + usize::from(self.longest[2 * node] < size);
        }
        (self.longest[node] >= size).then_some(node - leaves)
    }

    fn take(&mut self, size: RangeSize) -> Option<u32> {
        let (index, size) = match size {
            RangeSize::Bounded(size) => (self.first_fit(size.into())?, size.into()),
            RangeSize::Unbounded => (self.ranges.len() - 1, END - self.ranges.last()?.0),
        };
        let register = self.ranges[index].0.try_into().ok()?;
        self.ranges[index].0 += size;
        self.update(index);
        Some(register)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_request_takes_the_first_gap_that_fits() {
        let taken = [(1, 1), (5, 2), (6, 4)].map(|(lower_bound, size)| Binding {
            space: 0,
            lower_bound,
            size: RangeSize::decode(size),
        });
        let mut free = FreeRanges::around(taken.to_vec());
        let registers = [2, 4, 1, u32::MAX, 1, 1, u32::MAX].map(|size| free.take(RangeSize::decode(size)));
        assert_eq!(registers, [Some(2), Some(10), Some(0), Some(14), Some(4), None, None]);
    }
}
