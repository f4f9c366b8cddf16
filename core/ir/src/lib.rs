//! LLVM IR: data, builder, parser, printer, verifier and analyses.

pub mod analysis;
mod attribute;
mod attribute_kind;
mod builder;
mod constant;
mod diagnostic;
pub mod float;
mod fold;
pub mod intrinsics;
mod keyword;
mod layout;
pub mod limits;
mod metadata;
mod module;
mod op;
pub mod parse;
pub mod print;
mod store;
mod symbol;
mod types;
mod value;
pub mod verify;

pub use attribute::*;
pub use attribute_kind::AttrKind;
pub use builder::Builder;
pub use constant::{ConstExpr, Constant, sign_extend, truncate};
pub use diagnostic::{Diagnostic, Severity, Span};
pub use intrinsics::Intrinsic;
pub use layout::DataLayout;
pub use metadata::*;
pub use module::{Inst, Module, Position, Stamp, Use};
pub use op::*;
pub use store::{Arena, Id, SideTable};
pub use symbol::*;
pub use types::{FunctionType, StructType, TargetType, Type, TypeId, Types};
pub use value::{ArgId, BlockId, ConstId, FuncId, GlobalId, InstId, MdId, Value};
