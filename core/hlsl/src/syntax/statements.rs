//! Statements.

use dixel_ir::Span;

use super::Keyword;
use super::ast::{Attribute, Condition, Stmt, StmtKind, Variables};
use super::items::Context;
use super::parser::{Parse, Parser};
use super::scopes::Meaning;
use crate::preprocess::token::Kind;

impl Parser<'_> {
    /// The block at the cursor, in the current scope.
    pub fn block(&mut self) -> Parse<Stmt> {
        let start = self.token.span;
        self.expect(Kind::LeftBrace)?;
        let mut statements = Vec::new();
        while !matches!(self.token.kind, Kind::RightBrace | Kind::End) {
            let (position, span) = (self.position, self.token.span);
            statements.push(self.statement().unwrap_or_else(|_| {
                self.recover(position);
                Stmt { kind: StmtKind::Error, attributes: Vec::new(), span }
            }));
        }
        self.close_brace(start);
        Ok(Stmt { kind: StmtKind::Block(statements), attributes: Vec::new(), span: self.since(start) })
    }

    fn statement(&mut self) -> Parse<Stmt> {
        self.nested(|this| {
            let mut attributes = this.attributes()?;
            let start = this.token.span;
            let kind = match this.keyword() {
                Some(Keyword::If) => this.in_new_scope(Self::if_chain),
                Some(Keyword::For) => this.in_new_scope(Self::for_loop),
                Some(Keyword::While | Keyword::Switch) => this.in_new_scope(Self::while_or_switch),
                Some(Keyword::Do) => this.do_loop(),
                _ if this.at(Kind::LeftBrace) => this.in_new_scope(Self::block).map(|block| block.kind),
                _ => this.simple_statement(&mut attributes),
            }?;
            Ok(Stmt { kind, attributes, span: this.since(start) })
        })
    }

    /// A statement that holds no other. A declaration takes the attributes.
    fn simple_statement(&mut self, attributes: &mut Vec<Attribute>) -> Parse<StmtKind> {
        let (kind, after) = match self.keyword() {
            Some(Keyword::Case | Keyword::Default) => return self.label(),
            _ if self.eat_keyword(Keyword::Break) => (StmtKind::Break, "'break'"),
            _ if self.eat_keyword(Keyword::Continue) => (StmtKind::Continue, "'continue'"),
            _ if self.eat_keyword(Keyword::Discard) => (StmtKind::Discard, "'discard'"),
            _ if self.eat_keyword(Keyword::Return) => {
                let value = if self.at(Kind::Semicolon) { None } else { Some(self.expression()?) };
                (StmtKind::Return(value), "return statement")
            }
            _ if self.at(Kind::Semicolon) => (StmtKind::Empty, "statement"),
            _ if self.at_declaration() => {
                let item = self.item(std::mem::take(attributes), &mut Context::Block)?;
                return Ok(item.map_or(StmtKind::Empty, StmtKind::Item));
            }
            _ => (StmtKind::Expr(self.expression()?), "expression"),
        };
        self.semicolon(after)?;
        Ok(kind)
    }

    fn at_declaration(&self) -> bool {
        matches!(self.keyword(), Some(Keyword::Typedef | Keyword::Using | Keyword::StaticAssert))
            || self.at_static_assert()
            || self.specifier_keyword_at(self.position)
            || self.look_at_path(self.position).is_some_and(|(meaning, end)| {
                let kind = |ahead: usize| self.token_at(end + ahead).kind;
                let is_type = meaning.is_some_and(Meaning::is_type);
                match kind(0) {
                    // After an unknown name, it is a misspelt type or one that depends on a template's parameter.
                    Kind::Word => is_type || meaning.is_none(),
                    Kind::LeftParen => is_type && [1, 2, 3].map(kind) == [Kind::Word, Kind::RightParen, Kind::Equal],
                    _ => is_type,
                }
            })
    }

    fn label(&mut self) -> Parse<StmtKind> {
        let kind = if self.eat_keyword(Keyword::Default) {
            StmtKind::Default
        } else {
            self.advance();
            StmtKind::Case(self.assignment()?)
        };
        self.expect(Kind::Colon)?;
        Ok(kind)
    }

    /// The body of a branch or a loop. Labels take the statement after them along.
    fn body(&mut self) -> Parse<Box<Stmt>> {
        let is_label = |statement: &Stmt| matches!(statement.kind, StmtKind::Case(_) | StmtKind::Default);
        let first = self.in_new_scope(Self::statement)?;
        if !is_label(&first) {
            return Ok(first.into());
        }
        let (start, mut statements) = (first.span, vec![first]);
        while statements.last().is_some_and(is_label) {
            statements.push(self.statement()?);
        }
        Ok(Stmt { kind: StmtKind::Block(statements), attributes: Vec::new(), span: self.since(start) }.into())
    }

    fn condition(&mut self) -> Parse<Condition> {
        if !self.at_declaration() {
            return self.expression().map(Condition::Expr);
        }
        let specifiers = self.specifiers()?;
        let name = self.declared_name()?;
        let declarator = self.declarator(Some(name), Meaning::Value)?;
        if declarator.initializer.is_none() {
            return Err(self.error("variable declaration in condition must have an initializer", declarator.span));
        }
        Ok(Condition::Declaration(
            Variables { attributes: Vec::new(), specifiers, declarators: vec![declarator] }.into(),
        ))
    }

    /// The keyword at the cursor, and the condition in parentheses after it.
    fn keyword_and_condition(&mut self) -> Parse<Condition> {
        self.advance();
        self.expect(Kind::LeftParen)?;
        self.bracketed(Kind::RightParen, Self::condition)
    }

    /// Reads `else if` by a loop, as generated code has hundreds.
    fn if_chain(&mut self) -> Parse<StmtKind> {
        let mut links: Vec<(Span, Vec<Attribute>, Condition, Box<Stmt>)> = Vec::new();
        let mut attributes = Vec::new();
        let mut otherwise = loop {
            links.push((self.token.span, attributes, self.keyword_and_condition()?, self.body()?));
            if !self.eat_keyword(Keyword::Else) {
                break None;
            }
            let mut position = self.position;
            while self.token_at(position).kind == Kind::LeftBracket {
                position = self.after_brackets(position);
            }
            if Keyword::of(self.token_at(position).name) != Some(Keyword::If) {
                break Some(self.body()?);
            }
            attributes = self.attributes()?;
            self.descend()?;
        };
        while let Some((start, attributes, condition, then)) = links.pop() {
            let kind = StmtKind::If(condition, then, otherwise);
            otherwise = Some(Stmt { kind, attributes, span: self.since(start) }.into());
        }
        Ok(otherwise.map_or(StmtKind::Error, |first| first.kind))
    }

    fn for_loop(&mut self) -> Parse<StmtKind> {
        self.advance();
        self.expect(Kind::LeftParen)?;
        let span = self.token.span;
        let kind = self.simple_statement(&mut Vec::new())?;
        if !matches!(kind, StmtKind::Empty | StmtKind::Expr(_) | StmtKind::Item(_)) {
            return Err(self.error("expected a declaration or an expression", span));
        }
        let start = Box::new(Stmt { kind, attributes: Vec::new(), span: self.since(span) });
        let condition = if self.at(Kind::Semicolon) { None } else { Some(self.condition()?) };
        self.expect(Kind::Semicolon)?;
        let step = if self.at(Kind::RightParen) { None } else { Some(self.expression()?) };
        self.expect(Kind::RightParen)?;
        Ok(StmtKind::For { start, condition, step, body: self.body()? })
    }

    fn while_or_switch(&mut self) -> Parse<StmtKind> {
        let make = if self.keyword() == Some(Keyword::While) { StmtKind::While } else { StmtKind::Switch };
        Ok(make(self.keyword_and_condition()?, self.body()?))
    }

    fn do_loop(&mut self) -> Parse<StmtKind> {
        self.advance();
        let body = self.body()?;
        if !self.eat_keyword(Keyword::While) {
            return Err(self.expected("'while' after the body of 'do'"));
        }
        self.expect(Kind::LeftParen)?;
        let condition = self.bracketed(Kind::RightParen, Self::expression)?;
        self.semicolon("do/while statement")?;
        Ok(StmtKind::DoWhile(body, condition))
    }
}
