//! The shader being written: its text, the values in scope, and how a result reaches the output buffer.

use std::cell::RefCell;
use std::fmt;

use crate::objects::Place;
use crate::random::Random;
use crate::types::{BOOL, Layout, Type, WORD};
use crate::{arithmetic, cbuffers, control, intrinsics, memory, resources};

/// Adds an instruction, and gives its result as a [`Value`] of the type that is named first.
macro_rules! value {
    ($shader:expr, $ty:expr, $($text:tt)*) => {
        $crate::shader::Value { name: $shader.define(format!($($text)*)), ty: $ty.clone() }
    };
}
pub(crate) use value;

/// Adds a line to the function.
macro_rules! emit {
    ($shader:expr, $($text:tt)*) => { $shader.add_line(format!($($text)*)) };
}
pub(crate) use emit;

pub const MAX_THREADS: u32 = 4;
const INPUT_WORDS: u32 = 16;
/// Results for each thread. Later ones are mixed into earlier ones.
const OUTPUT_WORDS: u32 = 16;
pub const WORD_BUFFER: &str = r#"target("dx.RawBuffer", i32, 1, 0)"#;

/// Writes some code whose effect reaches the output.
pub type Statement = fn(&Shader);

/// Displays as its type and name.
#[derive(Clone)]
pub struct Value {
    pub ty: Type,
    pub name: String,
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.ty, self.name)
    }
}

/// What the next instruction can use.
#[derive(Clone, Default)]
pub struct Scope {
    pub values: Vec<Value>,
    pub objects: Vec<Place>,
    /// How many branches and loops surround it.
    pub depth: u32,
    /// Whether it is in a function other than the entry point, which has no buffers.
    pub in_helper: bool,
}

#[derive(Default)]
pub struct Text {
    pub module: String,
    pub entry: String,
    pub body: String,
    pub block: String,
    names: u32,
    outputs: u32,
    pub bindings: u32,
    /// Whether some threads may have returned.
    pub has_diverged: bool,
}

pub struct Shader {
    pub random: Random,
    pub layout: Layout,
    pub minor_version: u32,
    pub threads: u32,
    /// Whether lifetime markers have a size, as they did up to clang 21.
    pub sizes_lifetimes: bool,
    /// A few of all statements, so that rare combinations of them come up.
    statements: Vec<Statement>,
    pub scope: RefCell<Scope>,
    pub text: RefCell<Text>,
}

/// A compute shader whose results are defined for any input.
pub fn generate(seed: u64) -> String {
    let random = Random::new(seed);
    let groups = [
        arithmetic::STATEMENTS,
        intrinsics::STATEMENTS,
        memory::STATEMENTS,
        resources::STATEMENTS,
        cbuffers::STATEMENTS,
        control::STATEMENTS,
    ];
    let shader = Shader {
        layout: Layout { packs_vectors: random.one_in(3) },
        minor_version: random.pick(&[0, 2, 6, 6]),
        threads: random.pick(&[1, MAX_THREADS]),
        sizes_lifetimes: random.one_in(2),
        statements: (0..random.between(1, 5)).map(|_| random.pick(&groups.concat())).collect(),
        scope: RefCell::default(),
        text: RefCell::default(),
        random,
    };
    shader.write_main();
    shader.finish()
}

impl Shader {
    fn write_main(&self) {
        self.add_to_entry("%thread = call i32 @llvm.dx.flattened.thread.id.in.group()".into());
        for name in ["in", "out"] {
            let binding = self.binding(WORD_BUFFER, 1, "0");
            self.add_to_entry(format!("%{name} = {binding}"));
        }
        self.add_to_entry(format!("%outputs = mul i32 %thread, {OUTPUT_WORDS}"));
        self.start_block("start");
        // A shader that only writes zeros over zeros would leave the check nothing to compare.
        self.output(&Value { ty: WORD, name: "305419896".into() });
        self.output(&self.word());
        self.run_statements(self.random.between(2, 5));
        self.output(&self.word());
    }

    fn finish(self) -> String {
        let Text { module, entry, body, .. } = self.text.take();
        let (layout, minor, threads) = (self.layout.text(), self.minor_version, self.threads);
        let native_16_bits = u32::from(self.has_16_bits());
        format!(
            "target datalayout = \"{layout}\"\ntarget triple = \"dxil-pc-shadermodel6.{minor}-compute\"\n\n{module}\n\
             define void @main() \"hlsl.shader\"=\"compute\" \"hlsl.numthreads\"=\"{threads},1,1\" {{\n\
             entry:\n{entry}  br label %start\n{body}  ret void\n}}\n\n\
             !dx.valver = !{{!0}}\n!0 = !{{i32 1, i32 7}}\n\
             !llvm.module.flags = !{{!1}}\n!1 = !{{i32 1, !\"dx.nativelowprec\", i32 {native_16_bits}}}\n"
        )
    }

    pub fn run_statements(&self, count: u32) {
        (0..count).for_each(|_| self.random.pick(&self.statements)(self));
    }

    /// Writes code that only some threads may run, whose values then go out of scope.
    pub fn nested<T>(&self, write: impl FnOnce() -> T) -> T {
        let outer = self.scope.borrow().clone();
        self.scope.borrow_mut().depth += 1;
        let result = write();
        self.scope.replace(outer);
        result
    }

    /// Whether all threads run the next instruction together.
    pub fn is_uniform(&self) -> bool {
        self.scope.borrow().depth == 0 && !self.text.borrow().has_diverged
    }

    pub fn has_16_bits(&self) -> bool {
        self.minor_version >= 2
    }

    pub fn fresh(&self, prefix: &str) -> String {
        let mut text = self.text.borrow_mut();
        text.names += 1;
        format!("{prefix}{}", text.names)
    }

    pub fn add_line(&self, line: String) {
        self.text.borrow_mut().body.extend(["  ", &line, "\n"]);
    }

    pub fn add_to_entry(&self, line: String) {
        self.text.borrow_mut().entry.extend(["  ", &line, "\n"]);
    }

    pub fn add_to_module(&self, line: String) {
        self.text.borrow_mut().module.extend([&line, "\n"]);
    }

    /// Adds an instruction, and returns its name.
    pub fn define(&self, instruction: String) -> String {
        let name = self.fresh("%v");
        self.add_line(format!("{name} = {instruction}"));
        name
    }

    pub fn start_block(&self, label: &str) {
        let mut text = self.text.borrow_mut();
        text.body.extend([label, ":\n"]);
        text.block = label.into();
    }

    pub fn jump_to(&self, label: &str) {
        emit!(self, "br label %{label}");
        self.start_block(label);
    }

    pub fn block(&self) -> String {
        self.text.borrow().block.clone()
    }

    /// A call that gives a handle from a new range of `count` registers.
    pub fn binding(&self, handle_type: &str, count: u32, index: &str) -> String {
        let (name, register) = (self.fresh("R"), self.text.borrow().bindings);
        self.text.borrow_mut().bindings += count;
        self.add_to_module(format!(
            "@{name} = private unnamed_addr constant [{} x i8] c\"{name}\\00\"",
            name.len() + 1
        ));
        let range = format!("i32 0, i32 {register}, i32 {count}, i32 {index}");
        format!("call {handle_type} @llvm.dx.resource.handlefrombinding({range}, i1 {}, ptr @{name})", count > 1)
    }

    pub fn element_pointer(&self, handle_type: &str, handle: &str, index: &str) -> String {
        self.define(format!("call ptr @llvm.dx.resource.getpointer({handle_type} {handle}, i32 {index})"))
    }
}

/// Choosing types.
impl Shader {
    /// A width that DXIL has.
    pub fn legal_width(&self) -> u32 {
        self.random.pick(&[32, 32, 64, if self.has_16_bits() { 16 } else { 32 }])
    }

    pub fn integer_type(&self) -> Type {
        let odd =
            self.random.pick(&[1, 8, 8, 24, 33, 65, 128, self.random.between(2, 63), self.random.between(2, 128)]);
        Type::Int(if self.random.one_in(2) || odd == 16 { self.legal_width() } else { odd })
    }

    pub fn float_type(&self) -> Type {
        Type::Float(self.legal_width())
    }

    pub fn legal_scalar(&self) -> Type {
        if self.random.one_in(2) { Type::Int(self.legal_width()) } else { self.float_type() }
    }

    pub fn any_scalar(&self) -> Type {
        if self.random.one_in(3) { self.float_type() } else { self.integer_type() }
    }

    pub fn maybe_vector(&self, scalar: Type) -> Type {
        if self.random.one_in(4) { scalar.vector(self.random.between(1, 4)) } else { scalar }
    }

    /// A type of at most a dozen scalars, up to `depth` aggregates deep.
    pub fn shape(&self, depth: u32, leaf: &dyn Fn() -> Type) -> Type {
        fn scalars(ty: &Type) -> usize {
            ty.elements().iter().map(scalars).sum::<usize>().max(1)
        }
        let ty = match if depth == 0 { 0 } else { self.random.below(5) } {
            0 => leaf(),
            1 | 2 => self.shape(depth - 1, leaf).array(self.random.between(1, 4)),
            _ => Type::Struct((0..self.random.between(1, 3)).map(|_| self.shape(depth - 1, leaf)).collect()),
        };
        if scalars(&ty) <= 12 { ty } else { self.shape(depth, leaf) }
    }

    pub fn any_type(&self) -> Type {
        self.shape(self.random.pick(&[0, 0, 1, 2]), &|| self.maybe_vector(self.any_scalar()))
    }
}

/// Getting and using values.
impl Shader {
    pub fn word(&self) -> Value {
        let scope = self.scope.borrow().values.clone();
        let words = scope.into_iter().filter(|value| value.ty == WORD);
        match self.random.pick_any(words) {
            Some(word) if !self.random.one_in(3) || self.scope.borrow().in_helper => word,
            _ => self.input(),
        }
    }

    fn input(&self) -> Value {
        let index = value!(self, WORD, "add i32 %thread, {}", self.random.below(INPUT_WORDS - MAX_THREADS));
        let word = value!(self, WORD, "load i32, ptr {}", self.element_pointer(WORD_BUFFER, "%in", &index.name));
        // Spreads small inputs over all bits, but keeps some as they are.
        let word = if self.random.one_in(3) {
            word
        } else {
            value!(self, WORD, "mul {word}, {}", self.random.bits() as i32 | 1)
        };
        self.keep(&word);
        word
    }

    /// A word below `limit` that is not known before the shader runs.
    pub fn index(&self, limit: u32) -> Value {
        value!(self, WORD, "urem {}, {limit}", self.word())
    }

    pub fn condition(&self) -> Value {
        value!(self, BOOL, "icmp eq {}, 0", self.index(2))
    }

    /// A value in scope, a constant, or one that is made for the purpose.
    pub fn value(&self, ty: &Type) -> Value {
        if self.random.one_in(5) {
            Value { ty: ty.clone(), name: ty.constant(&self.random) }
        } else {
            self.variable(ty)
        }
    }

    pub fn variable(&self, ty: &Type) -> Value {
        let known = self.random.pick_any(self.scope.borrow().values.iter().filter(|value| value.ty == *ty).cloned());
        known.filter(|_| !self.random.one_in(3)).unwrap_or_else(|| match ty {
            Type::Int(..=32) => self.resize(&self.word(), ty, "zext"),
            Type::Int(bits) => {
                let high =
                    value!(self, ty, "shl {}, {}", self.resize(&self.word(), ty, "sext"), self.random.below(bits - 31));
                value!(self, ty, "xor {high}, {}", self.resize(&self.word(), ty, self.random.word("zext sext")).name)
            }
            Type::Float(_) => self.finite(ty),
            _ => self.compose(ty, &|element| self.value(element)),
        })
    }

    /// A float or vector of them that is small, and exact in every format.
    pub fn finite(&self, ty: &Type) -> Value {
        if let Type::Vector(..) = ty {
            return self.compose(ty, &|element| self.finite(element));
        }
        let whole = value!(self, ty, "sitofp {} to {ty}", value!(self, WORD, "srem {}, 40", self.word()));
        value!(self, ty, "fmul {whole}, 0.25")
    }

    pub fn compose(&self, ty: &Type, element: &dyn Fn(&Type) -> Value) -> Value {
        let start = Value { ty: ty.clone(), name: self.random.word("poison undef zeroinitializer").into() };
        ty.elements().iter().enumerate().fold(start, |whole, (index, ty)| self.insert(&whole, &element(ty), index))
    }

    pub fn insert(&self, whole: &Value, element: &Value, index: usize) -> Value {
        match whole.ty {
            Type::Vector(..) => value!(self, whole.ty, "insertelement {whole}, {element}, i64 {index}"),
            _ => value!(self, whole.ty, "insertvalue {whole}, {element}, {index}"),
        }
    }

    pub fn extract(&self, whole: &Value, index: usize) -> Value {
        match whole.ty {
            Type::Vector(..) => value!(self, whole.ty.scalar(), "extractelement {whole}, i32 {index}"),
            _ => value!(self, whole.ty.elements()[index], "extractvalue {whole}, {index}"),
        }
    }

    pub fn resize(&self, value: &Value, to: &Type, extension: &str) -> Value {
        match to.bits().cmp(&value.ty.bits()) {
            std::cmp::Ordering::Less => value!(self, to, "trunc {value} to {to}"),
            std::cmp::Ordering::Equal => value.clone(),
            std::cmp::Ordering::Greater => value!(self, to, "{extension} {value} to {to}"),
        }
    }

    pub fn keep(&self, value: &Value) {
        self.scope.borrow_mut().values.push(value.clone());
    }

    /// A word that depends on every bit of the value.
    fn digest(&self, value: &Value) -> Value {
        let parts: Vec<_> = match value.ty {
            Type::Int(..=32) => return self.resize(value, &WORD, self.random.word("zext sext")),
            Type::Float(bits) => return self.digest(&value!(self, Type::Int(bits), "bitcast {value} to i{bits}")),
            Type::Int(bits) => {
                let word = |shift| self.resize(&value!(self, value.ty, "lshr {value}, {shift}"), &WORD, "zext");
                (0..bits).step_by(32).map(word).collect()
            }
            _ => (0..value.ty.elements().len()).map(|index| self.digest(&self.extract(value, index))).collect(),
        };
        parts.into_iter().reduce(|sum, part| self.mix(&sum, &part)).expect("no type is empty")
    }

    fn mix(&self, sum: &Value, part: &Value) -> Value {
        value!(self, WORD, "add {}, {}", value!(self, WORD, "mul {sum}, 31"), part.name)
    }

    /// Makes the value show in the output, and keeps it for later statements.
    pub fn output(&self, value: &Value) {
        self.keep(value);
        if self.scope.borrow().in_helper {
            return;
        }
        let (digest, count) = (self.digest(value), self.text.borrow().outputs);
        self.text.borrow_mut().outputs += 1;
        let index = value!(self, WORD, "add i32 %outputs, {}", count % OUTPUT_WORDS);
        let slot = self.element_pointer(WORD_BUFFER, "%out", &index.name);
        let is_written_again = count >= OUTPUT_WORDS || self.scope.borrow().depth > 0;
        let digest =
            if is_written_again { self.mix(&value!(self, WORD, "load i32, ptr {slot}"), &digest) } else { digest };
        emit!(self, "store {digest}, ptr {slot}");
    }
}
