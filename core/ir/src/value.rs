//! Values: whatever an instruction can take as an operand.

use crate::store::{Id, define_id};

define_id!(InstId);
define_id!(ArgId);
define_id!(BlockId);
define_id!(ConstId);
define_id!(GlobalId);
define_id!(FuncId);
define_id!(
    /// A metadata node, string or wrapped value.
    MdId
);

/// A [`Value`] in four bytes: the id's index, then three bits for its kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct PackedValue(u32);

macro_rules! define_value {
    ($($tag:pat = $number:literal: $variant:ident($id:ident) $getter:ident,)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
        pub enum Value { $($variant($id),)* }

        impl Value {
            $(
                #[inline]
                pub fn $getter(self) -> Option<$id> {
                    match self {
                        Value::$variant(id) => Some(id),
                        _ => None,
                    }
                }
            )*

            #[inline]
            pub(crate) fn pack(self) -> PackedValue {
                PackedValue(match self { $(Value::$variant(id) => (id.index() as u32) << 3 | $number,)* })
            }
        }

        impl PackedValue {
            #[inline]
            pub(crate) fn unpack(self) -> Value {
                match self.0 & 7 { $($tag => Value::$variant($id::at(self.0 >> 3)),)* }
            }
        }

        $(impl From<$id> for Value {
            #[inline]
            fn from(id: $id) -> Value {
                Value::$variant(id)
            }
        })*
    };
}

define_value! {
    0 = 0: Inst(InstId) as_inst,
    1 = 1: Arg(ArgId) as_arg,
    2 = 2: Block(BlockId) as_block,
    3 = 3: Const(ConstId) as_const,
    4 = 4: Global(GlobalId) as_global,
    5 = 5: Func(FuncId) as_func,
    _ = 6: Meta(MdId) as_meta,
}

impl Value {
    /// Whether it is known before the program runs. The address of a global or a function is.
    #[inline]
    pub fn is_constant(self) -> bool {
        matches!(self, Value::Const(_) | Value::Global(_) | Value::Func(_))
    }
}
