//! Prints a module as LLVM 21 does, byte for byte.

mod constant;
mod float;
mod instruction;
mod listing;
mod metadata;
mod structs;
mod symbols;
mod types;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use self::float::{Dialect, float_text};
pub use self::listing::{Entity, Listing, Mention};
use crate::{AttrSetId, FuncId, InstId, MdId, Module, SideTable, TypeId, Value};

pub fn print(module: &Module) -> String {
    let mut printer = Printer::new(module);
    printer.module();
    printer.out.text
}

/// The printed module, with what each line defines and what each name in it stands for.
pub fn list(module: &Module) -> Listing {
    let mut printer = Printer { annotates: true, ..Printer::new(module) };
    printer.module();
    printer.out
}

/// As [`list`], without the functions' bodies and whatever only they refer to.
pub fn list_outline(module: &Module) -> Listing {
    let mut printer = Printer { annotates: true, prints_bodies: false, ..Printer::new(module) };
    printer.module();
    printer.out
}

/// One function, numbered as in the whole module as far as that does not depend on other bodies.
pub fn print_function(module: &Module, function: FuncId) -> String {
    let mut printer = Printer::new(module);
    printer.number_module();
    printer.function(function);
    printer.out.text
}

/// A type, as it is spelled where it is used.
pub fn type_text(module: &Module, ty: TypeId) -> String {
    let mut printer = Printer::new(module);
    printer.ty(ty);
    printer.out.text
}

/// An operand without its type. For an unnamed local this costs O(function), so keep it to messages.
pub fn value_text(module: &Module, value: Value) -> String {
    let mut printer = Printer::new(module);
    if let Some(function) = module.function_of(value).filter(|_| !module.has_name(value)) {
        printer.number_locals(function);
    }
    printer.value(value);
    printer.out.text
}

struct Printer<'m> {
    module: &'m Module,
    out: Listing,
    annotates: bool,
    prints_bodies: bool,
    /// What the line being printed defines.
    subject: Entity,
    line_start: usize,
    inst_numbers: SideTable<InstId, Option<u32>>,
    /// The numbers of the other unnamed values.
    numbers: FxHashMap<Value, u32>,
    struct_numbers: FxHashMap<TypeId, u32>,
    attribute_groups: IndexSet<AttrSetId, FxBuildHasher>,
    nodes: IndexSet<MdId, FxBuildHasher>,
    float_texts: FxHashMap<Value, Box<str>>,
}

impl<'m> Printer<'m> {
    fn new(module: &'m Module) -> Self {
        Self {
            module,
            out: Listing::default(),
            annotates: false,
            prints_bodies: true,
            subject: Entity::None,
            line_start: 0,
            inst_numbers: SideTable::default(),
            numbers: FxHashMap::default(),
            struct_numbers: FxHashMap::default(),
            attribute_groups: IndexSet::default(),
            nodes: IndexSet::default(),
            float_texts: FxHashMap::default(),
        }
    }

    fn module(&mut self) {
        let module = self.module;
        self.number_module();
        if !module.id.is_empty() && !module.id.contains('\n') {
            self.put("; ModuleID = '").put(&module.id).put("'").end_line();
        }
        let layout = module.types.data_layout().text();
        let header = [
            ("source_filename", &*module.source_filename),
            ("target datalayout", layout),
            ("target triple", &module.triple),
        ];
        for (key, value) in header.into_iter().filter(|(_, value)| !value.is_empty()) {
            self.put(key).put(" = ").quoted(value.as_bytes()).end_line();
        }
        self.struct_definitions();
        self.comdats();
        self.section(module.globals(), Self::global);
        for function in module.functions() {
            self.end_line();
            self.function(function);
        }
        self.section(0..self.attribute_groups.len(), Self::attribute_group);
        self.section(module.metadata.all_named(), Self::named_metadata);
        self.section(0..self.nodes.len(), Self::node_definition);
    }

    /// Prints a line for each item, after an empty line if there are any.
    fn section<T>(&mut self, items: impl IntoIterator<Item = T>, print: fn(&mut Self, T)) {
        for (place, item) in items.into_iter().enumerate() {
            if place == 0 {
                self.end_line();
            }
            print(self, item);
            self.end_line();
        }
    }

    fn number_module(&mut self) {
        let module = self.module;
        let symbols = module.globals().map(Value::Global).chain(module.functions().map(Value::Func));
        self.numbers.extend(symbols.filter(|&symbol| !module.has_name(symbol)).zip(0..));
        let of_functions = module.functions().map(|function| module.attributes[module[function].attributes].function);
        let groups = module.globals().map(|global| module[global].attributes).chain(of_functions);
        self.attribute_groups.extend(groups.filter(|&set| set != AttrSetId::EMPTY));
        let attached = module.globals().flat_map(|global| &module.metadata[module[global].symbol.attachments]);
        let named = module.metadata.all_named().flat_map(|(_, nodes)| nodes);
        for &node in attached.map(|(_, node)| node).chain(named) {
            self.number_node(node);
        }
    }

    fn number_locals(&mut self, function: FuncId) {
        let module = self.module;
        let mut counter = 0..;
        let unnamed_args = module.args(function).map(Value::Arg).filter(|&arg| !module.has_name(arg));
        self.numbers.extend(unnamed_args.zip(&mut counter));
        for block in module.blocks(function) {
            if !module.has_name(block) {
                self.numbers.extend(counter.next().map(|number| (Value::Block(block), number)));
            }
            for inst in module.block_insts(block) {
                if module[inst].ty != TypeId::VOID && !module.has_name(inst) {
                    self.inst_numbers[inst] = counter.next();
                }
            }
        }
    }

    #[inline]
    fn put(&mut self, text: &str) -> &mut Self {
        self.out.text.push_str(text);
        self
    }

    fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.put(itoa::Buffer::new().format(number))
    }

    /// Prints `word` and a space, if there is a word.
    fn optional_word(&mut self, word: Option<&str>) -> &mut Self {
        if let Some(word) = word { self.put(word).put(" ") } else { self }
    }

    /// Prints the items with commas between them.
    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut print: impl FnMut(&mut Self, T)) -> &mut Self {
        for (place, item) in items.into_iter().enumerate() {
            if place > 0 {
                self.put(", ");
            }
            print(self, item);
        }
        self
    }

    fn escaped_byte(&mut self, byte: u8) {
        const DIGITS: &[u8; 16] = b"0123456789ABCDEF";
        self.out.text.extend([b'\\', DIGITS[usize::from(byte >> 4)], DIGITS[usize::from(byte & 15)]].map(char::from));
    }

    fn quoted(&mut self, bytes: &[u8]) -> &mut Self {
        self.put("\"");
        for &byte in bytes {
            match byte {
                b'\\' => self.out.text.push_str("\\\\"),
                b' '..=b'~' if byte != b'"' => self.out.text.push(byte.into()),
                _ => self.escaped_byte(byte),
            }
        }
        self.put("\"")
    }

    /// A name, in quotes if it needs them.
    fn identifier(&mut self, name: &str) -> &mut Self {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_');
        if name.bytes().all(is_plain) && !name.starts_with(|first: char| first.is_ascii_digit()) {
            self.put(name)
        } else {
            self.quoted(name.as_bytes())
        }
    }

    /// Records that the text from `start` on stands for `entity`.
    #[inline]
    fn mention(&mut self, start: usize, entity: Entity) -> &mut Self {
        if self.annotates {
            self.out.mentions.push(Mention { start: start as u32, end: self.out.text.len() as u32, entity });
        }
        self
    }

    fn end_line(&mut self) -> &mut Self {
        self.put("\n");
        self.line_start = self.out.text.len();
        let subject = std::mem::replace(&mut self.subject, Entity::None);
        if self.annotates {
            self.out.close_line(subject);
        }
        self
    }
}
