//! Expressions. Chains of operators are read by loops, so that only brackets recurse.

use dixel_ir::Span;

use super::Keyword;
use super::ast::{Expr, ExprKind, TemplateArgument};
use super::parser::{Parse, Parser, is_identifier};
use super::paths::Place;
use super::scopes::Meaning;
use crate::preprocess::literal::{self, Number};
use crate::preprocess::token::Kind;
use crate::tree::{BinaryOp, UnaryOp};

/// The start of an expression that groups to the right, waiting for its last operand.
enum Open {
    Assign(Option<BinaryOp>, Span, Box<Expr>),
    Conditional(Box<Expr>, Box<Expr>),
}

/// The operation of `+=` and its like, or `Some(None)` for `=`.
fn assignment_operator(kind: Kind) -> Option<Option<BinaryOp>> {
    let operation = kind.spelling().filter(|_| kind.precedence().is_none())?.strip_suffix('=')?;
    Some(BinaryOp::from_name(operation))
}

fn step(kind: Kind, is_postfix: bool, operand: Box<Expr>) -> ExprKind {
    ExprKind::Step { op: if kind == Kind::PlusPlus { BinaryOp::Add } else { BinaryOp::Subtract }, is_postfix, operand }
}

impl Parser<'_> {
    fn node(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: self.since(start) }
    }

    pub fn expression(&mut self) -> Parse<Expr> {
        self.chain(|this| {
            let mut left = this.assignment()?;
            while this.eat(Kind::Comma) {
                this.sink()?;
                let right = this.assignment()?;
                left = this.node(left.span, ExprKind::Comma(left.into(), right.into()));
            }
            Ok(left)
        })
    }

    /// An expression without a comma, or a list in braces.
    pub fn initializer(&mut self) -> Parse<Expr> {
        let start = self.token.span;
        if !self.eat(Kind::LeftBrace) {
            return self.assignment();
        }
        let elements = self.list(Kind::RightBrace, Self::initializer)?;
        Ok(self.node(start, ExprKind::List(elements)))
    }

    pub fn assignment(&mut self) -> Parse<Expr> {
        self.chain(|this| {
            let mut open = Vec::new();
            let mut last = loop {
                let operand = this.binary(1)?;
                if let Some(op) = assignment_operator(this.token.kind) {
                    open.push(Open::Assign(op, this.advance().span, operand.into()));
                } else if this.eat(Kind::Question) {
                    open.push(Open::Conditional(operand.into(), this.bracketed(Kind::Colon, Self::expression)?.into()));
                } else {
                    break operand;
                }
                this.descend()?;
            };
            while let Some(start) = open.pop() {
                last = match start {
                    Open::Assign(op, span, target) => {
                        this.node(target.span, ExprKind::Assign(op, span, target, last.into()))
                    }
                    Open::Conditional(test, then) => {
                        this.node(test.span, ExprKind::Conditional(test, then, last.into()))
                    }
                };
            }
            Ok(last)
        })
    }

    fn binary_operator(&self, weakest: u8) -> Option<(BinaryOp, u8)> {
        let kind = self.token.kind;
        let closes = self.in_angles && matches!(kind, Kind::Greater | Kind::ShiftRight);
        let precedence = kind.precedence().filter(|&precedence| precedence >= weakest && !closes)?;
        Some((BinaryOp::from_name(kind.spelling()?)?, precedence))
    }

    fn binary(&mut self, weakest: u8) -> Parse<Expr> {
        self.chain(|this| {
            let mut left = this.unary()?;
            while let Some((op, precedence)) = this.binary_operator(weakest) {
                let operator = this.advance().span;
                this.sink()?;
                let right = this.nested(|this| this.binary(precedence + 1))?;
                // With the operator, so that `a + b` in a macro's body covers the macro's use.
                let start = this.sources.join(left.span, operator);
                left = this.node(start, ExprKind::Binary(op, operator, left.into(), right.into()));
            }
            Ok(left)
        })
    }

    fn operand(&mut self) -> Parse<Box<Expr>> {
        self.nested(Self::unary).map(Box::new)
    }

    fn unary(&mut self) -> Parse<Expr> {
        let (first, start) = (self.token.kind, self.token.span);
        let kind = match first {
            Kind::Plus | Kind::Minus | Kind::Bang | Kind::Tilde | Kind::PlusPlus | Kind::MinusMinus => {
                self.advance();
                let operand = self.operand()?;
                match first {
                    Kind::Plus => ExprKind::Plus(operand),
                    Kind::Minus => ExprKind::Unary(UnaryOp::Negate, operand),
                    Kind::Bang => ExprKind::Unary(UnaryOp::Not, operand),
                    Kind::Tilde => ExprKind::Unary(UnaryOp::Complement, operand),
                    _ => step(first, false, operand),
                }
            }
            Kind::Star | Kind::Amp => {
                return Err(
                    self.error(format!("operator '{}' is not supported: HLSL has no pointers", self.text()), start)
                );
            }
            Kind::LeftParen if self.at_cast() => self.cast()?,
            Kind::Word if self.eat_keyword(Keyword::SizeOf) => self.size_of()?,
            _ => return self.postfix(),
        };
        Ok(self.node(start, kind))
    }

    fn at_cast(&self) -> bool {
        let inside = self.position + 1;
        self.specifier_keyword_at(inside)
            || self.look_at_path(inside).is_some_and(|(meaning, end)| {
                let [next, after] = [end, end + 1].map(|position| self.token_at(position).kind);
                match meaning {
                    Some(meaning) => Meaning::is_type(meaning) && next != Kind::LeftParen,
                    // Only a cast could stand here, so the name is a misspelt type.
                    None => next == Kind::RightParen && matches!(after, Kind::Word | Kind::Number),
                }
            })
    }

    fn cast(&mut self) -> Parse<ExprKind> {
        self.advance();
        let ty = self.bracketed(Kind::RightParen, |this| this.type_name().map(Box::new))?;
        Ok(ExprKind::Cast(ty, self.operand()?))
    }

    fn size_of(&mut self) -> Parse<ExprKind> {
        let operand = if self.at(Kind::LeftParen) && self.type_at(self.position + 1) {
            self.advance();
            TemplateArgument::Type(self.bracketed(Kind::RightParen, Self::type_name)?)
        } else {
            TemplateArgument::Value(*self.operand()?)
        };
        Ok(ExprKind::SizeOf(operand.into()))
    }

    fn postfix(&mut self) -> Parse<Expr> {
        let mut base = self.primary()?;
        loop {
            let (next, start) = (self.token.kind, base.span);
            match next {
                Kind::LeftParen | Kind::LeftBracket | Kind::Dot | Kind::PlusPlus | Kind::MinusMinus => self.advance(),
                Kind::Arrow => return Err(self.error("operator '->' is not supported; use '.'", self.token.span)),
                _ => return Ok(base),
            };
            self.sink()?;
            let operand = Box::new(base);
            let kind = match next {
                Kind::LeftParen => ExprKind::Call(operand, self.list(Kind::RightParen, Self::assignment)?),
                Kind::LeftBracket => {
                    ExprKind::Index(operand, self.bracketed(Kind::RightBracket, Self::expression)?.into())
                }
                Kind::Dot => ExprKind::Member(operand, self.path(Place::Member)?.into()),
                _ => step(next, true, operand),
            };
            base = self.node(start, kind);
        }
    }

    fn primary(&mut self) -> Parse<Expr> {
        let (first, start) = (self.token.kind, self.token.span);
        let kind = match first {
            Kind::LeftParen => {
                self.advance();
                self.bracketed(Kind::RightParen, Self::expression)?.kind
            }
            Kind::Number | Kind::Character => self.number(),
            Kind::String => ExprKind::String(self.strings()),
            _ if self.eat_keyword(Keyword::True) => ExprKind::Bool(true),
            _ if self.eat_keyword(Keyword::False) => ExprKind::Bool(false),
            _ if self.eat_keyword(Keyword::This) => ExprKind::This,
            _ if self.eat_keyword(Keyword::Typename) => ExprKind::Path(self.path(Place::Type)?.into()),
            _ if is_identifier(self.token)
                || self.at(Kind::ColonColon)
                || self.keyword() == Some(Keyword::Operator) =>
            {
                ExprKind::Path(self.path(Place::Value)?.into())
            }
            _ => return Err(self.expected("an expression")),
        };
        Ok(self.node(start, kind))
    }

    fn number(&mut self) -> ExprKind {
        let number = if self.at(Kind::Number) {
            literal::number(self.text())
        } else {
            let value = literal::character_value(self.text()).map_err(String::from);
            value.map(|value| Number::Integer { value, unsigned: false, long: 0, decimal: true })
        };
        let span = self.advance().span;
        match number {
            Ok(Number::Integer { value, unsigned, long, decimal }) => {
                ExprKind::Integer { value, is_unsigned: unsigned, longs: long, is_decimal: decimal }
            }
            Ok(Number::Float { value, suffix }) => ExprKind::Float(value, suffix),
            Err(message) => {
                self.error(message, span);
                ExprKind::Error
            }
        }
    }

    /// Adjacent strings, joined.
    pub fn strings(&mut self) -> String {
        let mut value = String::new();
        while self.at(Kind::String) {
            value += &literal::string_value(self.text());
            self.advance();
        }
        value
    }
}
