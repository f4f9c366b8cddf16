//! Global variables and functions.

use crate::{Align, AttachmentsId, AttrListId, AttrSetId, CallingConvention, Span, TypeId, keyword_enum};

keyword_enum!(Linkage {
    External = "external", Private = "private", Internal = "internal", AvailableExternally = "available_externally",
    LinkOnce = "linkonce", LinkOnceOdr = "linkonce_odr", Weak = "weak", WeakOdr = "weak_odr", Common = "common",
    Appending = "appending", ExternWeak = "extern_weak",
});

impl Linkage {
    pub fn is_local(self) -> bool {
        matches!(self, Linkage::Private | Linkage::Internal)
    }
}

keyword_enum!(Visibility { Default = "default", Hidden = "hidden", Protected = "protected" });
keyword_enum!(UnnamedAddr { Global = "unnamed_addr", Local = "local_unnamed_addr" });
keyword_enum!(DllStorage { Import = "dllimport", Export = "dllexport" });
keyword_enum!(ComdatKind {
    Any = "any", ExactMatch = "exactmatch", Largest = "largest", NoDeduplicate = "nodeduplicate", SameSize = "samesize",
});

#[derive(Clone, PartialEq, Debug)]
pub struct Comdat {
    pub name: Box<str>,
    pub kind: ComdatKind,
}

/// What global variables and functions have in common.
#[derive(Clone, PartialEq, Debug)]
pub struct Symbol {
    pub linkage: Linkage,
    pub visibility: Visibility,
    pub dso_local: bool,
    pub dll_storage: Option<DllStorage>,
    pub unnamed_addr: Option<UnnamedAddr>,
    pub align: Option<Align>,
    pub section: Option<Box<str>>,
    pub comdat: Option<Comdat>,
    pub attachments: AttachmentsId,
    pub span: Span,
}

impl Default for Symbol {
    fn default() -> Self {
        Self {
            linkage: Linkage::External,
            visibility: Visibility::Default,
            dso_local: false,
            dll_storage: None,
            unnamed_addr: None,
            align: None,
            section: None,
            comdat: None,
            attachments: AttachmentsId::EMPTY,
            span: Span::NONE,
        }
    }
}

impl Symbol {
    /// A local symbol has no visibility, and is always resolved within its module.
    pub fn set_linkage(&mut self, linkage: Linkage) {
        self.linkage = linkage;
        if linkage.is_local() {
            self.visibility = Visibility::Default;
            self.dll_storage = None;
        }
        self.dso_local |= self.is_implicitly_dso_local();
    }

    pub fn is_implicitly_dso_local(&self) -> bool {
        self.linkage.is_local() || (self.visibility != Visibility::Default && self.linkage != Linkage::ExternWeak)
    }
}

/// A global variable. Its name and initializer are kept by the [`crate::Module`].
#[derive(Clone, PartialEq, Debug)]
pub struct Global {
    pub symbol: Symbol,
    pub value_type: TypeId,
    pub is_constant: bool,
    pub externally_initialized: bool,
    /// `Some("")` for `thread_local`, or the model in its parentheses.
    pub thread_local: Option<Box<str>>,
    pub attributes: AttrSetId,
}

impl Global {
    pub fn new(value_type: TypeId) -> Self {
        Self {
            symbol: Symbol::default(),
            value_type,
            is_constant: false,
            externally_initialized: false,
            thread_local: None,
            attributes: AttrSetId::EMPTY,
        }
    }
}

/// A function's header. Its name, type, arguments and blocks are kept by the [`crate::Module`].
#[derive(Clone, PartialEq, Debug)]
pub struct Function {
    pub symbol: Symbol,
    pub convention: CallingConvention,
    pub attributes: AttrListId,
}
