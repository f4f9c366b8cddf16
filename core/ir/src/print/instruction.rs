//! Prints instructions.

use super::{Entity, Printer};
use crate::{
    Align, Atomic, CallInfo, CallingConvention, Flags, IndicesId, InstId, Op, POISON_LANE, SyncScope, TypeId, Value,
};

impl Printer<'_> {
    pub(super) fn instruction(&mut self, id: InstId) {
        let module = self.module;
        let inst = &module[id];
        self.subject = Entity::Value(id.into());
        if let Op::DebugRecord(kind) = inst.op {
            self.put("    ").put(kind.name()).put("(");
            self.list(module.operands(id), |out, operand| _ = out.value(operand)).put(")").end_line();
            return;
        }
        self.put("  ");
        if inst.ty != TypeId::VOID {
            self.value(id.into()).put(" = ");
        }
        self.optional_word(module.call_info(id).and_then(|call| call.tail).map(|tail| tail.name()));
        self.put(inst.op.name());
        match inst.op {
            Op::Load { atomic: Some(_), .. } | Op::Store { atomic: Some(_), .. } => self.put(" atomic"),
            Op::CmpXchg { weak: true, .. } => self.put(" weak"),
            _ => self,
        };
        self.flags(inst.flags).operands(id, &module.operand_list(id));
        self.attachments(inst.attachments, ", ").end_line();
    }

    /// All that follows the opcode and its flags.
    fn operands(&mut self, id: InstId, operands: &[Value]) -> &mut Self {
        let module = self.module;
        let (op, ty) = (module[id].op, module[id].ty);
        let all = operands.iter().copied();
        match (op, operands) {
            (Op::Ret, []) => self.put(" void"),
            (Op::Unreachable, _) => self,
            (Op::Switch, &[value, default, ref cases @ ..]) => {
                self.put(" ").typed_list([value, default]).put(" [");
                for case in cases.chunks(2) {
                    self.continue_line().put("    ").typed_list(case.iter().copied());
                }
                self.continue_line().put("  ]")
            }
            (Op::IndirectBr, &[address, ref targets @ ..]) => {
                self.put(" ").typed(address).put(", [").typed_list(targets.iter().copied()).put("]")
            }
            (Op::Binary(_), &[left, right]) => self.pair(left, right),
            (Op::ICmp(predicate), &[left, right]) => self.put(" ").put(predicate.name()).pair(left, right),
            (Op::FCmp(predicate), &[left, right]) => self.put(" ").put(predicate.name()).pair(left, right),
            (Op::Cast(_), _) => self.put(" ").typed_list(all).put(" to ").ty(ty),
            (Op::Phi, _) => self.put(" ").ty(ty).put(" ").list(module.incoming(id), |out, (value, block)| {
                out.put("[ ").value(value).put(", ").value(block.into()).put(" ]");
            }),
            (Op::Alloca { allocated, align }, &[count]) => {
                self.put(" ").ty(allocated);
                if module.as_u64(count) != Some(1) || module.type_of(count) != TypeId::I32 {
                    self.put(", ").typed(count);
                }
                match module.address_space(id) {
                    0 => self.align(align),
                    space => self.align(align).put(", addrspace(").number(space).put(")"),
                }
            }
            (Op::Load { align, atomic }, _) => {
                self.put(" ").ty(ty).put(", ").typed_list(all).atomic(atomic).align(align)
            }
            (Op::Store { align, atomic }, _) => self.put(" ").typed_list(all).atomic(atomic).align(align),
            (Op::Gep { source }, _) => self.put(" ").ty(source).put(", ").typed_list(all),
            (Op::Fence(atomic), _) => self.atomic(Some(atomic)),
            (Op::CmpXchg { align, success, failure, .. }, _) => {
                self.put(" ").typed_list(all).atomic(Some(success)).put(" ").put(failure.name()).align(align)
            }
            (Op::AtomicRmw { op, align, atomic }, _) => {
                self.put(" ").put(op.name()).put(" ").typed_list(all).atomic(Some(atomic)).align(align)
            }
            (Op::ShuffleVector(mask), _) => self.put(" ").typed_list(all).shuffle_mask(mask),
            (Op::ExtractValue(path) | Op::InsertValue(path), _) => {
                self.put(" ").typed_list(all).put(", ").list(&module[path], |out, &index| _ = out.number(index))
            }
            (Op::Call(call), &[ref args @ .., callee]) => self.call(&module[call], ty, callee, args),
            (Op::VaArg, _) => self.put(" ").typed_list(all).put(", ").ty(ty),
            _ => self.put(" ").typed_list(all),
        }
    }

    fn call(&mut self, call: &CallInfo, result: TypeId, callee: Value, args: &[Value]) -> &mut Self {
        let module = self.module;
        let attributes = &module.attributes[call.attributes];
        let variadic = module.types.as_function(call.function_type).is_some_and(|signature| signature.variadic);
        self.convention(call.convention).attributes(attributes.result);
        self.put(" ").ty(if variadic { call.function_type } else { result }).put(" ").value(callee).put("(");
        self.list(args.iter().enumerate(), |out, (place, &arg)| {
            out.ty(module.type_of(arg)).attributes(attributes.param(place)).put(" ").value(arg);
        });
        self.put(")").group_reference(attributes.function)
    }

    /// A space and the convention, unless it is C's.
    pub(super) fn convention(&mut self, convention: CallingConvention) -> &mut Self {
        match CallingConvention::WORDS.iter().find(|(_, known)| *known == convention) {
            Some((_, CallingConvention::C)) => self,
            Some((word, _)) => self.put(" ").put(word),
            None => self.put(" cc").number(convention.0),
        }
    }

    pub(super) fn flags(&mut self, mut flags: Flags) -> &mut Self {
        for (word, flag) in Flags::WORDS {
            if flags.is_empty() {
                break;
            }
            if flags.contains(flag) {
                flags.remove(flag);
                self.put(" ").put(word);
            }
        }
        self
    }

    pub(super) fn shuffle_mask(&mut self, mask: IndicesId) -> &mut Self {
        let lanes = &self.module[mask];
        self.put(", <").number(lanes.len()).put(" x i32> ");
        if lanes.iter().all(|&lane| lane == 0) {
            return self.put("zeroinitializer");
        }
        if lanes.iter().all(|&lane| lane == POISON_LANE) {
            return self.put("poison");
        }
        self.put("<").list(lanes, |out, &lane| {
            if lane == POISON_LANE {
                out.put("i32 poison")
            } else {
                out.put("i32 ").number(lane)
            };
        });
        self.put(">")
    }

    fn pair(&mut self, left: Value, right: Value) -> &mut Self {
        self.put(" ").typed(left).put(", ").value(right)
    }

    pub(super) fn align(&mut self, align: Align) -> &mut Self {
        self.put(", align ").number(align.bytes())
    }

    fn atomic(&mut self, atomic: Option<Atomic>) -> &mut Self {
        let Some(Atomic { ordering, scope }) = atomic else { return self };
        if scope != SyncScope::SYSTEM {
            let name = self.module.sync_scopes().nth(scope.0.into()).unwrap_or_default();
            self.put(" syncscope(").quoted(name.as_bytes()).put(")");
        }
        self.put(" ").put(ordering.name())
    }

    /// Starts another line of the same instruction.
    fn continue_line(&mut self) -> &mut Self {
        let subject = self.subject;
        self.end_line().subject = subject;
        self
    }
}
