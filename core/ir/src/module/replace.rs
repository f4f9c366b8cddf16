//! Replacing a value everywhere: in instructions, constants, initializers and metadata.

use rustc_hash::FxHashSet;

use super::{Module, Use};
use crate::{ConstId, Constant, GlobalId, Md, Value};

/// Something other than an instruction that holds a constant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Holder {
    Constant(ConstId),
    /// Stale once the global has another initializer.
    Initializer(GlobalId),
}

impl Module {
    /// Makes everything that uses `old` use `new`. Costs O(uses), and reverses their order, as LLVM does.
    #[inline]
    pub fn replace_uses(&mut self, old: impl Into<Value>, new: impl Into<Value>) {
        let (old, new) = (old.into(), new.into());
        if old.is_constant() {
            self.replace_constant(old, new);
        } else if old != new {
            self.replace_direct_uses(old, new);
        }
    }

    fn replace_direct_uses(&mut self, old: Value, new: Value) {
        while let Some(id) = self.first_use(old) {
            self.set_slot(id, new);
        }
        self.rewrap(old, Some(new));
    }

    /// Rebuilds each constant that holds `old` once, innermost first.
    fn replace_constant(&mut self, old: Value, new: Value) {
        if old == new {
            return;
        }
        let mut outer = if new.is_constant() { self.constants_holding(old) } else { Vec::new() };
        // A constant is interned after its operands.
        outer.sort_unstable();
        let mut replacements = rustc_hash::FxHashMap::from_iter([(old, new)]);
        let mut pairs = vec![(old, new)];
        for constant in outer.into_iter().filter(|&constant| constant != new) {
            let rebuilt = self.map_constant(constant, &|operand| *replacements.get(&operand).unwrap_or(&operand));
            replacements.insert(constant, rebuilt);
            pairs.push((constant, rebuilt));
        }
        for (old, new) in pairs.into_iter().filter(|(old, new)| old != new) {
            self.replace_direct_uses(old, new);
            if new.is_constant() {
                for global in self.initialized_with(old).collect::<Vec<_>>() {
                    self.set_initializer(global, Some(new));
                }
            }
        }
    }

    /// The constant with each of its operands mapped.
    pub fn map_constant(&mut self, constant: Value, map: &dyn Fn(Value) -> Value) -> Value {
        let ty = self.type_of(constant);
        let Some(data) = self.constant(constant) else { return constant };
        let operands: Vec<Value> = data.operands().iter().map(|&operand| map(operand)).collect();
        match data {
            Constant::Aggregate(_) => self.const_aggregate(ty, operands),
            Constant::Expr(expr) => self.const_expr(expr.op, expr.flags, ty, &operands),
            _ => constant,
        }
    }

    /// Points the metadata that wraps `old` at `new`, or at `null`.
    #[inline]
    pub(super) fn rewrap(&mut self, old: Value, new: Option<Value>) {
        if !self.is_wrapped(old) {
            return;
        }
        let wrappers = self.metadata.wrappers.remove(&old).unwrap_or_default();
        for &wrapper in &wrappers {
            self.metadata.nodes[wrapper] = new.map_or(Md::Null, Md::Value);
        }
        if let Some(new) = new {
            self.metadata.wrappers.entry(new).or_default().extend(wrappers);
        }
        self.revision += 1;
    }

    /// Whether metadata wraps the value.
    #[inline]
    pub fn is_wrapped(&self, value: Value) -> bool {
        self.metadata.wrappers.contains_key(&value)
    }

    /// The constants, live or not, that have this global or constant as a direct operand.
    pub fn constant_users(&self, value: Value) -> impl Iterator<Item = Value> {
        self.holders.get(&value).into_iter().flatten().filter_map(|holder| match holder {
            Holder::Constant(id) => Some(Value::Const(*id)),
            Holder::Initializer(_) => None,
        })
    }

    /// The constants, live or not, that hold this global or constant at any depth.
    pub fn constants_holding(&self, value: Value) -> Vec<Value> {
        let mut seen = FxHashSet::default();
        let mut found: Vec<Value> = self.constant_users(value).filter(|&user| seen.insert(user)).collect();
        let mut next = 0;
        while let Some(&inner) = found.get(next) {
            found.extend(self.constant_users(inner).filter(|&user| seen.insert(user)));
            next += 1;
        }
        found
    }

    /// The globals whose whole initializer is this value, which must name a global.
    pub fn initialized_with(&self, value: Value) -> impl Iterator<Item = GlobalId> {
        self.holders.get(&value).into_iter().flatten().filter_map(move |holder| match *holder {
            Holder::Initializer(global) if self.initializer(global) == Some(value) => Some(global),
            _ => None,
        })
    }

    /// The uses by instructions of a global, and of every constant that holds it.
    pub fn uses_through_constants(&self, value: impl Into<Value>) -> Vec<Use> {
        let value = value.into();
        [value].into_iter().chain(self.constants_holding(value)).flat_map(|held| self.uses(held)).collect()
    }

    /// Whether an instruction or an initializer refers to a global or function. Metadata does not count.
    pub fn is_referenced(&self, value: impl Into<Value>) -> bool {
        let value = value.into();
        let is_live = |held: Value| self.has_uses(held) || self.initialized_with(held).next().is_some();
        is_live(value) || self.constants_holding(value).into_iter().any(is_live)
    }
}
