//! Intrinsics: their names, signatures and attributes.

/// Declares [`Intrinsic`] and the table that describes it.
macro_rules! intrinsics {
    ($($id:ident $name:literal [$($result:expr),*] [$($param:expr),*] $properties:expr;)*) => {
        /// A function whose name begins with `llvm.`, whatever its overload.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Intrinsic {
            $(#[doc = concat!("`llvm.", $name, "`")] $id,)*
        }

        pub(super) static ROWS: &[super::Row] = &[$(super::Row {
            intrinsic: Intrinsic::$id,
            name: concat!("llvm.", $name),
            results: &[$($result),*],
            params: &[$($param),*],
            properties: $properties,
        },)*];
    };
}

mod declare;
mod properties;
mod signature;
mod slot;
mod table;

pub use declare::mangle;
use properties::Properties;
use slot::Slot;
pub use table::Intrinsic;

struct Row {
    intrinsic: Intrinsic,
    name: &'static str,
    results: &'static [Slot],
    params: &'static [Slot],
    properties: Properties,
}

impl Row {
    fn slots(&self) -> impl Iterator<Item = Slot> {
        self.results.iter().chain(self.params).copied()
    }

    /// Whether `name` is this row's name, followed by the suffixes of an overload if it has overloads.
    fn is_named(&self, name: &str) -> bool {
        name.strip_prefix(self.name)
            .is_some_and(|suffix| suffix.is_empty() || suffix.starts_with('.') && self.slots().any(Slot::is_overload))
    }
}

impl Intrinsic {
    /// The intrinsic that a function's name stands for, with or without the suffixes of an overload.
    pub fn from_name(name: &str) -> Option<Self> {
        if !name.starts_with("llvm.") {
            return None;
        }
        table::ROWS.iter().filter(|row| row.is_named(name)).max_by_key(|row| row.name.len()).map(|row| row.intrinsic)
    }

    /// The name without the suffixes of an overload, such as `llvm.fabs`.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// Whether a call on vectors equals a call for each lane, with its scalar arguments passed to each.
    ///
    /// This is a fact about meaning. LLVM's scalarizer splits only some of these.
    pub fn is_elementwise(self) -> bool {
        self.row().properties.elementwise
    }

    /// Whether a call depends on which other threads make it at the same time.
    pub fn is_convergent(self) -> bool {
        self.row().properties.convergent
    }

    /// Whether a call has no effect, whatever its arguments.
    pub fn is_speculatable(self) -> bool {
        self.row().properties.speculatable
    }

    fn row(self) -> &'static Row {
        &table::ROWS[self as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_name_wins() {
        for row in table::ROWS {
            assert_eq!(Intrinsic::from_name(row.name), Some(row.intrinsic));
        }
        assert_eq!(Intrinsic::from_name("llvm.smul.fix.sat.v2i32"), Some(Intrinsic::SmulFixSat));
        assert_eq!(Intrinsic::from_name("llvm.exp2.f32"), Some(Intrinsic::Exp2));
    }

    #[test]
    fn only_overloads_take_a_suffix() {
        assert_eq!(Intrinsic::from_name("llvm.dx.thread.id.of.another.kind"), None);
        assert_eq!(Intrinsic::from_name("llvm.fabsolute"), None);
    }
}
