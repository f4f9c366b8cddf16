//! The table of a module's bound resources.

use dixel_ir::intrinsics::Intrinsic;
use dixel_ir::{Diagnostic, FuncId, GlobalId, InstId, Module, Span, TypeId, Value};
use rustc_hash::FxHashMap;

use super::{Binding, ResourceClass, ResourceType, SamplerKind, binding_of, handle_origins};
use crate::ops::{DxilOp, derived};

/// How a shader moves a structured buffer's counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counter {
    Unused,
    Incremented,
    Decremented,
    /// Direct3D forbids this.
    BothWays,
    /// Metadata says that there is a counter, but not how it moves.
    Declared,
}

/// A resource or an array of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resource {
    /// Its number among the resources of its class.
    pub id: u32,
    pub name: String,
    pub ty: ResourceType,
    /// `None` for a resource that was read from metadata.
    pub handle_type: Option<TypeId>,
    /// The global that stands for it, in a resource that was read from metadata.
    pub symbol: Option<GlobalId>,
    pub binding: Binding,
    pub counter: Counter,
    pub has_64_bit_atomics: bool,
    /// Whether some handle's index into it is not a constant.
    pub has_variable_index: bool,
    /// A place where a handle to it is made.
    pub span: Span,
}

impl Resource {
    pub fn new(name: String, ty: ResourceType, binding: Binding) -> Self {
        let (counter, span) = (Counter::Unused, Span::NONE);
        Self {
            id: 0,
            name,
            ty,
            handle_type: None,
            symbol: None,
            binding,
            counter,
            has_64_bit_atomics: false,
            has_variable_index: false,
            span,
        }
    }

    pub fn has_counter(&self) -> bool {
        self.counter != Counter::Unused
    }

    /// The two words that `dx.op.annotateHandle` takes.
    pub fn annotation(&self) -> [u32; 2] {
        self.ty.annotation(self.has_counter())
    }

    fn bound_by(module: &Module, call: InstId) -> Result<Self, Diagnostic> {
        let handle_type = module[call].ty;
        let ty = ResourceType::made_by(module, call)
            .ok_or_else(|| module.error_at(call, "this is not the type of a resource that DXIL has"))?;
        let binding = binding_of(module, call)
            .ok_or_else(|| module.error_at(call, "a resource's space, register and range size must be constants"))?;
        let name = name_at(module, module.operand(call, 5)).unwrap_or_default();
        Ok(Self { handle_type: Some(handle_type), span: module.span_of(call), ..Self::new(name, ty, binding) })
    }
}

fn name_at(module: &Module, pointer: Value) -> Option<String> {
    let bytes = module.as_bytes(module.initializer(pointer.as_global()?)?)?;
    Some(String::from_utf8_lossy(bytes.strip_suffix(&[0]).unwrap_or(&bytes)).into_owned())
}

#[derive(Clone, Default)]
pub struct ResourceTable {
    /// Sorted by class, and within a class by id.
    resources: Vec<Resource>,
    /// The place in `resources` for each call of `handlefrombinding`.
    places: FxHashMap<InstId, usize>,
}

impl ResourceTable {
    /// One record for each distinct binding, type and name that `handlefrombinding` is called with.
    pub fn collect(module: &Module, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let calls = module.intrinsic_calls(|intrinsic| intrinsic == Intrinsic::DxResourceHandleFromBinding);
        let bound = calls.into_iter().map(|call| Ok((Resource::bound_by(module, call)?, call)));
        let mut bound: Vec<_> = bound.filter_map(|found| found.map_err(|error| diagnostics.push(error)).ok()).collect();
        bound.sort_by_key(|(resource, _)| (resource.ty.class, resource.binding, resource.ty));

        let mut table = Self::default();
        let mut known = FxHashMap::default();
        for (resource, call) in &bound {
            let place = *known.entry((resource.binding, resource.handle_type, &resource.name)).or_insert_with(|| {
                let previous = table.resources.last().filter(|previous| previous.ty.class == resource.ty.class);
                table
                    .resources
                    .push(Resource { id: previous.map_or(0, |previous| previous.id + 1), ..resource.clone() });
                table.resources.len() - 1
            });
            table.resources[place].has_variable_index |= module.as_u32(module.operand(*call, 3)).is_none();
            table.places.insert(*call, place);
        }
        table.note_counters(module);
        table.note_atomics(module);
        table.note_comparisons(module);
        table
    }

    /// A table of records that are sorted by class and have their ids.
    pub(crate) fn from_records(resources: Vec<Resource>) -> Self {
        Self { resources, places: FxHashMap::default() }
    }

    fn note_counters(&mut self, module: &Module) {
        let updates = module.intrinsic_calls(|intrinsic| intrinsic == Intrinsic::DxResourceUpdatecounter);
        for (sign, direction) in [(1, Counter::Incremented), (-1, Counter::Decremented)] {
            let moves_this_way = |&call: &InstId| module.as_i64(module.operand(call, 1)).map(i64::signum) == Some(sign);
            self.for_each_used_by(module, updates.iter().copied().filter(moves_this_way).collect(), 0, &|resource| {
                let agrees = resource.counter == Counter::Unused || resource.counter == direction;
                resource.counter = if agrees { direction } else { Counter::BothWays };
            });
        }
    }

    fn note_atomics(&mut self, module: &Module) {
        use Intrinsic::{DxResourceAtomicBinop, DxResourceAtomicCompareExchange};
        let mut atomics = module
            .intrinsic_calls(|intrinsic| matches!(intrinsic, DxResourceAtomicBinop | DxResourceAtomicCompareExchange));
        // One with three coordinates has no intrinsic.
        let is_exchange =
            |&function: &FuncId| derived::operation(module, function) == Some(DxilOp::AtomicCompareExchange);
        atomics.extend(module.functions().filter(is_exchange).flat_map(|function| module.calls_of(function)));
        atomics.retain(|&call| module[call].ty == TypeId::I64);
        self.for_each_used_by(module, atomics, 0, &|resource| resource.has_64_bit_atomics = true);
    }

    /// Clang gives a `SamplerComparisonState` the type of a plain sampler, so only its uses tell them apart.
    fn note_comparisons(&mut self, module: &Module) {
        use Intrinsic::*;
        let comparisons = module.intrinsic_calls(|intrinsic| {
            matches!(
                intrinsic,
                DxResourceSamplecmp | DxResourceSamplecmpClamp | DxResourceSamplecmplevelzero | DxResourceGatherCmp
            )
        });
        self.for_each_used_by(module, comparisons, 1, &|resource| {
            if resource.ty.class == ResourceClass::Sampler {
                resource.ty.sampler = SamplerKind::Comparison;
            }
        });
    }

    /// Visits the resources that this argument of one of `calls` can stand for.
    fn for_each_used_by(
        &mut self,
        module: &Module,
        calls: Vec<InstId>,
        argument: usize,
        visit: &dyn Fn(&mut Resource),
    ) {
        for origin in handle_origins(module, calls.into_iter().map(|call| module.operand(call, argument))) {
            if let Some(&place) = self.places.get(&origin) {
                visit(&mut self.resources[place]);
            }
        }
    }

    /// SRVs, UAVs, constant buffers and then samplers, each in the order of their ids.
    pub fn all(&self) -> &[Resource] {
        &self.resources
    }

    pub fn of_class(&self, class: ResourceClass) -> &[Resource] {
        let start = self.resources.partition_point(|resource| resource.ty.class < class);
        let end = self.resources.partition_point(|resource| resource.ty.class <= class);
        &self.resources[start..end]
    }

    /// Where in [`ResourceTable::all`] the resource of a call of `handlefrombinding` is.
    pub fn place_of(&self, handle: impl Into<Value>) -> Option<usize> {
        self.places.get(&handle.into().as_inst()?).copied()
    }

    /// The resource of a call of `handlefrombinding`, even after the call is erased.
    pub fn find(&self, handle: impl Into<Value>) -> Option<&Resource> {
        self.resources.get(self.place_of(handle)?)
    }
}
