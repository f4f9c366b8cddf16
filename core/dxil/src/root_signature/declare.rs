//! Writes a root signature into `!dx.rootsignatures`.

use dixel_ir::{FuncId, MdId, Module, Span, TypeId};

use super::{Parameter, ParameterKind, Place, RootSignature, StaticSampler, VERSION_1_2, names};

impl RootSignature {
    /// Makes this the root signature of `function`. `span_of` says where each element was written.
    pub fn declare(&self, module: &mut Module, function: FuncId, span_of: &dyn Fn(Place) -> Span) {
        let mut writer = Writer { module, span_of };
        let mut elements = vec![writer.element(Place::Flags, "RootFlags", &[self.flags], &[])];
        elements
            .extend(self.parameters.iter().enumerate().map(|(index, parameter)| writer.parameter(index, parameter)));
        let has_flags = self.version >= VERSION_1_2;
        elements.extend(self.samplers.iter().enumerate().map(|(index, one)| writer.sampler(index, one, has_flags)));
        if self.always_places_samplers && self.samplers.is_empty() {
            elements.push(writer.element(Place::Version, super::PLACE_SAMPLERS, &[], &[]));
        }
        let fields =
            [module.metadata.value(function.into()), module.metadata.tuple(&elements), module.md_i32(self.version)];
        let definition = module.metadata.tuple(&fields);
        module.metadata.spans[definition] = span_of(Place::Version);
        module.named_metadata_mut("dx.rootsignatures").push(definition);
    }
}

struct Writer<'a> {
    module: &'a mut Module,
    span_of: &'a dyn Fn(Place) -> Span,
}

impl Writer<'_> {
    fn element(&mut self, place: Place, name: &str, words: &[u32], rest: &[MdId]) -> MdId {
        let mut fields = vec![self.module.metadata.string(name)];
        fields.extend(words.iter().map(|&word| self.module.md_i32(word)).chain(rest.iter().copied()));
        let node = self.module.metadata.tuple(&fields);
        self.module.metadata.spans[node] = (self.span_of)(place);
        node
    }

    fn parameter(&mut self, index: usize, &Parameter { visibility, ref kind }: &Parameter) -> MdId {
        let place = Place::Parameter(index);
        match *kind {
            ParameterKind::Constants { register, space, count } => {
                self.element(place, "RootConstants", &[visibility, register, space, count], &[])
            }
            ParameterKind::Descriptor { class, register, space, flags } => {
                let name = format!("Root{}", names::descriptor_type(class));
                self.element(place, &name, &[visibility, register, space, flags], &[])
            }
            ParameterKind::Table(ref ranges) => {
                let nodes = ranges.iter().enumerate().map(|(position, range)| {
                    let words = [range.count, range.register, range.space, range.offset, range.flags];
                    self.element(Place::Range(index, position), names::descriptor_type(range.class), &words, &[])
                });
                let nodes: Vec<MdId> = nodes.collect();
                self.element(place, "DescriptorTable", &[visibility], &nodes)
            }
        }
    }

    fn sampler(&mut self, index: usize, sampler: &StaticSampler, has_flags: bool) -> MdId {
        const FLOATS: [usize; 3] = [4, 8, 9];
        let words = sampler.words().into_iter().chain(has_flags.then_some(sampler.flags));
        let fields = words.enumerate().map(|(position, word)| {
            let ty = if FLOATS.contains(&position) { TypeId::FLOAT } else { TypeId::I32 };
            let value = self.module.const_bits(ty, word.into());
            self.module.metadata.value(value)
        });
        let fields: Vec<MdId> = fields.collect();
        self.element(Place::Sampler(index), "StaticSampler", &[], &fields)
    }
}
