//! Help on HLSL: an expression's type, and what an intrinsic does.

use dixel_hlsl::builtins;
use dixel_hlsl::modifiers::Modifiers;
use dixel_hlsl::tree::{Argument, Expr, ExprKind, FunctionId, Program, VariableId};

use super::{Help, MOST_ROWS};
use crate::trace::{Spot, Trace};

impl Trace {
    /// About the name under a spot of the source.
    pub(super) fn hover_in_hlsl(&self, spot: &Spot) -> Option<Help> {
        let (program, character) = (self.program.as_ref()?, self.character(spot).filter(|_| spot.stage.is_none())?);
        let file = &self.sources.files()[character.file];
        let bytes = file.line_range(spot.line)?;
        let (line, offset) = (&file.text[bytes.clone()], character.bytes.start - bytes.start);
        let is_letter = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        let word = line[..offset].trim_end_matches(is_letter).len()
            ..line.len() - line[offset..].trim_start_matches(is_letter).len();
        let name = Some(&line[word.clone()]).filter(|_| word.contains(&offset))?;

        let size = |span| self.extents(span).find(|extent| extent.holds(&character)).map(|extent| extent.bytes.len());
        let around = program.exprs.items().iter().filter_map(|expr| Some((size(expr.span)?, expr)));
        let named = around.filter_map(|(size, expr)| Some((size, expression(program, expr, name)?)));
        let declared = || {
            let is_here = |own: &str, span| own == name && size(span).is_some();
            let (variables, functions) = (&program.variables, &program.functions);
            let of_variable = variables.ids().find(|&id| is_here(&variables[id].name, variables[id].span));
            let of_function = || functions.ids().find(|&id| is_here(&functions[id].name, functions[id].span));
            of_variable.map(|id| variable(program, id)).or_else(|| Some(function(program, of_function()?)))
        };
        let help = named.min_by_key(|(size, _)| *size).map(|(_, help)| help).or_else(declared);
        Some(help?.about(line, word))
    }
}

/// Help on `expr`, if `name` is what it refers to.
fn expression(program: &Program, expr: &Expr, name: &str) -> Option<Help> {
    let types = &program.types;
    let typed = || Help::new(format!("{} {name}", types.name(expr.ty)));
    match &expr.kind {
        ExprKind::Variable(id) if program.variables[*id].name == name => Some(variable(program, *id)),
        ExprKind::Call(id, _) if program.functions[*id].name.split('<').next() == Some(name) => {
            Some(function(program, *id))
        }
        ExprKind::Field(base, field) => {
            let fields = &types.as_struct(program.exprs[*base].ty)?.fields;
            (fields.get(*field as usize)?.name == name).then(typed)
        }
        ExprKind::Builtin(builtin, arguments) if builtin.name() == name => {
            let ty = |argument: &Argument| match *argument {
                Argument::In(value) | Argument::Reference(value) => program.exprs[value].ty,
                Argument::Out { ty, .. } => ty,
            };
            let parameters: Vec<String> = arguments.iter().map(|argument| types.name(ty(argument))).collect();
            let mut help = Help::new(format!("{} {name}({})", types.name(expr.ty), parameters.join(", ")));
            let object = arguments.first().and_then(|first| types.as_object(ty(first))).map(|object| object.kind);
            let known = builtins::help(name, object).or_else(|| builtins::help(name, None))?;
            known.signatures.into_iter().take(MOST_ROWS).for_each(|signature| help.row("overload", signature));
            Some(Help { note: Some(known.sentence.to_owned()), ..help })
        }
        _ => None,
    }
}

fn declaration(program: &Program, id: VariableId) -> String {
    let variable = &program.variables[id];
    let is_plain_input = !variable.modifiers.contains(Modifiers::OUT);
    let shown = if is_plain_input { variable.modifiers - Modifiers::IN } else { variable.modifiers };
    let words = shown.words().replace("in out", "inout");
    format!("{words} {} {}", program.types.name(variable.ty), variable.name).trim_start().to_owned()
}

fn variable(program: &Program, id: VariableId) -> Help {
    let mut help = Help::new(declaration(program, id));
    if let Some(semantic) = &program.variables[id].semantic {
        help.row("semantic", &semantic.text);
    }
    help
}

fn function(program: &Program, id: FunctionId) -> Help {
    let function = &program.functions[id];
    let parameters: Vec<String> =
        function.parameters.iter().map(|&parameter| declaration(program, parameter)).collect();
    Help::new(format!("{} {}({})", program.types.name(function.result), function.name, parameters.join(", ")))
}
