//! The order in which LLVM 3.7 lists structs, and the numbers that it gives to whatever has no name.

use rustc_hash::FxHashMap;

use super::*;

/// Items in the order in which they were first met.
pub struct Order {
    pub order: Vec<u32>,
    numbers: Vec<Option<u32>>,
}

impl Order {
    fn new(items: usize) -> Self {
        Self { order: Vec::new(), numbers: vec![None; items] }
    }

    pub fn of(&self, item: u32) -> Option<u32> {
        *self.numbers.get(item as usize)?
    }

    /// Returns whether the item is new.
    fn add(&mut self, item: u32) -> bool {
        let Some(number @ None) = self.numbers.get_mut(item as usize) else { return false };
        *number = Some(self.order.len() as u32);
        self.order.push(item);
        true
    }

    /// Adds a node and then, depth first, those that it reaches.
    fn add_nodes(&mut self, view: &View, root: u32) {
        let mut pending = vec![root];
        while let Some(index) = pending.pop() {
            let metadata = &view.metadata[index as usize];
            if metadata.is_node() && self.add(index) {
                pending.extend(metadata.references().rev());
            }
        }
    }
}

pub struct Numbering {
    /// The structs that have a definition of their own, those without a name first.
    pub structs: Vec<u32>,
    pub unnamed_structs: Order,
    /// Globals, then functions.
    pub unnamed_symbols: Order,
    pub groups: Order,
    /// Indices past the view's metadata stand for `locations`.
    pub nodes: Order,
    /// The debug locations of instructions, which are nodes in text but not in bitcode.
    pub locations: Vec<Location>,
    location_nodes: FxHashMap<Location, u32>,
}

impl Numbering {
    pub fn new(view: &View) -> Self {
        let mut numbering = Self {
            structs: Vec::new(),
            unnamed_structs: Order::new(view.types.list.len()),
            unnamed_symbols: Order::new(view.globals.len() + view.functions.len()),
            groups: Order::new(view.attribute_groups.len()),
            nodes: Order::new(view.metadata.len()),
            locations: Vec::new(),
            location_nodes: location_nodes(view),
        };
        numbering.number_structs(view);
        let globals = view.globals.iter().map(|global| &global.symbol);
        for (index, symbol) in (0..).zip(globals.chain(view.functions.iter().map(|function| &function.symbol))) {
            if symbol.name.is_empty() {
                numbering.unnamed_symbols.add(index);
            }
        }
        view.named_metadata
            .iter()
            .flat_map(|named| &named.nodes)
            .for_each(|&node| numbering.nodes.add_nodes(view, node));
        view.functions.iter().for_each(|function| numbering.add_group(view, function.attributes));
        bodies(view).for_each(|body| numbering.add_body(view, body));
        numbering
    }

    pub fn location_node(&self, location: Location) -> Option<u32> {
        self.location_nodes.get(&location).copied()
    }

    fn number_structs(&mut self, view: &View) {
        let has_name = |ty: u32| view.types[TypeId(ty)].identity().map(|name| !name.is_empty());
        self.structs = TypeWalk::over(view);
        self.structs.retain(|&ty| has_name(ty).is_some());
        self.structs.sort_by_key(|&ty| has_name(ty));
        for &ty in self.structs.iter().take_while(|&&ty| has_name(ty) == Some(false)) {
            self.unnamed_structs.add(ty);
        }
    }

    fn add_group(&mut self, view: &View, list: u32) {
        let group = view.attribute_group(list, attribute::FUNCTION_SLOT);
        if let Some(group) = group.filter(|&group| !view.attribute_groups[group as usize].attributes.is_empty()) {
            self.groups.add(group);
        }
    }

    fn add_body(&mut self, view: &View, body: &Body) {
        body.attachments_of(None).iter().for_each(|attachment| self.nodes.add_nodes(view, attachment.node));
        for (index, instruction) in (0..).zip(&body.instructions) {
            if let Op::Call { attributes, .. } = instruction.op {
                self.add_group(view, attributes);
            }
            for &operand in body.operands(instruction) {
                if let Value::Metadata(node) = operand {
                    self.nodes.add_nodes(view, node);
                }
            }
            if let Some(location) = body.location_of(index) {
                self.add_location(view, location);
            }
            body.attachments_of(Some(index)).iter().for_each(|attachment| self.nodes.add_nodes(view, attachment.node));
        }
    }

    fn add_location(&mut self, view: &View, location: Location) {
        let node = *self.location_nodes.entry(location).or_insert_with(|| {
            self.locations.push(location);
            self.nodes.numbers.push(None);
            self.nodes.numbers.len() as u32 - 1
        });
        if self.nodes.add(node) {
            let references = [location.scope, location.inlined_at].into_iter().filter_map(|node| node.checked_sub(1));
            references.for_each(|node| self.nodes.add_nodes(view, node));
        }
    }
}

fn bodies(view: &View) -> impl Iterator<Item = &Body> {
    view.functions.iter().filter_map(|function| function.body.as_ref())
}

/// An instruction's location is the same node as an equal one in the metadata, unless that is distinct.
fn location_nodes(view: &View) -> FxHashMap<Location, u32> {
    let as_location = |(index, metadata): (u32, &Metadata)| {
        let Metadata::Debug { distinct: false, schema, fields } = metadata else { return None };
        let [line, column, scope, inlined_at] = <[u64; 4]>::try_from(&**fields).ok()?.map(|field| field as u32);
        (schema.code == crate::bitcode::debug_info::LOCATION)
            .then_some((Location { line, column, scope, inlined_at }, index))
    };
    (0..).zip(&view.metadata).filter_map(as_location).collect()
}

/// Meets the types that a module uses, in LLVM's order.
struct TypeWalk<'a> {
    view: &'a View,
    found: Vec<u32>,
    types: Order,
    constants: Order,
    metadata: Order,
}

impl<'a> TypeWalk<'a> {
    fn over(view: &'a View) -> Vec<u32> {
        let [types, constants, metadata] =
            [view.types.list.len(), view.constants.len(), view.metadata.len()].map(Order::new);
        let mut walk = Self { view, found: Vec::new(), types, constants, metadata };
        for global in &view.globals {
            walk.ty(global.symbol.pointer);
            global.initializer.into_iter().for_each(|initializer| walk.value(initializer));
        }
        for function in &view.functions {
            walk.ty(function.symbol.pointer);
            function.body.iter().for_each(|body| walk.body(body));
        }
        view.named_metadata.iter().flat_map(|named| &named.nodes).for_each(|&node| walk.metadata(node));
        walk.found
    }

    fn body(&mut self, body: &Body) {
        for (index, instruction) in (0..).zip(&body.instructions) {
            self.ty(instruction.ty);
            body.operands(instruction).iter().for_each(|&operand| self.value(operand));
            body.attachments_of(Some(index)).iter().for_each(|attachment| self.metadata(attachment.node));
        }
    }

    fn ty(&mut self, root: TypeId) {
        if !self.types.add(root.0) {
            return;
        }
        let mut pending = vec![root];
        while let Some(ty) = pending.pop() {
            self.found.push(ty.0);
            pending.extend(self.view.types[ty].parts().rev().filter(|part| self.types.add(part.0)));
        }
    }

    fn value(&mut self, value: Value) {
        match value {
            Value::Metadata(index) => self.metadata(index),
            Value::Constant(index) if self.constants.add(index) => {
                let constant = &self.view.constants[index as usize];
                self.ty(constant.ty);
                constant.kind.operands().iter().for_each(|&operand| self.value(operand));
            }
            _ => {}
        }
    }

    fn metadata(&mut self, root: u32) {
        let mut pending = vec![root];
        while let Some(index) = pending.pop() {
            match &self.view.metadata[index as usize] {
                Metadata::Value(value) => self.value(*value),
                node if self.metadata.add(index) => pending.extend(node.references().rev()),
                _ => {}
            }
        }
    }
}

/// The numbers of a function's unnamed values. A named one has the number of the next.
pub struct Locals<'a> {
    pub body: &'a Body,
    pub arguments: Vec<u32>,
    pub instructions: Vec<u32>,
    pub blocks: Vec<u32>,
}

impl<'a> Locals<'a> {
    pub fn new(body: &'a Body) -> Self {
        let mut next = 0;
        let mut number = |is_unnamed: bool| {
            next += u32::from(is_unnamed);
            next - u32::from(is_unnamed)
        };
        let arguments = body.arguments.iter().map(|argument| number(argument.name.is_empty())).collect();
        let (mut instructions, mut blocks) = (Vec::new(), Vec::new());
        for (name, block) in body.block_names.iter().zip(body.blocks()) {
            blocks.push(number(name.is_empty()));
            instructions.extend(block.iter().map(|each| number(each.name.is_empty() && each.ty != TypeId::NONE)));
        }
        Self { body, arguments, instructions, blocks }
    }
}
