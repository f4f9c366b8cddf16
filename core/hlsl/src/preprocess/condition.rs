//! The arithmetic of `#if`: 64 bits, signed unless an operand is unsigned.

use dixel_ir::{Diagnostic, Span};

use super::Preprocessor;
use super::literal::{self, Number};
use super::token::{Kind, Token};
use crate::limits;

#[derive(Clone, Copy)]
struct Value {
    bits: u64,
    unsigned: bool,
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self { bits: value.into(), unsigned: false }
    }
}

impl Preprocessor<'_> {
    /// Evaluates the rest of the line. After an error it is false.
    pub(super) fn condition(&mut self) -> bool {
        let (tokens, end) = self.line();
        let result = self.reading(tokens, |preprocessor| {
            let mut evaluator = Evaluator { token: preprocessor.next(), preprocessor, depth: 0 };
            let value = evaluator.conditional(true)?;
            evaluator.expect(Kind::End, "token is not a valid binary operator in a preprocessor expression")?;
            Ok(value.bits != 0)
        });
        result.unwrap_or_else(|error: Diagnostic| {
            self.report(error.at(end));
            false
        })
    }
}

struct Evaluator<'p, 'a> {
    preprocessor: &'p mut Preprocessor<'a>,
    token: Token,
    depth: usize,
}

/// `live` is false in an operand whose value cannot matter, where dividing by zero is no error.
impl Evaluator<'_, '_> {
    fn advance(&mut self) -> Token {
        std::mem::replace(&mut self.token, self.preprocessor.next())
    }

    fn expect(&mut self, kind: Kind, message: &str) -> Result<(), Diagnostic> {
        let token = self.advance();
        if token.kind == kind { Ok(()) } else { Err(Diagnostic::error(message).at(token.span)) }
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Result<Value, Diagnostic>) -> Result<Value, Diagnostic> {
        if self.depth == limits::NESTING {
            let message = format!("this expression nests more than {} deep", limits::NESTING);
            return Err(Diagnostic::error(message).at(self.token.span));
        }
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }

    fn conditional(&mut self, live: bool) -> Result<Value, Diagnostic> {
        let condition = self.binary(1, live)?;
        if self.token.kind != Kind::Question {
            return Ok(condition);
        }
        self.advance();
        let holds = condition.bits != 0;
        let first = self.nested(|this| this.conditional(live && holds))?;
        self.expect(Kind::Colon, "expected ':' in preprocessor expression")?;
        let second = self.nested(|this| this.conditional(live && !holds))?;
        Ok(Value { bits: if holds { first.bits } else { second.bits }, unsigned: first.unsigned || second.unsigned })
    }

    fn binary(&mut self, weakest: u8, live: bool) -> Result<Value, Diagnostic> {
        let mut left = self.unary(live)?;
        while let Some(precedence) = self.token.kind.precedence().filter(|&precedence| precedence >= weakest) {
            let operator = self.advance();
            let decided = matches!((operator.kind, left.bits), (Kind::AmpAmp, 0) | (Kind::PipePipe, 1..));
            let right = self.nested(|this| this.binary(precedence + 1, live && !decided))?;
            left = match apply(operator.kind, left, right) {
                Some(value) => value,
                None if !live => Value { bits: 0, unsigned: left.unsigned || right.unsigned },
                None => return Err(Diagnostic::error("division by zero in preprocessor expression").at(operator.span)),
            };
        }
        Ok(left)
    }

    fn unary(&mut self, live: bool) -> Result<Value, Diagnostic> {
        if self.token.kind == Kind::Word && self.preprocessor.text(self.token) == "defined" {
            return self.defined();
        }
        let token = self.advance();
        let text = self.preprocessor.text(token);
        let error = |message: &str| Diagnostic::error(message).at(token.span);
        match token.kind {
            Kind::Word => Ok((text == "true").into()),
            Kind::Number => match literal::number(text).map_err(|message| error(&message))? {
                Number::Integer { value, unsigned, .. } => {
                    Ok(Value { bits: value, unsigned: unsigned || i64::try_from(value).is_err() })
                }
                Number::Float { .. } => Err(error("floating point literal in preprocessor expression")),
            },
            Kind::Character => Ok(Value { bits: literal::character_value(text).map_err(error)?, unsigned: false }),
            Kind::LeftParen => {
                let value = self.nested(|this| this.conditional(live))?;
                self.expect(Kind::RightParen, "expected ')' in preprocessor expression")?;
                Ok(value)
            }
            Kind::Plus | Kind::Minus | Kind::Tilde | Kind::Bang => {
                let value = self.nested(|this| this.unary(live))?;
                Ok(match token.kind {
                    Kind::Minus => Value { bits: value.bits.wrapping_neg(), ..value },
                    Kind::Tilde => Value { bits: !value.bits, ..value },
                    Kind::Bang => (value.bits == 0).into(),
                    _ => value,
                })
            }
            _ => Err(error("expected value in preprocessor expression")),
        }
    }

    fn defined(&mut self) -> Result<Value, Diagnostic> {
        let error = |message: &str, span: Span| Err(Diagnostic::error(message).at(span));
        let mut name = self.preprocessor.next_unexpanded();
        let parenthesized = name.kind == Kind::LeftParen;
        if parenthesized {
            name = self.preprocessor.next_unexpanded();
        }
        if name.kind != Kind::Word {
            return error("expected a macro name after 'defined'", name.span);
        }
        if parenthesized && self.preprocessor.next_unexpanded().kind != Kind::RightParen {
            return error("missing ')' after 'defined'", name.span);
        }
        self.advance();
        Ok(self.preprocessor.macros.get(name.name).is_some().into())
    }
}

/// `None` for a division by zero.
fn apply(operator: Kind, left: Value, right: Value) -> Option<Value> {
    let is_shift = matches!(operator, Kind::ShiftLeft | Kind::ShiftRight);
    let unsigned = left.unsigned || (right.unsigned && !is_shift);
    let widen = |value: Value| if unsigned { i128::from(value.bits) } else { i128::from(value.bits as i64) };
    let (a, b, count) = (widen(left), widen(right), right.bits.min(64));
    let result = match operator {
        Kind::Plus => a + b,
        Kind::Minus => a - b,
        Kind::Star => a.wrapping_mul(b),
        Kind::Slash => a.checked_div(b)?,
        Kind::Percent => a.checked_rem(b)?,
        Kind::ShiftLeft => a << count,
        Kind::ShiftRight => a >> count,
        Kind::Amp => a & b,
        Kind::Pipe => a | b,
        Kind::Caret => a ^ b,
        Kind::AmpAmp => return Some((a != 0 && b != 0).into()),
        Kind::PipePipe => return Some((a != 0 || b != 0).into()),
        Kind::Less => return Some((a < b).into()),
        Kind::Greater => return Some((a > b).into()),
        Kind::LessEqual => return Some((a <= b).into()),
        Kind::GreaterEqual => return Some((a >= b).into()),
        Kind::EqualEqual => return Some((a == b).into()),
        _ => return Some((a != b).into()),
    };
    Some(Value { bits: result as u64, unsigned })
}
