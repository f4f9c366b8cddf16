//! The syntax tree: what was written, with no names resolved. An `Error` node has been reported already.

use dixel_ir::Span;

use crate::modifiers::Modifiers;
use crate::names::Name;
use crate::tree::{BinaryOp, PackOffset, Register, Semantic, UnaryOp};
use crate::types::MatrixOrder;

/// An operator's name is interned as `operator+`, `operator()` or `operator[]`.
#[derive(Clone, Copy, Debug)]
pub struct Ident {
    pub name: Name,
    pub span: Span,
}

/// `a`, `::a::b` or `A<int>::b<2>`. It has at least one segment.
#[derive(Debug)]
pub struct Path {
    pub from_root: bool,
    pub segments: Vec<Segment>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Segment {
    pub ident: Ident,
    pub arguments: Option<Vec<TemplateArgument>>,
}

/// A lone path may be given as either, as the checker knows what it names.
#[derive(Debug)]
pub enum TemplateArgument {
    Type(TypeName),
    Value(Expr),
}

/// All that stands before a declarator.
#[derive(Debug)]
pub struct Specifiers {
    pub modifiers: Modifiers,
    pub base: BaseType,
    /// The `#pragma pack_matrix` in force.
    pub packing: Option<MatrixOrder>,
    pub span: Span,
}

#[derive(Debug)]
pub enum BaseType {
    /// Built-in types too, `void` among them. `struct S` as a type is the path `S`.
    Named(Path),
    /// `unsigned int3`, or `unsigned` alone.
    Unsigned(Option<Path>),
    Struct(Box<Struct>),
    Enum(Box<Enum>),
    Auto,
    /// `decltype(expression)`
    Of(Box<Expr>),
    Error,
}

/// A type on its own, as in the cast `(float[2][3])`.
#[derive(Debug)]
pub struct TypeName {
    pub specifiers: Specifiers,
    /// Outermost first. `[]` is `None`.
    pub dimensions: Vec<Option<Expr>>,
    pub span: Span,
}

/// `[name(arguments)]`. Those with a namespace, such as `[[vk::binding(0)]]`, are not kept.
#[derive(Debug)]
pub struct Attribute {
    pub name: Ident,
    pub arguments: Vec<Expr>,
    pub span: Span,
}

/// What follows colons after a name.
#[derive(Debug, Default)]
pub struct Annotations {
    pub semantic: Option<Semantic>,
    pub registers: Vec<Register>,
    pub pack_offset: Option<PackOffset>,
    pub bit_width: Option<Expr>,
    /// `read(caller, miss)` and `write(...)` on a ray payload's field.
    pub payload_access: Vec<(Ident, Vec<Ident>)>,
}

#[derive(Debug)]
pub struct Declarator {
    /// Qualified when it defines a static member outside its struct. A parameter may have none.
    pub name: Option<Path>,
    pub dimensions: Vec<Option<Expr>>,
    pub annotations: Annotations,
    /// Also a parameter's default.
    pub initializer: Option<Expr>,
    pub span: Span,
}

/// Variables, fields or typedefs that share their specifiers. `struct S {...};` has no declarators.
#[derive(Debug)]
pub struct Variables {
    pub attributes: Vec<Attribute>,
    pub specifiers: Specifiers,
    pub declarators: Vec<Declarator>,
}

#[derive(Debug)]
pub struct Parameter {
    pub attributes: Vec<Attribute>,
    pub specifiers: Specifiers,
    pub declarator: Declarator,
}

#[derive(Debug)]
pub struct Function {
    pub attributes: Vec<Attribute>,
    /// For a conversion, `operator T()`, this is `T` and the name is `operator`.
    pub result: Specifiers,
    /// As in `float f()[2]`.
    pub result_dimensions: Vec<Option<Expr>>,
    /// Its last segment has arguments if it specializes a template.
    pub name: Path,
    /// `(void)` has none.
    pub parameters: Vec<Parameter>,
    pub is_const: bool,
    pub annotations: Annotations,
    /// A [`StmtKind::Block`].
    pub body: Option<Stmt>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum StructKeyword {
    Struct,
    Class,
    Interface,
}

#[derive(Debug)]
pub struct Struct {
    pub keyword: StructKeyword,
    pub attributes: Vec<Attribute>,
    /// Its last segment has arguments if it specializes a template.
    pub name: Option<Path>,
    pub bases: Vec<Path>,
    /// `None` in `struct S;`.
    pub members: Option<Vec<Item>>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Enum {
    pub name: Option<Ident>,
    pub is_scoped: bool,
    pub underlying: Option<Specifiers>,
    pub enumerators: Option<Vec<(Ident, Option<Expr>)>>,
    pub span: Span,
}

#[derive(Debug)]
pub struct TemplateParameter {
    pub name: Option<Ident>,
    /// `None` for `typename T`.
    pub value_type: Option<Specifiers>,
    pub default: Option<TemplateArgument>,
    pub span: Span,
}

/// A declaration, in a file, a namespace, a struct, a constant buffer or a block.
#[derive(Debug)]
pub enum Item {
    Variables(Box<Variables>),
    Typedef(Box<Variables>),
    Function(Box<Function>),
    /// `template<...> item`. An explicit specialization has no parameters.
    Template(Vec<TemplateParameter>, Box<Item>),
    Namespace(Option<Ident>, Vec<Item>),
    /// `cbuffer` or `tbuffer`.
    Buffer {
        is_texture: bool,
        name: Ident,
        annotations: Box<Annotations>,
        members: Vec<Item>,
    },
    /// `using name = type;`
    Alias(Ident, Box<TypeName>),
    /// `using a::b;`
    Using(Path),
    UsingNamespace(Path),
    StaticAssert(Box<Expr>, Option<String>),
}

#[derive(Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub attributes: Vec<Attribute>,
    pub span: Span,
}

#[derive(Debug)]
pub enum StmtKind {
    Empty,
    Expr(Expr),
    Item(Item),
    Block(Vec<Stmt>),
    If(Condition, Box<Stmt>, Option<Box<Stmt>>),
    For {
        start: Box<Stmt>,
        condition: Option<Condition>,
        step: Option<Expr>,
        body: Box<Stmt>,
    },
    While(Condition, Box<Stmt>),
    DoWhile(Box<Stmt>, Expr),
    Switch(Condition, Box<Stmt>),
    /// A label is a statement of its own, before those that it labels.
    Case(Expr),
    Default,
    Break,
    Continue,
    Discard,
    Return(Option<Expr>),
    Error,
}

#[derive(Debug)]
pub enum Condition {
    Expr(Expr),
    /// `if (int x = f())`
    Declaration(Box<Variables>),
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum FloatSuffix {
    None,
    Half,
    Float,
    Double,
}

#[derive(Debug)]
pub enum ExprKind {
    Bool(bool),
    /// A character is an integer too. `longs` counts the `l`s of the suffix.
    Integer {
        value: u64,
        is_unsigned: bool,
        longs: u8,
        is_decimal: bool,
    },
    Float(f64, FloatSuffix),
    /// Adjacent strings are joined, and escapes are resolved.
    String(String),
    Path(Box<Path>),
    This,
    /// `+value`
    Plus(Box<Expr>),
    Unary(UnaryOp, Box<Expr>),
    /// `++` is [`BinaryOp::Add`] and `--` is [`BinaryOp::Subtract`].
    Step {
        op: BinaryOp,
        is_postfix: bool,
        operand: Box<Expr>,
    },
    /// The span is the operator's.
    Binary(BinaryOp, Span, Box<Expr>, Box<Expr>),
    /// `=`, or `op=`. The span is the operator's.
    Assign(Option<BinaryOp>, Span, Box<Expr>, Box<Expr>),
    Comma(Box<Expr>, Box<Expr>),
    Conditional(Box<Expr>, Box<Expr>, Box<Expr>),
    /// The callee may be a path that names a type, as in `float3(1, 2, 3)`.
    Call(Box<Expr>, Vec<Expr>),
    /// `a.b`, `a.Load<T>` or `a.Base::f`.
    Member(Box<Expr>, Box<Path>),
    Index(Box<Expr>, Box<Expr>),
    Cast(Box<TypeName>, Box<Expr>),
    /// `{ a, b }`
    List(Vec<Expr>),
    SizeOf(Box<TemplateArgument>),
    Error,
}
