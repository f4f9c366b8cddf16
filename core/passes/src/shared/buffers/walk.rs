//! Finds everything that is done through a pointer.

use dixel_ir::analysis::address::{Address, Addresses, derives_pointer};
use dixel_ir::{Diagnostic, InstId, Module, Use, Value};
use smallvec::SmallVec;

/// Operand `index` of `user` is a pointer with this address.
pub(crate) struct Access {
    pub user: InstId,
    pub index: usize,
    pub address: Address,
}

#[derive(Default)]
pub(crate) struct Accesses {
    /// Oldest first and depth first, which is LLVM's order and so decides the numbers in new names.
    pub found: Vec<Access>,
    /// The GEPs and casts on the way, each before its users.
    pub steps: Vec<InstId>,
}

enum Visit {
    Use(Use, Value),
    Constant(Value),
}

pub(crate) fn accesses_through(module: &Module, root: Value) -> Result<Accesses, Diagnostic> {
    let mut accesses = Accesses::default();
    let mut addresses = Addresses::default();
    let mut pending = visits(module, root);
    while let Some(visit) = pending.pop() {
        match visit {
            Visit::Constant(pointer) => pending.extend(visits(module, pointer)),
            Visit::Use(Use { user, index: 0 }, _) if derives_pointer(module, user.into()) => {
                accesses.steps.push(user);
                pending.extend(visits(module, user.into()));
            }
            Visit::Use(Use { user, index }, pointer) => {
                let address = addresses.of(module, pointer);
                if address.root != root {
                    return Err(module.error_at(user, "this address in a resource is too complex to follow"));
                }
                accesses.found.push(Access { user, index, address });
            }
        }
    }
    Ok(accesses)
}

/// The users of a pointer, newest first. A constant expression is as old as its first use.
fn visits(module: &Module, pointer: Value) -> SmallVec<[Visit; 4]> {
    let mut visits: SmallVec<[Visit; 4]> = module.uses(pointer).map(|used| Visit::Use(used, pointer)).collect();
    if pointer.is_constant() {
        let derived = module.constant_users(pointer).filter(|&constant| derives_pointer(module, constant));
        visits.extend(derived.map(Visit::Constant));
        visits.sort_by_cached_key(|visit| {
            std::cmp::Reverse(match *visit {
                Visit::Use(used, _) => Some(used.user),
                Visit::Constant(constant) => module.users(constant).min(),
            })
        });
    }
    visits
}
