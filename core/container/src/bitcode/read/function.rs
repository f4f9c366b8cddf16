//! Reads a function's block: its scope, blocks and debug locations.

use super::*;
use crate::bitcode::codes::instruction as code;

#[derive(Default)]
pub(super) struct Scope {
    /// The open function, or the next one that may have a block.
    index: usize,
    pub body: Body,
    declared_blocks: u32,
    /// How many values are in scope outside the function.
    outer_values: usize,
    /// The arguments of all functions so far. They take no bits, so they are counted against the size of the file.
    arguments: u64,
    last_location: Option<Location>,
}

impl Decoder {
    /// Bodies come in the order of the functions' records.
    pub(super) fn next_body(&mut self) -> Option<usize> {
        self.function.index +=
            self.view.functions[self.function.index..].iter().position(|each| each.body.is_some())?;
        Some(self.function.index)
    }

    pub(super) fn enter_function(&mut self) -> Decoded<Item> {
        let index = self.next_body().ok_or("there are more function bodies than functions")?;
        let (parameters, scope) =
            (self.view.types.parameters(self.view.functions[index].symbol.ty), &mut self.function);
        scope.arguments += parameters.len() as u64;
        if scope.arguments > self.view.places.total_bits {
            return Err("the functions have more arguments than the bitcode has bits");
        }
        (scope.outer_values, scope.last_location) = (self.values.len(), None);
        scope.body.arguments = parameters.iter().map(|&ty| Argument { ty, name: Text::default() }).collect();
        self.values.extend((0..parameters.len() as u32).map(Value::Argument));
        Ok(Item::Body(index as u32))
    }

    pub(super) fn end_function(&mut self) -> Decoded<()> {
        let mut body = std::mem::take(&mut self.function.body);
        let is_complete = body.instructions.last().is_some_and(|last| last.op.is_terminator());
        if !is_complete || body.block_names.len() != std::mem::take(&mut self.function.declared_blocks) as usize {
            return Err("a function does not have the blocks that it declares");
        }
        for instruction in &body.instructions {
            let Range { start, end } = instruction.operands;
            let end = match instruction.op {
                Op::ExtractValue => start + 1,
                Op::InsertValue => start + 2,
                _ => end,
            };
            let values = &mut body.operands[start as usize..end as usize];
            values.iter_mut().try_for_each(|operand| resolve(operand, &self.values))?;
        }
        body.attachments.sort();
        body.local_metadata = self.end_local_metadata()?;
        self.values.truncate(self.function.outer_values);
        self.view.functions[self.function.index].body = Some(body);
        self.function.index += 1;
        Ok(())
    }

    pub(super) fn function_record(&mut self, code: u32, operands: &mut Operands) -> Decoded<Item> {
        match code {
            code::DECLARE_BLOCKS if self.function.declared_blocks > 0 => return Err("blocks are declared twice"),
            code::DECLARE_BLOCKS => {
                self.function.declared_blocks = operands.small(&Label("blocks", "How many basic blocks follow."))?;
            }
            code::LOCATION => {
                self.function.last_location = Some(self.location(operands)?);
                self.locate()?;
            }
            code::SAME_LOCATION => self.locate()?,
            _ => return self.add_instruction(code, operands),
        }
        Ok(Item::None)
    }

    fn add_instruction(&mut self, code: u32, operands: &mut Operands) -> Decoded<Item> {
        let first_operand = self.function.body.operands.len();
        let (op, ty) = self.instruction(code, operands)?;
        let body = &mut self.function.body;
        let value = body.push(op, ty, first_operand);
        body.places.push(self.place.clone());
        if op.is_terminator() {
            body.block_names.push(Text::default());
        }
        if ty != TypeId::NONE {
            self.values.push(value);
        }
        Ok(Item::Instruction(body.instructions.len() as u32 - 1))
    }

    fn location(&self, operands: &mut Operands) -> Decoded<Location> {
        let location = Location {
            line: operands.small(&Label("line", "The line in the source."))?,
            column: operands.small(&Label("column", "The column in the source."))?,
            scope: self.reference(operands, &Label("scope", "The number of the scope's node plus one."))?,
            inlined_at: self.reference(operands, &Label("inlinedAt", "The number of the call's location plus one."))?,
        };
        let mut nodes = [location.scope, location.inlined_at].into_iter().filter_map(|node| node.checked_sub(1));
        nodes.try_for_each(|node| self.check_node(node))?;
        Ok(location)
    }

    /// Gives the last location to the last instruction.
    fn locate(&mut self) -> Decoded<()> {
        let Scope { body, last_location, .. } = &mut self.function;
        let index = (body.instructions.len() as u32).checked_sub(1).ok_or("a debug location has no instruction")?;
        body.locations.pop_if(|located| located.0 == index);
        body.locations.extend(last_location.map(|location| (index, location)));
        Ok(())
    }

    pub(super) fn block(&self, operands: &mut Operands, label: &'static Label) -> Decoded<Value> {
        let index = operands.small(label)?;
        if index >= self.function.declared_blocks {
            return Err("a record uses a block that is not declared");
        }
        operands.means(Meaning::Value(Value::Block(index)));
        Ok(Value::Block(index))
    }
}
