//! The scalars at which an intrinsic exists, and what becomes of the others.

use crate::types::Scalar::{self, *};

#[derive(Clone, Copy)]
pub struct Domain {
    pub description: &'static str,
    members: u32,
    /// What another scalar is converted to. Without one it is refused.
    fallback: Option<Scalar>,
}

const fn only(description: &'static str, scalars: &[Scalar]) -> Domain {
    let (mut members, mut index) = (0, 0);
    while index < scalars.len() {
        members |= 1 << scalars[index] as u32;
        index += 1;
    }
    Domain { description, members, fallback: None }
}

const fn except(description: &'static str, scalars: &[Scalar]) -> Domain {
    Domain { members: !only(description, scalars).members, description, fallback: None }
}

pub const ANY: Domain = except("any scalar", &[]);
pub const NUMBERS: Domain = except("an integer or a float", &[Bool]).or_else(Float);
pub const ALL_FLOATS: Domain = only("a float of any width", &[Min16Float, Float16, Half, Float, Double]).or_else(Float);
pub const FLOATS: Domain = only("half or float", &[Min16Float, Float16, Half, Float]).or_else(Float);
pub const INTEGERS: Domain = only("an integer", &[Int16, Uint16, Int, Uint, Int64, Uint64]).or_else(Int);
pub const UNSIGNED: Domain = only("uint or uint64_t", &[Uint, Uint64]);
pub const DOUBLES: Domain = only("double", &[Double]);
pub const WORDS: Domain = only("int, uint or float", &[Int, Uint, Half, Float]);
pub const SHORTS: Domain = only("int16_t, uint16_t or float16_t", &[Int16, Uint16, Float16]);
pub const PACKABLE: Domain = only("an integer of 16 or 32 bits", &[Int16, Uint16, Int, Uint]).or_else(Int);
pub const SIGNED_PACKABLE: Domain = only("int or int16_t", &[Int16, Int]);
pub const INTEGERS_32: Domain = only("int or uint", &[Int, Uint]).or_else(Int);
pub const INTEGERS_64: Domain = only("int64_t or uint64_t", &[Int64, Uint64]).or_else(Int64);
pub const ATOMIC: Domain = only("an integer of 32 or 64 bits", &[Int, Uint, Int64, Uint64]);
pub const EXCHANGEABLE: Domain = only("float or an integer of 32 or 64 bits", &[Int, Uint, Int64, Uint64, Float]);
pub const ONLY_FLOAT: Domain = only("float", &[Float]);

impl Domain {
    const fn or_else(self, fallback: Scalar) -> Self {
        Self { fallback: Some(fallback), ..self }
    }

    fn contains(self, scalar: Scalar) -> bool {
        self.members >> scalar as u32 & 1 == 1
    }

    pub fn accepts(self, scalar: Scalar) -> bool {
        self.fallback.is_some() || scalar.is_literal() || self.contains(scalar)
    }

    /// The member that serves for an accepted scalar. `integer` is the type that a literal integer would like.
    pub fn settle(self, scalar: Scalar, integer: Scalar) -> Scalar {
        let wishes = match scalar {
            LiteralInt => [integer, Int, Uint, Int16],
            LiteralFloat => [Float, Double, Float16, Float],
            other => [other; 4],
        };
        let wished = wishes.into_iter().find(|&wish| self.contains(wish));
        wished
            .or(self.fallback)
            .or_else(|| Scalar::ALL.iter().copied().find(|&any| self.contains(any)))
            .unwrap_or(Float)
    }
}
