//! Tokens, as the preprocessor and the parser see them.

use dixel_ir::Span;

use crate::names::{Name, Names};

/// The name of a token whose kind tells its text. It is the first that is interned.
pub const NO_TEXT: Name = Name::at(0);

macro_rules! token_kinds {
    ($($kind:ident $text:literal)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Kind {
            /// An identifier or a keyword.
            Word,
            Number,
            Character,
            String,
            /// A character that starts no token, or a quote that is never closed.
            Stray,
            /// The end of the input, of a directive's line or of a macro's argument.
            End,
            $($kind,)*
        }

        impl Kind {
            /// The text of a punctuator.
            pub fn spelling(self) -> Option<&'static str> {
                match self {
                    $(Self::$kind => Some($text),)*
                    _ => None,
                }
            }

            pub fn of_punctuator(text: &[u8]) -> Option<Self> {
                match std::str::from_utf8(text).ok()? {
                    $($text => Some(Self::$kind),)*
                    _ => None,
                }
            }
        }
    };
}

token_kinds! {
    LeftParen "(" RightParen ")" LeftBracket "[" RightBracket "]" LeftBrace "{" RightBrace "}"
    Comma "," Semicolon ";" Colon ":" ColonColon "::" Question "?" Dot "." Ellipsis "..." Arrow "->"
    Hash "#" HashHash "##"
    Plus "+" Minus "-" Star "*" Slash "/" Percent "%" PlusPlus "++" MinusMinus "--"
    Amp "&" Pipe "|" Caret "^" Tilde "~" Bang "!" AmpAmp "&&" PipePipe "||" ShiftLeft "<<" ShiftRight ">>"
    Less "<" Greater ">" LessEqual "<=" GreaterEqual ">=" EqualEqual "==" BangEqual "!="
    Equal "=" PlusEqual "+=" MinusEqual "-=" StarEqual "*=" SlashEqual "/=" PercentEqual "%="
    AmpEqual "&=" PipeEqual "|=" CaretEqual "^=" ShiftLeftEqual "<<=" ShiftRightEqual ">>="
}

impl Kind {
    /// How tightly a binary operator binds, from 1 for `||`.
    pub fn precedence(self) -> Option<u8> {
        Some(match self {
            Self::PipePipe => 1,
            Self::AmpAmp => 2,
            Self::Pipe => 3,
            Self::Caret => 4,
            Self::Amp => 5,
            Self::EqualEqual | Self::BangEqual => 6,
            Self::Less | Self::Greater | Self::LessEqual | Self::GreaterEqual => 7,
            Self::ShiftLeft | Self::ShiftRight => 8,
            Self::Plus | Self::Minus => 9,
            Self::Star | Self::Slash | Self::Percent => 10,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub starts_line: bool,
    pub follows_space: bool,
    /// A macro's name that was met inside that macro, and is therefore never replaced.
    pub painted: bool,
    /// The text of anything but a punctuator, without line splices.
    pub name: Name,
    pub span: Span,
}

impl Token {
    pub fn new(kind: Kind, name: Name, span: Span) -> Self {
        Self { kind, starts_line: false, follows_space: false, painted: false, name, span }
    }

    pub fn end(span: Span) -> Self {
        Self::new(Kind::End, NO_TEXT, span)
    }

    pub fn text(self, names: &Names) -> &str {
        self.kind.spelling().unwrap_or_else(|| &names[self.name])
    }
}

/// The tokens' text, with one space wherever there was any.
pub fn spell(tokens: &[Token], names: &Names) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.follows_space && !text.is_empty() {
            text.push(' ');
        }
        text.push_str(token.text(names));
    }
    text
}
