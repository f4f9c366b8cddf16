//! Joins what the module, PSV0 and the root signature each say of every register, and names what disagrees.

use std::collections::BTreeMap;
use std::ops::Range;

use dixel_container::psv;
use dixel_container::read::{ModuleResource, PlacedRootSignature, Stated};
use dixel_dxil::root_signature::{Coverage, Fault, Miss, Need, Place, Registers, Slot, names};
use dixel_dxil::{ResourceKind, Stage};
use rustc_hash::FxHashSet;

use super::summary::bits_of;
use super::{BindingRow, BindingTable, Container, Link, Linked};

/// The records of the module and of PSV0 that start at one register.
#[derive(Clone, Copy)]
struct Pair<'a> {
    module: Option<&'a Stated<ModuleResource>>,
    psv: Option<&'a Stated<psv::Resource>>,
}

/// The root signature that a shader is held against.
struct Root<'a> {
    placed: &'a PlacedRootSignature,
    is_separate: bool,
    coverage: Coverage,
    /// A library has no one stage, and its local root signatures bind more.
    must_cover: bool,
    used: FxHashSet<Place>,
}

fn in_shader(text: impl Into<String>, bits: &Range<u64>) -> Linked {
    Linked { text: text.into(), link: Some(Link { in_separate: false, bits: bits.clone().into() }) }
}

impl Container {
    /// The table of bindings, with the root signature of `separate` if that is given, and else with its own.
    pub fn bindings(&self, separate: Option<&Self>) -> BindingTable {
        let stage = self.stage().filter(|&stage| stage != Stage::Library);
        let mut root = separate.unwrap_or(self).contents.root_signature.as_ref().map(|placed| Root {
            placed,
            is_separate: separate.is_some(),
            coverage: Coverage::new(&placed.signature, stage.unwrap_or(Stage::Library)),
            must_cover: stage.is_some(),
            used: FxHashSet::default(),
        });
        let mut table = BindingTable {
            has_module: self.module().is_some(),
            has_psv: self.contents.psv.is_some(),
            has_root_signature: root.is_some(),
            checks_coverage: root.is_some() && stage.is_some(),
            rows: Vec::new(),
            mismatches: self.part_mismatches(),
        };
        for (pair, registers) in self.pairs() {
            let mut row = pair.row(registers);
            if table.has_module && table.has_psv {
                row.mismatches.extend(pair.disagreement(registers));
            }
            if let Some((root, need)) = root.as_mut().zip(pair.need()) {
                root.cover(need, &mut row);
            }
            table.rows.push(row);
        }
        if let Some(root) = root {
            table.mismatches.extend(self.root_mismatches(&root, stage, !table.rows.is_empty()));
            table.rows.extend(root.unused_rows());
        }
        table
    }

    /// In the order of their registers. A record that repeats a register gets a pair of its own.
    fn pairs(&self) -> Vec<(Pair<'_>, Registers)> {
        let mut starts = BTreeMap::<_, (Vec<_>, Vec<_>)>::new();
        let start = |registers: Registers| (registers.class, registers.space, registers.lower);
        for stated in self.module().iter().flat_map(|module| &module.resources) {
            starts.entry(start(stated.0.registers)).or_default().0.push(stated);
        }
        for stated in self.contents.psv.iter().flat_map(|psv| &psv.resources) {
            stated.0.need().iter().for_each(|need| starts.entry(start(need.registers)).or_default().1.push(stated));
        }
        let pairs = starts.into_values().flat_map(|(module, psv)| {
            (0..module.len().max(psv.len()))
                .map(move |index| Pair { module: module.get(index).copied(), psv: psv.get(index).copied() })
        });
        let with_registers = |pair: Pair<'_>| {
            pair.module.map(|(resource, _)| resource.registers).or(pair.need().map(|need| need.registers))
        };
        pairs.filter_map(|pair| Some((pair, with_registers(pair)?))).collect()
    }

    /// Where PSV0 and SFI0 as wholes do not fit the module.
    fn part_mismatches(&self) -> Vec<Linked> {
        let mut mismatches = Vec::new();
        if let Some(part) = &self.contents.psv {
            let unknown = part.resources.iter().filter(|(resource, _)| resource.need().is_none());
            mismatches.extend(unknown.map(|(resource, bits)| {
                in_shader(format!("PSV0 has a resource of the unknown type {}", resource.descriptor), bits)
            }));
            if let Some((validator, _)) = self.module().and_then(|module| module.validator.as_ref())
                && let expected = psv::version_for(*validator)
                && validator.major > 0
                && expected != part.version
            {
                let text = format!(
                    "PSV0 is of version {}, but validator {validator} asks for version {expected}",
                    part.version
                );
                mismatches.push(in_shader(text, &part.version_bits));
            }
        }
        if let Some((module, features)) = self.module().zip(self.contents.features)
            && let Some(part) = self.contents.part("SFI0")
            && let expected = module.flags.as_ref().map(|(flags, _)| flags.features()).unwrap_or_default()
            && let Some(flag) = dixel_dxil::FeatureFlags(expected.0 ^ features.0).described().next()
        {
            let text = format!("SFI0 and the module's shader flags disagree on {}", flag.name);
            mismatches.push(in_shader(text, &bits_of(part.data.clone())));
        }
        mismatches
    }

    fn root_mismatches(&self, root: &Root, stage: Option<Stage>, binds_registers: bool) -> Vec<Linked> {
        let signature = &root.placed.signature;
        let mut faults = signature.invalid_values();
        faults.extend(signature.overlaps());
        faults.extend(signature.refusals());
        faults.extend(signature.excess());
        if let Some(stage) = stage {
            faults.extend(signature.flag_refusals(stage, self.contents.features.unwrap_or_default(), binds_registers));
        }
        faults.into_iter().map(|Fault { place, message }| root.linked(message, place)).collect()
    }
}

impl Pair<'_> {
    /// The runtime reads PSV0, so the module counts only where that is silent.
    fn need(&self) -> Option<Need> {
        self.psv.map(|(resource, _)| *resource).or_else(|| self.expected())?.need()
    }

    /// What PSV0 should say, going by the module.
    fn expected(&self) -> Option<psv::Resource> {
        let (resource, _) = self.module?;
        Some(psv::Resource::new(resource.registers, resource.kind?, resource.has_counter))
    }

    fn row(&self, registers: Registers) -> BindingRow {
        let describe = |resource: &ModuleResource| {
            let counter = if resource.has_counter { " with counter" } else { "" };
            format!("{}{counter}", resource.kind.map_or("unknown kind", ResourceKind::name))
        };
        BindingRow {
            registers: registers.to_string(),
            name: self.module.map(|(resource, _)| resource.name.clone()).unwrap_or_default(),
            module: self.module.map(|(resource, bits)| in_shader(describe(resource), bits)),
            psv: self.psv.map(|(resource, bits)| in_shader(resource.type_name(), bits)),
            root_signature: None,
            mismatches: Vec::new(),
        }
    }

    fn disagreement(&self, registers: Registers) -> Option<Linked> {
        let (found, bits) = match (self.module, self.psv) {
            (Some((_, bits)), None) => {
                return Some(in_shader(format!("{registers} is in the module, but not in PSV0"), bits));
            }
            (None, Some((_, bits))) => {
                return Some(in_shader(format!("{registers} is in PSV0, but not in the module"), bits));
            }
            (_, psv) => psv?,
        };
        let expected = self.expected()?;
        let kind_name =
            |kind: Option<u32>| kind.and_then(ResourceKind::from_number).map_or("unknown kind", ResourceKind::name);
        let (in_module, in_psv) = if found.upper != expected.upper {
            (format!("takes {registers}"), format!("takes {}", Registers { upper: found.upper, ..registers }))
        } else if found.descriptor != expected.descriptor {
            (format!("is a {}", expected.type_name()), format!("is a {}", found.type_name()))
        } else if found.kind.is_some() && found.kind != expected.kind {
            (format!("is a {}", kind_name(expected.kind)), format!("is a {}", kind_name(found.kind)))
        } else {
            return None;
        };
        let first = Registers { upper: registers.lower, ..registers };
        Some(in_shader(format!("the resource at {first} {in_module} in the module, but {in_psv} in PSV0"), bits))
    }
}

impl Root<'_> {
    fn linked(&self, text: String, place: Place) -> Linked {
        Linked {
            text,
            link: self.placed.bits(place).map(|bits| Link { in_separate: self.is_separate, bits: bits.into() }),
        }
    }

    fn cell(&self, slot: Slot) -> Linked {
        let stage =
            names::VISIBILITIES.get(slot.visibility as usize).filter(|_| slot.visibility != names::VISIBLE_TO_ALL);
        self.linked(format!("{slot}{}", stage.map(|stage| format!(", {stage} only")).unwrap_or_default()), slot.place)
    }

    fn cover(&mut self, need: Need, row: &mut BindingRow) {
        match self.coverage.find(need) {
            Err(Miss::Unbound { .. }) if !self.must_cover => {}
            Err(Miss::Hidden(slot) | Miss::Split(slot) | Miss::NotInTable(slot)) if !self.must_cover => {
                self.bind(slot, row)
            }
            Ok(slot) => self.bind(slot, row),
            Err(miss) => {
                let text = miss.explain(need.registers);
                row.mismatches.push(match miss.slot() {
                    Some(slot) => self.linked(text, slot.place),
                    None => Linked { text, link: row.psv.iter().chain(&row.module).find_map(|cell| cell.link) },
                });
            }
        }
    }

    fn bind(&mut self, slot: Slot, row: &mut BindingRow) {
        self.used.insert(slot.place);
        row.root_signature = Some(self.cell(slot));
    }

    fn unused_rows(&self) -> impl Iterator<Item = BindingRow> {
        self.placed.signature.slots().into_iter().filter(|slot| !self.used.contains(&slot.place)).map(|slot| {
            BindingRow {
                registers: slot.registers.to_string(),
                name: String::new(),
                module: None,
                psv: None,
                root_signature: Some(self.cell(slot)),
                mismatches: Vec::new(),
            }
        })
    }
}
