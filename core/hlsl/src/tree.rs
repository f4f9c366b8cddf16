//! The typed tree: names are resolved, and every conversion, overload and template instance is explicit.
//!
//! A tree without errors holds no literal type. Types that are [`Types::same`] mix without a conversion.

use dixel_ir::{Arena, Span, define_id, keyword_enum};
use smallvec::SmallVec;

use crate::builtins::Builtin;
use crate::modifiers::Modifiers;
use crate::types::{Type, TypeId, Types};

define_id!(ExprId);
define_id!(VariableId);
define_id!(FunctionId);
define_id!(BufferId);

#[derive(Default)]
pub struct Program {
    pub types: Types,
    pub exprs: Arena<ExprId, Expr>,
    /// Globals, parameters and locals, in the order of their declarations.
    pub variables: Arena<VariableId, Variable>,
    pub functions: Arena<FunctionId, Function>,
    pub buffers: Arena<BufferId, Buffer>,
}

/// A `cbuffer` or `tbuffer` block.
pub struct Buffer {
    pub name: String,
    pub is_texture: bool,
    pub registers: Vec<Register>,
    /// Its variables of [`Storage::Uniform`], resources included.
    pub members: Vec<VariableId>,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Storage {
    /// Given by the application: a resource, or a member of a buffer or, with none, of `$Globals`.
    Uniform(Option<BufferId>),
    /// Initialized before the entry point runs, to zero if it has no initializer. Static members are too.
    Static,
    /// Initialized when its [`StmtKind::Declare`] is first reached, to zero if it has no initializer.
    StaticLocal,
    GroupShared,
    /// Its initializer is a [`ExprKind::Flat`] of strings and integers.
    Subobject,
    Parameter,
    Local,
}

pub struct Variable {
    pub name: String,
    /// The namespaces and structs around it, outermost first.
    pub scopes: Vec<String>,
    pub ty: TypeId,
    pub storage: Storage,
    /// A parameter has `IN`, `OUT` or both.
    pub modifiers: Modifiers,
    pub semantic: Option<Semantic>,
    pub registers: Vec<Register>,
    pub pack_offset: Option<PackOffset>,
    /// Of the variable's type. A uniform's is only a default for tools.
    pub initializer: Option<ExprId>,
    pub span: Span,
}

/// As it is written, with its index: `TEXCOORD3`.
#[derive(Clone, Debug)]
pub struct Semantic {
    pub text: String,
    pub span: Span,
}

/// `register(ps, t3, space1)`
#[derive(Clone, Debug)]
pub struct Register {
    pub profile: Option<String>,
    /// The letter, in lower case, and the number. `register(space1)` has none.
    pub slot: Option<(char, u32)>,
    pub space: Option<u32>,
    pub span: Span,
}

/// `packoffset(c2.y)`
#[derive(Clone, Copy, Debug)]
pub struct PackOffset {
    pub row: u32,
    pub component: u32,
    pub span: Span,
}

/// A known attribute, whose arguments are of the number and kinds that it takes.
#[derive(Clone, Debug)]
pub struct Attribute {
    /// In lower case.
    pub name: &'static str,
    pub arguments: Vec<AttributeArgument>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum AttributeArgument {
    Integer(i64),
    Float(f64),
    /// With the span of the literal.
    String(String, Span),
    /// In `clipplanes`.
    Expr(ExprId),
}

pub fn find_attribute<'a>(attributes: &'a [Attribute], name: &str) -> Option<&'a Attribute> {
    attributes.iter().find(|attribute| attribute.name == name)
}

pub struct Function {
    /// With its template arguments.
    pub name: String,
    /// The namespaces and structs around it, outermost first.
    pub scopes: Vec<String>,
    /// The struct of a method that is not static.
    pub this: Option<TypeId>,
    pub parameters: Vec<VariableId>,
    pub result: TypeId,
    pub semantic: Option<Semantic>,
    pub modifiers: Modifiers,
    /// Those of all its declarations.
    pub attributes: Vec<Attribute>,
    /// `None` if it is only declared.
    pub body: Option<Vec<Stmt>>,
    /// Of its name.
    pub span: Span,
}

pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Hint {
    #[default]
    None,
    Branch,
    Flatten,
    Loop,
    /// `[unroll]` or `[unroll(n)]`
    Unroll(Option<u32>),
}

/// Conditions are scalar bools. Scopes are gone: a block is a list of statements.
pub enum StmtKind {
    Expr(ExprId),
    /// A local or a static local comes into being, with its initializer.
    Declare(VariableId),
    If {
        condition: ExprId,
        then: Vec<Stmt>,
        otherwise: Vec<Stmt>,
        hint: Hint,
    },
    /// `continue` goes to the step, and then to the condition.
    Loop {
        condition: Option<ExprId>,
        tests_first: bool,
        step: Option<ExprId>,
        body: Vec<Stmt>,
        hint: Hint,
    },
    /// The value is an integer scalar. A case falls through to the next.
    Switch {
        value: ExprId,
        cases: Vec<Case>,
        hint: Hint,
    },
    Break,
    Continue,
    Discard,
    Return(Option<ExprId>),
}

pub struct Case {
    /// `None` for `default`.
    pub label: Option<i64>,
    pub body: Vec<Stmt>,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: TypeId,
    pub span: Span,
}

/// A scalar. An integer is extended by its type's sign, and a bool is 0 or 1. A float may need rounding to 16 bits.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Constant {
    Integer(i64),
    Float(f64),
}

keyword_enum!(UnaryOp { Negate = "-", Not = "!", Complement = "~" });

keyword_enum!(BinaryOp {
    Add = "+", Subtract = "-", Multiply = "*", Divide = "/", Remainder = "%",
    ShiftLeft = "<<", ShiftRight = ">>", BitAnd = "&", BitOr = "|", BitXor = "^", And = "&&", Or = "||",
    Equal = "==", NotEqual = "!=", Less = "<", LessEqual = "<=", Greater = ">", GreaterEqual = ">=",
});

impl BinaryOp {
    pub fn is_comparison(self) -> bool {
        self >= Self::Equal
    }
}

/// Nothing marks the step from a place to its value. `Variable` and `This` are places, as are `Contents`, `Texel`
/// and an `Index` of an object; `Field`, `Index` and `Swizzle` are if their base is.
#[derive(Clone, Debug)]
pub enum ExprKind {
    Error,
    Constant(Constant),
    String(String),
    Variable(VariableId),
    This,
    /// A struct's field by its number. The conversion to a base is field 0.
    Field(ExprId, u32),
    /// An array's element, a vector's lane, a matrix's row, or the element of a buffer, texture or patch.
    /// The index is an integer scalar, or for an object `uint` with as many lanes as it has coordinates.
    Index(ExprId, ExprId),
    /// `texture.mips[level][coordinate]`, or the same with `.sample`.
    Texel {
        texture: ExprId,
        level: ExprId,
        coordinate: ExprId,
    },
    /// The `T` of a `ConstantBuffer<T>` or `TextureBuffer<T>`.
    Contents(ExprId),
    /// Lanes of a scalar, vector or matrix, counted row by row, in the shape of this expression's type.
    /// Splats, truncations and changes between vector and matrix are swizzles too.
    Swizzle(ExprId, SmallVec<[u8; 16]>),
    /// Converts each lane to this type's scalar, in the same shape. Enums count as their underlying scalars.
    Convert(ExprId),
    /// Constructors, initializer lists and flat casts. The parts' leaves (lanes row by row, fields, objects) are
    /// converted, in order, to this type's. Leaves that are left over are dropped. With no parts, it is a new
    /// ray query, or the value of a cast to `void`.
    Flat(Vec<ExprId>),
    /// A flat cast from or to a type with bit-fields. As in DXC, each of them stands for its whole unit.
    Repack(ExprId),
    /// Every leaf of this struct or array, and every unit of its bit-fields, is the scalar, converted.
    Fill(ExprId),
    /// The operand has this expression's type.
    Unary(UnaryOp, ExprId),
    /// Lane by lane, on operands of one type, and with both evaluated. Shift counts are not masked yet.
    /// Only bit operations, `&&`, `||`, `==` and `!=` take bools.
    Binary(BinaryOp, ExprId, ExprId),
    /// Evaluates all three, then chooses. The condition is a scalar bool, or has the others' shape.
    Select(ExprId, ExprId, ExprId),
    /// Evaluates only the side that the scalar bool chooses. Short-circuit `&&` and `||` are this too.
    Conditional(ExprId, ExprId, ExprId),
    Comma(ExprId, ExprId),
    /// Evaluates the value, then the target. Gives the value.
    Assign {
        target: ExprId,
        value: ExprId,
    },
    /// Evaluates `operand`, then the target's place, and stores `value`, which is made of `Current` and `Operand`.
    Update {
        target: ExprId,
        operand: ExprId,
        value: ExprId,
        gives_old: bool,
    },
    /// What the place of the innermost `Update` or [`Argument::Out`] holds.
    Current,
    /// The value of the innermost `Update`'s operand.
    Operand,
    /// A method's first argument is a [`Argument::Reference`] to its struct. Defaults are filled in.
    Call(FunctionId, Vec<Argument>),
    /// A method's first argument is a [`Argument::Reference`] to its object.
    Builtin(Builtin, Vec<Argument>),
    /// `ResourceDescriptorHeap[index]` or `SamplerDescriptorHeap[index]`, as this expression's type.
    HeapHandle(ExprId),
}

#[derive(Clone, Copy, Debug)]
pub enum Argument {
    /// Of the parameter's type.
    In(ExprId),
    /// The callee gets a temporary of type `ty`. For `inout`, it starts as `copy_in`, in which `Current` is what the
    /// place holds. After the call the place gets `copy_out`, in which `Current` is what the temporary holds.
    Out { place: ExprId, ty: TypeId, copy_in: Option<ExprId>, copy_out: ExprId },
    /// The place itself, or a temporary if the expression is no place. Streams, patches, ray queries and a mesh
    /// shader's outputs are passed so.
    Reference(ExprId),
}

impl Program {
    /// What a flat cast to or from a struct or an array views. Assigning to the cast writes its first leaves.
    pub fn behind_cast(&self, cast: ExprId) -> Option<ExprId> {
        let ExprKind::Flat(parts) = &self.exprs[cast].kind else { return None };
        let is_aggregate = |&id: &ExprId| matches!(self.types[self.exprs[id].ty], Type::Struct(_) | Type::Array(..));
        <[ExprId; 1]>::try_from(&parts[..])
            .ok()
            .map(|[whole]| whole)
            .filter(|whole| is_aggregate(whole) || is_aggregate(&cast))
    }
}
