//! `dxil-flatten-arrays`.

use dixel_ir::analysis::address::{Address, Term};
use dixel_ir::analysis::cfg::reverse_post_order;
use dixel_ir::analysis::dead_code::erase_dead;
use dixel_ir::{
    Align, BinOp, Builder, Diagnostic, Flags, FuncId, GlobalId, InstId, Module, Op, Type, TypeId, Value, limits,
};
use rustc_hash::FxHashMap;

use crate::shared::alignment::is_at_element;
use crate::shared::memory::CONSTANT_BUFFER_SPACE;
use crate::shared::retype::{detach_constant_address, detach_constant_gep, successor_alloca, successor_global};
use crate::shared::sums::{add_up, product};
use crate::{Context, declare_pass};

declare_pass! {
    /// Gives each array of arrays one dimension, and turns each chain of GEPs into an array into one GEP.
    ///
    /// DXIL allows only one-dimensional arrays, indexed by element straight from the variable.
    ///
    /// Before:
    /// ```llvm
    /// @grid = internal global [2 x [3 x i32]] zeroinitializer
    /// define i32 @last_in_row(i32 %y) {
    ///   %row = getelementptr [2 x [3 x i32]], ptr @grid, i32 0, i32 %y
    ///   %cell = getelementptr i8, ptr %row, i32 8
    ///   %value = load i32, ptr %cell
    ///   ret i32 %value
    /// }
    /// ```
    /// After:
    /// ```llvm
    /// @grid.1dim = internal global [6 x i32] zeroinitializer
    ///   %1 = mul i32 %y, 3
    ///   %2 = add i32 2, %1
    ///   %cell1 = getelementptr [6 x i32], ptr @grid.1dim, i32 0, i32 %2
    /// ```
    pub static PASS = ("dxil-flatten-arrays", "DXIL Array Flattener", run).sparing_lowered_libraries();
}

/// A chain with more variable indices goes on from their sum, which keeps the output linear in the input.
const LONGEST_SUM: usize = 8;

fn run(module: &mut Module, _: &mut Context) -> Result<(), Diagnostic> {
    // The type of a constant buffer's member says where its rows start.
    for global in
        Vec::from_iter(module.globals().filter(|&global| module.address_space(global) != CONSTANT_BUFFER_SPACE))
    {
        flatten_global(module, global).map_err(|error| error.at(module.span_of(global)))?;
    }
    for function in module.definitions() {
        flatten_function(module, function);
    }
    Ok(())
}

/// The one-dimensional array with the elements of `ty`, if that is an array.
fn flat_type(module: &mut Module, ty: TypeId) -> Option<TypeId> {
    let Type::Array { mut element, mut len } = module.types[ty] else { return None };
    while let Type::Array { element: inner, len: inner_len } = module.types[element] {
        (element, len) = (inner, len.saturating_mul(inner_len));
    }
    Some(module.types.array(element, len))
}

fn flatten_global(module: &mut Module, global: GlobalId) -> Result<(), Diagnostic> {
    let old_type = module[global].value_type;
    let Some(ty) = flat_type(module, old_type).filter(|&ty| ty != old_type) else { return Ok(()) };
    let initializer = match module.initializer(global) {
        Some(old) if module.is_zero(old) => Some(module.const_zero(ty)),
        Some(old) if module.is_undefined(old) => Some(module.undef(ty)),
        Some(old) => {
            limits::check_expansion("this initializer", module.types.element_count(ty).unwrap_or(0))?;
            let mut elements = Vec::new();
            collect_elements(module, old, &mut elements);
            Some(module.const_aggregate(ty, elements))
        }
        None => None,
    };
    let new = successor_global(module, global, ty, initializer, ".1dim");
    module.replace_uses(global, new);
    module.erase_global(global);
    Ok(())
}

fn collect_elements(module: &mut Module, constant: Value, elements: &mut Vec<Value>) {
    let ty = module.type_of(constant);
    let Type::Array { len, .. } = module.types[ty] else { return elements.push(constant) };
    if flat_type(module, ty).and_then(|flat| module.types.element_count(flat)) == Some(0) {
        return;
    }
    for index in 0..len {
        if let Some(element) = module.const_element(constant, index) {
            collect_elements(module, element, elements);
        }
    }
}

fn flatten_function(module: &mut Module, function: FuncId) {
    let mut chains = Chains::default();
    for block in reverse_post_order(module, function) {
        let mut next = module.first_inst(block);
        while let Some(inst) = next {
            next = module.next_inst(inst);
            match module[inst].op {
                Op::Alloca { allocated, .. } => {
                    if let Some(ty) = flat_type(module, allocated).filter(|&ty| ty != allocated) {
                        let flat = successor_alloca(module, inst, ty, ".1dim");
                        module.replace_inst(inst, flat);
                    }
                }
                Op::Gep { .. } => chains.visit(module, inst),
                Op::Load { .. } | Op::Store { .. } => {
                    if let Some(gep) = detach_constant_address(module, inst) {
                        chains.visit(module, gep);
                    }
                }
                _ => {}
            }
        }
    }
    erase_dead(module, chains.links);
}

/// What a chain of GEPs adds to the array that it starts at.
#[derive(Clone)]
struct Chain {
    array: TypeId,
    /// The terms of the last GEP come first.
    address: Address,
    /// Whether every term that counts less than whole elements is known not to be negative.
    counts_forward: bool,
}

#[derive(Default)]
struct Chains {
    known: FxHashMap<Value, Chain>,
    /// GEPs that only other GEPs use.
    links: Vec<InstId>,
}

impl Chains {
    fn visit(&mut self, module: &mut Module, gep: InstId) {
        // The recursion follows a constant's nesting.
        let gep = detach_constant_gep(module, gep, 0).map_or(gep, |(base, rebuilt)| {
            self.visit(module, base);
            rebuilt
        });
        let Some(mut chain) = self.extend(module, gep) else { return };
        let is_gep = |user: InstId| matches!(module[user].op, Op::Gep { .. });
        let (has_links, has_only_links) = (module.users(gep).any(is_gep), module.users(gep).all(is_gep));
        if chain.address.terms.len() > LONGEST_SUM && has_links && !chain.is_at_element(module, Align::of(1)) {
            chain.sum_bytes(&mut Builder::before(module, gep));
        }
        let is_long = chain.address.terms.len() > LONGEST_SUM;
        let is_link = has_links && has_only_links && !is_long;
        let index = if is_link || !chain.may_divide(module, gep) {
            None
        } else {
            chain.element_index(&mut Builder::before(module, gep))
        };
        let Some(index) = index else {
            self.links.extend(is_link.then_some(gep));
            self.known.insert(gep.into(), chain);
            return;
        };
        let (zero, flags) = (module.const_i32(0), module[gep].flags);
        let mut builder = Builder::before(module, gep);
        let flat = builder.named_after(gep, "").with_flags(flags).gep(chain.array, chain.address.root, &[zero, index]);
        module.replace_inst(gep, flat);
        if is_long {
            chain.address = Address::new(chain.address.root);
            chain.address.add_term(index, element_size(module, chain.array));
        }
        if has_links && flat.as_inst().is_some() {
            self.known.insert(flat, chain);
        }
    }

    /// The chain that ends in `gep`, if it starts at an array.
    fn extend(&self, module: &mut Module, gep: InstId) -> Option<Chain> {
        let (Op::Gep { source }, operands) = (module[gep].op, module.operand_list(gep)) else { return None };
        let base = operands[0];
        let earlier = match self.known.get(&base) {
            Some(earlier) => earlier,
            None => {
                let start_type = match (base, module.op_of(base)) {
                    (Value::Global(global), _) => module[global].value_type,
                    (_, Some(Op::Alloca { allocated, .. })) => allocated,
                    (_, Some(Op::Gep { .. })) => return None,
                    _ => source,
                };
                &Chain { array: flat_type(module, start_type)?, address: Address::new(base), counts_forward: true }
            }
        };
        let mut address = Address::new(earlier.address.root).step(module, source, &operands[1..])?;
        let (flags, size) = (module[gep].flags, element_size(module, earlier.array));
        let is_forward = flags.contains(Flags::NUW)
            || (flags.contains(Flags::INBOUNDS) && base == address.root && operands.len() == 2)
            || address.terms.iter().all(|term| term.stride.checked_rem(size) == Some(0));
        address.offset = address.offset.wrapping_add(earlier.address.offset);
        for term in &earlier.address.terms {
            address.add_term(term.index, term.stride);
        }
        let is_scalar = module.types.is_pointer(module[gep].ty) && size > 0;
        (is_scalar && module.address_space(base) != CONSTANT_BUFFER_SPACE).then_some(Chain {
            array: earlier.array,
            address,
            counts_forward: earlier.counts_forward && is_forward,
        })
    }
}

impl Chain {
    /// Whether the indices that count less than whole elements add up to whole ones, given this alignment.
    fn is_at_element(&self, module: &Module, claimed: Align) -> bool {
        let size = element_size(module, self.array);
        self.address.terms.iter().all(|term| term.stride % size == 0)
            || is_at_element(module, &self.address, claimed, size as u64)
    }

    /// Whether all that uses `gep` is at the start of an element.
    fn may_divide(&self, module: &Module, gep: InstId) -> bool {
        module.users(gep).all(|user| match module[user].op {
            Op::Gep { .. } => true,
            Op::Load { align, .. }
            | Op::Store { align, .. }
            | Op::AtomicRmw { align, .. }
            | Op::CmpXchg { align, .. } => self.is_at_element(module, align),
            _ => self.is_at_element(module, Align::of(1)),
        })
    }

    /// Replaces the indices by their sum in bytes.
    fn sum_bytes(&mut self, builder: &mut Builder) {
        let bytes = add_up(builder, &self.address.terms, 0);
        self.address.terms.clear();
        self.address.add_term(bytes, 1);
        self.counts_forward = false;
    }

    /// The number of the element that the chain points at, or `None` if it may point into the middle of one.
    fn element_index(&self, builder: &mut Builder) -> Option<Value> {
        let size = element_size(builder, self.array);
        let Address { offset, ref terms, .. } = self.address;
        let partial_terms = terms.iter().filter(|term| term.stride % size != 0).count();
        let is_whole = offset % size == 0;
        let holds_numbers = builder.types.element(self.array, 0).and_then(|ty| builder.types.scalar_bits(ty)).is_some();
        let can_shift = holds_numbers && (size as u64).is_power_of_two();
        if (partial_terms > 0 && !can_shift) || (partial_terms == 0 && !is_whole) {
            return None;
        }
        let shift = size.trailing_zeros().into();
        if partial_terms > 1 || !is_whole {
            // Parts of an element that add up to a whole one must be summed before they are divided.
            let bytes = add_up(builder, terms, offset);
            return Some(builder.binary_int(BinOp::AShr, bytes, shift));
        }
        let divide = if self.counts_forward { BinOp::LShr } else { BinOp::AShr };
        Some(terms.iter().fold(builder.const_int(TypeId::I32, offset / size), |sum, &term| {
            let elements = if term.stride % size == 0 {
                product(builder, Term { stride: term.stride / size, ..term })
            } else {
                let bytes = product(builder, term);
                builder.binary_int(divide, bytes, shift)
            };
            builder.binary(BinOp::Add, sum, elements)
        }))
    }
}

fn element_size(module: &Module, array: TypeId) -> i64 {
    module.types.element(array, 0).map_or(0, |element| module.types.alloc_size(element) as i64)
}
