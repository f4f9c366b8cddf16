//! Root signatures that are written as strings.

mod elements;
mod syntax;
#[cfg(test)]
mod tests;
mod values;

use std::ops::Range;

use dixel_dxil::Stage;
use dixel_dxil::root_signature::{Fault, Place, RootSignature, VERSION_1_0, VERSION_1_1, names};
use dixel_ir::{Diagnostic, Module, SourceMap, Span};

use self::elements::Elements;
use crate::tree::{AttributeArgument, Function, Program, find_attribute};
use crate::{Compiled, Options};

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Global,
    Local,
    /// Its flags say which.
    Either,
}

/// A root signature's text, and the string literals that it was joined from.
struct Text<'a> {
    text: &'a str,
    span: Span,
    /// As far as the literals spell the text plainly: the bytes of each, and the address at which it starts.
    literals: Vec<(Range<usize>, usize)>,
}

/// Gives the entry point the root signature of `-rootsig-define`, or else that of its attribute.
///
/// `of_macro` is the macro's string. Whether the signature suits the shader is for the backend to say.
pub fn attach(
    module: &mut Module,
    program: &Program,
    of_macro: Option<&(String, Span)>,
    sources: &SourceMap,
    options: &Options,
) -> Result<(), Diagnostic> {
    let mut functions = program.functions.items().iter().filter(|function| function.body.is_some());
    if options.target.stage == Stage::Library {
        // A library's container holds none of them, but a mistake is still one.
        let entries = functions.filter(|function| find_attribute(&function.attributes, "shader").is_some());
        let check = |(text, span)| Text::new(text, span, sources.text(span)).read(Scope::Global, options).map(drop);
        return entries.filter_map(of_attribute).try_for_each(check);
    }
    let own = functions.find(|function| function.name == options.entry).and_then(of_attribute);
    let chosen = of_macro.map(|(text, span)| (text.as_str(), *span)).or(own);
    let Some(((text, span), function)) = chosen.zip(module.function_named(&options.entry)) else { return Ok(()) };
    let text = Text::new(text, span, sources.text(span));
    let elements = text.read(Scope::Global, options)?;
    if !options.strips_root_signature {
        elements.signature.declare(module, function, &|place| text.span_of_place(&elements, place));
    }
    Ok(())
}

fn of_attribute(function: &Function) -> Option<(&str, Span)> {
    match find_attribute(&function.attributes, "rootsignature")?.arguments.first()? {
        AttributeArgument::String(text, span) => Some((text, *span)),
        _ => None,
    }
}

/// The bytes of a library's global or local root signature.
pub fn serialized(text: &str, span: Span, is_local: bool, options: &Options) -> Result<Vec<u8>, Diagnostic> {
    let scope = if is_local { Scope::Local } else { Scope::Global };
    Ok(Text::new(text, span, "").read(scope, options)?.signature.serialize())
}

/// The bytes of the root signature that [`Options::root_signature_macro`] names.
pub fn of_macro(compiled: &Compiled, sources: &SourceMap, options: &Options) -> Result<Vec<u8>, Diagnostic> {
    let (text, span) = compiled.root_signature_text.as_ref().ok_or_else(|| {
        let name = options.root_signature_macro.as_deref().unwrap_or_default();
        Diagnostic::error(format!("there is no macro '{name}' that holds a root signature"))
            .with_help("name the macro with -E")
    })?;
    Ok(Text::new(text, *span, sources.text(*span)).read(Scope::Either, options)?.signature.serialize())
}

impl<'a> Text<'a> {
    /// `spelling` is the source at `span`.
    fn new(text: &'a str, span: Span, spelling: &str) -> Self {
        let (mut literals, mut address, mut offset) = (Vec::new(), span.start as usize, 0);
        // Between quotation marks, every second piece is a literal's text.
        for (index, piece) in spelling.split('"').enumerate() {
            if index % 2 == 1 {
                if !text[offset..].starts_with(piece) {
                    break;
                }
                literals.push((offset..offset + piece.len(), address));
                offset += piece.len();
            }
            address += piece.len() + 1;
        }
        Self { text, span, literals }
    }

    fn read(&self, scope: Scope, options: &Options) -> Result<Elements, Diagnostic> {
        let version = if options.old_root_signature { VERSION_1_0 } else { VERSION_1_1 };
        let read = syntax::clauses(self.text).and_then(|clauses| Elements::read(clauses, version));
        let error = |message: String, span| Diagnostic::error(format!("in the root signature: {message}")).at(span);
        let mut elements = read.map_err(|mistake| error(mistake.message, self.span_of(mistake.at)))?;
        if scope == Scope::Local {
            elements.signature.flags |= names::LOCAL_ROOT_SIGNATURE;
        }
        match first_fault(&elements.signature, scope) {
            Some(Fault { place, message }) => Err(error(message, self.span_of_place(&elements, place))),
            None => Ok(elements),
        }
    }

    fn span_of_place(&self, elements: &Elements, place: Place) -> Span {
        elements.places.get(&place).map_or(self.span, |range| self.span_of(range.clone()))
    }

    /// The span of some bytes of the text, where the literals spell it plainly. Otherwise that of them all.
    fn span_of(&self, range: Range<usize>) -> Span {
        let literal = self.literals.get(self.literals.partition_point(|(bytes, _)| bytes.end <= range.start));
        literal.map_or(self.span, |(bytes, address)| {
            Span::new(address + range.start - bytes.start, address + range.end.min(bytes.end) - bytes.start)
        })
    }
}

/// What DXC refuses. A signature that is merely too large is left to Direct3D.
fn first_fault(signature: &RootSignature, scope: Scope) -> Option<Fault> {
    if scope == Scope::Global && signature.flags & names::LOCAL_ROOT_SIGNATURE != 0 {
        return Some(Fault {
            place: Place::Flags,
            message: "LOCAL_ROOT_SIGNATURE is for local root signatures".into(),
        });
    }
    [signature.invalid_values(), signature.overlaps(), signature.refusals()].into_iter().flatten().next()
}
