//! Keywords. They are interned first, so a name's number tells whether it is one.

use dixel_ir::{Id, keyword_enum};

use crate::modifiers::Modifiers;
use crate::names::{Name, Names};

keyword_enum!(Keyword {
    Break = "break", Case = "case", Continue = "continue", Default = "default", Discard = "discard", Do = "do",
    Else = "else", For = "for", If = "if", Return = "return", Switch = "switch", While = "while",
    False = "false", True = "true", This = "this", SizeOf = "sizeof", Operator = "operator",
    Register = "register", PackOffset = "packoffset", SamplerState = "sampler_state",
    CBuffer = "cbuffer", TBuffer = "tbuffer", Namespace = "namespace", Template = "template",
    Technique = "technique", CapitalTechnique = "Technique", Technique10 = "technique10", Technique11 = "technique11",
    Typedef = "typedef", Using = "using", StaticAssert = "_Static_assert",

    Struct = "struct", Class = "class", Interface = "interface", Enum = "enum", Typename = "typename",
    Unsigned = "unsigned", Auto = "auto", DeclType = "decltype", OldDeclType = "__decltype",

    Const = "const", Static = "static", Extern = "extern", Uniform = "uniform", GroupShared = "groupshared",
    Shared = "shared", Volatile = "volatile", Inline = "inline", Export = "export", In = "in", Out = "out",
    InOut = "inout", RowMajor = "row_major", ColumnMajor = "column_major", SNorm = "snorm", UNorm = "unorm",
    Linear = "linear", Centroid = "centroid", NoInterpolation = "nointerpolation", NoPerspective = "noperspective",
    Point = "point", Line = "line", Triangle = "triangle", LineAdj = "lineadj", TriangleAdj = "triangleadj",

    Precise = "precise", ReorderCoherent = "reordercoherent", GloballyCoherent = "globallycoherent",
    Sample = "sample", Center = "center", Indices = "indices", Vertices = "vertices", Primitives = "primitives",
    Payload = "payload",

    Asm = "asm", Catch = "catch", Char = "char", ConstCast = "const_cast", Delete = "delete",
    DynamicCast = "dynamic_cast", Explicit = "explicit", Friend = "friend", Goto = "goto", Long = "long",
    Mutable = "mutable", New = "new", Private = "private", Protected = "protected", Public = "public",
    ReinterpretCast = "reinterpret_cast", Short = "short", Signed = "signed", StaticCast = "static_cast",
    Throw = "throw", Try = "try", TypeId = "typeid", Union = "union", Virtual = "virtual",
});

impl Keyword {
    /// The empty name, then the keywords.
    pub fn names() -> Names {
        let mut names = Names::default();
        for text in [""].into_iter().chain(Self::ALL.iter().map(|keyword| keyword.name())) {
            names.intern(text);
        }
        names
    }

    pub fn of(name: Name) -> Option<Self> {
        Self::ALL.get(name.index().checked_sub(1)?).copied()
    }

    /// Whether only a type's specifiers start with it.
    pub fn starts_type(self) -> bool {
        (Self::Struct..Self::Precise).contains(&self)
    }

    /// Whether it is a modifier before another word, and a name elsewhere.
    pub fn is_contextual(self) -> bool {
        (Self::Precise..=Self::Payload).contains(&self)
    }

    /// Whether it is C++'s, and has no use in HLSL.
    pub fn is_reserved(self) -> bool {
        self >= Self::Asm
    }

    pub fn modifier(self) -> Option<Modifiers> {
        match self {
            Self::ReorderCoherent => Some(Modifiers::empty()),
            Self::InOut => Some(Modifiers::IN | Modifiers::OUT),
            _ if (Self::Const..=Self::Payload).contains(&self) => Modifiers::iter_names(&Modifiers::all())
                .find_map(|(word, flag)| word.eq_ignore_ascii_case(self.name()).then_some(flag)),
            _ => None,
        }
    }
}
