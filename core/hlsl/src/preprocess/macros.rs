//! `#define`, `#undef`, and the table that they change.

use std::rc::Rc;

use dixel_ir::{Diagnostic, Id, Span, keyword_enum};
use rustc_hash::FxHashMap;

use super::Preprocessor;
use super::token::{Kind, Token};
use crate::names::Name;

keyword_enum!(Builtin {
    Line = "__LINE__", File = "__FILE__", BaseFile = "__BASE_FILE__", IncludeLevel = "__INCLUDE_LEVEL__",
    Counter = "__COUNTER__", Date = "__DATE__", Time = "__TIME__", Pragma = "_Pragma",
    HasInclude = "__has_include", HasFeature = "__has_feature", HasExtension = "__has_extension",
    HasFunction = "__has_builtin", HasAttribute = "__has_attribute", HasCppAttribute = "__has_cpp_attribute",
});

#[derive(Default)]
pub struct Macro {
    pub name: Span,
    /// `None` if it takes no parentheses.
    pub parameters: Option<Vec<Name>>,
    /// The last parameter takes all remaining arguments.
    pub variadic: bool,
    pub body: Vec<Piece>,
    pub builtin: Option<Builtin>,
}

#[derive(Clone, Copy)]
pub struct Piece {
    pub token: Token,
    pub parameter: Option<usize>,
}

impl Macro {
    pub fn body_span(&self) -> Span {
        let ends = self.body.first().zip(self.body.last());
        ends.map_or(self.name, |(first, last)| Span { start: first.token.span.start, end: last.token.span.end })
    }

    fn means_the_same_as(&self, other: &Self) -> bool {
        let shape = |(index, piece): (usize, &Piece)| {
            (piece.token.kind, piece.token.name, index > 0 && piece.token.follows_space)
        };
        (&self.parameters, self.variadic, self.builtin) == (&other.parameters, other.variadic, other.builtin)
            && self.body.iter().enumerate().map(shape).eq(other.body.iter().enumerate().map(shape))
    }
}

#[derive(Clone, Default)]
struct Slot {
    definition: Option<Rc<Macro>>,
    expanding: bool,
}

/// Indexed by name, because every word of the input is looked up.
#[derive(Default)]
pub struct Macros(Vec<Slot>);

impl Macros {
    pub fn get(&self, name: Name) -> Option<&Rc<Macro>> {
        self.0.get(name.index())?.definition.as_ref()
    }

    pub fn is_expanding(&self, name: Name) -> bool {
        self.0.get(name.index()).is_some_and(|slot| slot.expanding)
    }

    pub fn set_expanding(&mut self, name: Name, expanding: bool) {
        self.slot(name).expanding = expanding;
    }

    /// Gives the definition that it replaces.
    pub fn set(&mut self, name: Name, definition: Option<Rc<Macro>>) -> Option<Rc<Macro>> {
        std::mem::replace(&mut self.slot(name).definition, definition)
    }

    fn slot(&mut self, name: Name) -> &mut Slot {
        if self.0.len() <= name.index() {
            self.0.resize(name.index() + 1, Slot::default());
        }
        &mut self.0[name.index()]
    }
}

impl Preprocessor<'_> {
    pub(super) fn macro_name(&mut self) -> Result<Token, Diagnostic> {
        let name = self.next_in_line();
        match name.kind {
            Kind::Word if self.text(name) != "defined" => Ok(name),
            Kind::Word => Err(Diagnostic::error("'defined' cannot be used as a macro name").at(name.span)),
            Kind::End => Err(Diagnostic::error("macro name missing").at(name.span)),
            _ => Err(Diagnostic::error("macro name must be an identifier").at(name.span)),
        }
    }

    pub(super) fn undefine(&mut self) -> Result<(), Diagnostic> {
        let name = self.macro_name()?;
        self.macros.set(name.name, None);
        self.expect_end_of_line("undef");
        Ok(())
    }

    pub(super) fn define(&mut self) -> Result<(), Diagnostic> {
        let name = self.macro_name()?;
        let mut definition = Macro { name: name.span, ..Macro::default() };
        let mut positions = FxHashMap::default();
        let mut token = self.next_in_line();
        if token.kind == Kind::LeftParen && !token.follows_space {
            positions = self.parameters(&mut definition)?;
            token = self.next_in_line();
        }
        while token.kind != Kind::End {
            let parameter = positions.get(&token.name).copied().filter(|_| token.kind == Kind::Word);
            definition.body.push(Piece { token, parameter });
            token = self.next_in_line();
        }
        check_operators(&definition)?;

        let definition = Rc::new(definition);
        if let Some(previous) = self.macros.set(name.name, Some(definition.clone()))
            && !previous.means_the_same_as(&definition)
        {
            let warning = Diagnostic::warning(format!("'{}' macro redefined", self.text(name))).at(name.span);
            self.report(match previous.builtin {
                None => warning.with_label(previous.name, "previous definition is here"),
                Some(_) => warning,
            });
        }
        Ok(())
    }

    /// Reads up to the closing parenthesis, and gives each parameter's position.
    fn parameters(&mut self, definition: &mut Macro) -> Result<FxHashMap<Name, usize>, Diagnostic> {
        let mut positions = FxHashMap::default();
        let parameters = definition.parameters.insert(Vec::new());
        loop {
            let mut token = self.next_in_line();
            let name = match token.kind {
                Kind::RightParen if parameters.is_empty() => return Ok(positions),
                Kind::Ellipsis => self.names.intern("__VA_ARGS__"),
                Kind::Word => token.name,
                _ => return Err(Diagnostic::error("expected a name in the macro's parameter list").at(token.span)),
            };
            if positions.insert(name, parameters.len()).is_some() {
                let message = format!("duplicate macro parameter name '{}'", &self.names[name]);
                return Err(Diagnostic::error(message).at(token.span));
            }
            parameters.push(name);
            if token.kind == Kind::Word {
                token = self.next_in_line();
            }
            if token.kind == Kind::Ellipsis {
                definition.variadic = true;
                token = self.next_in_line();
            }
            match token.kind {
                Kind::RightParen => return Ok(positions),
                Kind::Comma if !definition.variadic => {}
                _ => return Err(Diagnostic::error("missing ')' in macro parameter list").at(token.span)),
            }
        }
    }
}

fn check_operators(definition: &Macro) -> Result<(), Diagnostic> {
    let body = &definition.body;
    for (index, Piece { token, .. }) in body.iter().enumerate() {
        let message = match token.kind {
            Kind::HashHash if index == 0 => "'##' cannot appear at start of macro expansion",
            Kind::HashHash if index + 1 == body.len() => "'##' cannot appear at end of macro expansion",
            Kind::Hash
                if definition.parameters.is_some()
                    && body.get(index + 1).is_none_or(|next| next.parameter.is_none()) =>
            {
                "'#' is not followed by a macro parameter"
            }
            _ => continue,
        };
        return Err(Diagnostic::error(message).at(token.span));
    }
    Ok(())
}
