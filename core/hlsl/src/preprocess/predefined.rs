//! The macros that DXC defines, and those whose value depends on where they stand.

use std::fmt::Write;
use std::rc::Rc;

use dixel_dxil::Stage;
use dixel_ir::Diagnostic;

use super::Preprocessor;
use super::lexer::Lexer;
use super::literal::string_value;
use super::macros::{Builtin, Macro};
use super::token::{Kind, Token};
use crate::{Language, Options};

/// The name of the text that holds the predefined macros and those of `-D`.
pub const COMMAND_LINE: &str = "<command line>";

const FIXED: &str = "\
#define __hlsl_dx_compiler 1
#define __DXC_VERSION_MAJOR 1
#define __DXC_VERSION_MINOR 9
#define __DXC_VERSION_RELEASE 2607
#define __DXC_VERSION_COMMITS 0
#define __llvm__ 1
#define __clang__ 1
#define __clang_major__ 3
#define __clang_minor__ 7
#define __clang_patchlevel__ 0
#define __GNUC__ 4
#define __GNUC_MINOR__ 2
#define __GNUC_PATCHLEVEL__ 1
#define __dixel__ 1
";

pub fn definitions(options: &Options) -> String {
    let mut text = String::from(FIXED);
    let mut define = |name: &str, value: &dyn std::fmt::Display| {
        // The empty line keeps a value that ends in a backslash from swallowing the next definition.
        let _ = writeln!(text, "{}\n", format!("#define {name} {value}").replace(['\n', '\r'], " "));
    };
    let year = match options.language {
        Language::Hlsl2016 => 2016,
        Language::Hlsl2017 => 2017,
        Language::Hlsl2018 => 2018,
        Language::Hlsl2021 => 2021,
        Language::Hlsl202x => 2029,
    };
    define("__HLSL_VERSION", &year);
    if options.native_16_bit {
        define("__HLSL_ENABLE_16_BIT", &1);
    }
    for &stage in Stage::ALL.iter().filter(|&&stage| stage == Stage::Library || stage.profile_prefix() != "lib") {
        define(&format!("__SHADER_STAGE_{}", stage.name().to_uppercase()), &(stage as u32));
    }
    define("__SHADER_TARGET_STAGE", &(options.target.stage as u32));
    define("__SHADER_TARGET_MAJOR", &options.target.shader_model.major);
    define("__SHADER_TARGET_MINOR", &options.target.shader_model.minor);
    for (name, value) in &options.defines {
        define(name, value);
    }
    text
}

impl Preprocessor<'_> {
    pub(super) fn define_builtins(&mut self) {
        for &builtin in Builtin::ALL {
            let definition = Macro { builtin: Some(builtin), ..Macro::default() };
            self.macros.set(self.names.intern(builtin.name()), Some(Rc::new(definition)));
        }
    }

    /// The token that replaces `name`, if any does.
    pub(super) fn builtin(&mut self, builtin: Builtin, name: Token) -> Option<Token> {
        let number = match builtin {
            Builtin::Line => self.sources.presumed(name.span)?.1 as usize,
            Builtin::IncludeLevel => self.open_files.len() - 1,
            Builtin::Counter => {
                self.counter += 1;
                self.counter - 1
            }
            Builtin::File | Builtin::BaseFile => {
                let main = &self.sources.files()[0].name;
                let file = if builtin == Builtin::File { self.sources.presumed(name.span)?.0 } else { main }.to_owned();
                return Some(self.string_token(&file, name));
            }
            // The output must not depend on the clock.
            Builtin::Date => return Some(self.string_token("Jan  1 1970", name)),
            Builtin::Time => return Some(self.string_token("00:00:00", name)),
            Builtin::Pragma => {
                let operand = self.operand(name)?;
                self.pragma_operator(operand, name).unwrap_or_else(|diagnostic| self.report(diagnostic));
                return None;
            }
            Builtin::HasInclude => {
                let operand = self.operand(name)?;
                let header = self.header_name(operand, name.span).map_err(|error| self.report(error)).ok()?;
                self.find_file(&header).is_some().into()
            }
            _ => self.operand(name).map(|_| 0)?,
        };
        Some(Token { kind: Kind::Number, name: self.names.intern(&number.to_string()), ..name })
    }

    fn operand(&mut self, name: Token) -> Option<Vec<Token>> {
        if !self.parenthesis_follows() {
            self.report(Diagnostic::error(format!("missing '(' after '{}'", self.text(name))).at(name.span));
            return None;
        }
        self.parenthesized(name, 0)?.0.pop()
    }

    fn pragma_operator(&mut self, operand: Vec<Token>, name: Token) -> Result<(), Diagnostic> {
        let [string @ Token { kind: Kind::String, .. }] = self.expand_all(operand)[..] else {
            return Err(Diagnostic::error("_Pragma takes a parenthesized string literal").at(name.span));
        };
        let text = string_value(self.text(string));
        self.spend(text.len(), name.span);
        let mut lexer = Lexer::new(text.into(), 0);
        let tokens = std::iter::repeat_with(|| Token { span: name.span, ..lexer.next(self.names) });
        let tokens = tokens.take_while(|token| token.kind != Kind::End).collect();
        self.pragma(tokens, name.span)
    }
}
