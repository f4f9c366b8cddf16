//! Random HLSL whose results the language defines.
//!
//! Every variable holds `uint`s, whose arithmetic wraps. Signed and float arithmetic is done on small whole numbers, so
//! that nothing overflows or is rounded. Only statements have effects, so the order of evaluation cannot matter.

mod expressions;
mod statements;

use crate::random::Random;

pub const FLAGS: &str = "-T cs_6_0 -HV 2021";
const THREADS: u32 = 8;

#[derive(Clone, PartialEq)]
enum Type {
    /// One lane is a scalar.
    Vector(u32),
    Matrix(u32, u32),
    Struct(usize),
    Array(Box<Type>, u32),
}

const SCALAR: Type = Type::Vector(1);

#[derive(Clone)]
struct Variable {
    name: String,
    ty: Type,
    is_writable: bool,
}

#[derive(Clone)]
struct Function {
    name: String,
    result: Type,
    /// Each with `in`, `out` or `inout`.
    parameters: Vec<(&'static str, Type)>,
}

struct Generator {
    random: Random,
    structs: Vec<Vec<Type>>,
    functions: Vec<Function>,
    /// The globals come first.
    scope: Vec<Variable>,
    globals: usize,
    names: u32,
    text: String,
}

fn vector(scalar: &str, lanes: u32) -> String {
    if lanes == 1 { scalar.to_owned() } else { format!("{scalar}{lanes}") }
}

impl Type {
    fn declare(&self, name: &str) -> String {
        match self {
            Self::Vector(lanes) => format!("{} {name}", vector("uint", *lanes)),
            Self::Matrix(rows, columns) => format!("uint{rows}x{columns} {name}"),
            Self::Struct(index) => format!("S{index} {name}"),
            Self::Array(element, length) => element.declare(&format!("{name}[{length}]")),
        }
    }
}

pub fn generate(seed: u64) -> String {
    let (random, text) = (Random::new(seed), String::new());
    let mut generator =
        Generator { random, structs: Vec::new(), functions: Vec::new(), scope: Vec::new(), globals: 0, names: 0, text };
    (0..generator.random.between(1, 3)).for_each(|_| generator.add_struct());
    generator.add_globals();
    (0..generator.random.below(4)).for_each(|_| generator.add_function());
    generator.add_main();
    generator.text
}

impl Generator {
    fn line(&mut self, line: impl AsRef<str>) {
        self.text.extend([line.as_ref(), "\n"]);
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn bring_into_scope(&mut self, name: &str, ty: Type, is_writable: bool) {
        self.scope.push(Variable { name: name.to_owned(), ty, is_writable });
    }

    fn plain_type(&self) -> Type {
        match self.random.below(8) {
            0 | 1 => Type::Matrix(self.random.between(2, 3), self.random.between(2, 4)),
            2 if !self.structs.is_empty() => Type::Struct(self.random.below(self.structs.len() as u32) as usize),
            3 | 4 => SCALAR,
            _ => Type::Vector(self.random.between(1, 4)),
        }
    }

    fn any_type(&self) -> Type {
        if self.random.one_in(5) {
            Type::Array(self.plain_type().into(), self.random.between(2, 3))
        } else {
            self.plain_type()
        }
    }

    /// A member of a constant buffer. Structs have no `row_major` fields, which DXC 1.7 copies transposed.
    fn member(&self, ty: &Type, name: &str) -> String {
        let order = if matches!(ty, Type::Matrix(..)) && self.random.one_in(2) { "row_major " } else { "" };
        format!("{order}{};", ty.declare(name))
    }

    fn add_struct(&mut self) {
        // A large struct within another would make the programs slow to compile.
        let is_small = |ty: &Type| self.leaves("", ty).len() <= 6;
        let field = |_| Some(self.any_type()).filter(is_small).unwrap_or(SCALAR);
        let fields: Vec<Type> = (0..self.random.between(1, 4)).map(field).collect();
        let members: Vec<String> =
            fields.iter().enumerate().map(|(index, ty)| ty.declare(&format!("f{index}")) + ";").collect();
        self.line(format!("struct S{} {{ {} }};", self.structs.len(), members.join(" ")));
        self.structs.push(fields);
    }

    fn add_globals(&mut self) {
        let last = self.structs.len() - 1;
        self.line(format!("StructuredBuffer<S{last}> In : register(t0);\nByteAddressBuffer Bytes : register(t1);"));
        self.line(format!(
            "RWStructuredBuffer<uint> Out : register(u0);\nRWStructuredBuffer<S{last}> Records : register(u1);"
        ));
        self.bring_into_scope("In", Type::Array(Type::Struct(last).into(), 4), false);
        self.line("cbuffer Constants : register(b0) {");
        for _ in 0..self.random.between(1, 4) {
            let (name, ty) = (self.name("c"), self.any_type());
            self.line(self.member(&ty, &name));
            self.bring_into_scope(&name, ty, false);
        }
        self.line("};\nstatic uint hash = 1;\nvoid mix(uint value) { hash = hash * 31u + value; }");
        for _ in 0..self.random.below(3) {
            self.declare("static ", 0);
        }
        self.globals = self.scope.len();
    }

    fn add_function(&mut self) {
        let parameter = |_| (self.random.word("in in inout inout out"), self.any_type());
        let parameters = (0..self.random.between(1, 3)).map(parameter).collect();
        let function = Function { name: self.name("call"), result: self.plain_type(), parameters };
        let named: Vec<_> = function.parameters.iter().map(|(way, ty)| (*way, ty, self.name("p"))).collect();
        let list: Vec<String> = named.iter().map(|(way, ty, name)| format!("{way} {}", ty.declare(name))).collect();
        self.line(format!("{}({}) {{", function.result.declare(&function.name), list.join(", ")));
        for (way, ty, name) in named {
            for (leaf, lanes) in self.leaves(&name, ty).into_iter().filter(|_| way == "out") {
                self.line(format!("{leaf} = {};", self.expression(lanes, 0)));
            }
            self.bring_into_scope(&name, ty.clone(), true);
        }
        let context = statements::Context::returning(&function.result);
        self.statements(context, self.random.between(2, 4));
        self.leave(&function.result);
        self.line("}");
        self.scope.truncate(self.globals);
        self.functions.push(function);
    }

    fn add_main(&mut self) {
        self.line(format!(
            "[numthreads({THREADS}, 1, 1)]\nvoid main(uint3 thread : SV_DispatchThreadID, uint id : SV_GroupIndex) {{"
        ));
        self.line("if (thread.x != id || thread.y + thread.z != 0) return;");
        (0..3).for_each(|_| self.bring_into_scope("id", SCALAR, false));
        (0..3).for_each(|_| self.declare("", 1));
        let record = Type::Struct(self.structs.len() - 1);
        self.line(format!("{} = In[id];", record.declare("record")));
        self.bring_into_scope("record", record.clone(), true);
        self.bring_into_scope("Records[id]", record, true);
        self.statements(statements::Context::MAIN, self.random.between(4, 9));
        for variable in self.scope.clone().iter().filter(|variable| variable.is_writable) {
            for (leaf, lanes) in self.leaves(&variable.name, &variable.ty) {
                let weights = &["3u", "5u", "7u", "11u"][..lanes as usize].join(", ");
                self.line(if lanes == 1 {
                    format!("mix({leaf});")
                } else {
                    format!("mix(dot({leaf}, uint{lanes}({weights})));")
                });
            }
        }
        self.line("Out[id] = hash;\n}");
    }

    /// The scalars, vectors and rows in a value, each with its lanes.
    fn leaves(&self, value: &str, ty: &Type) -> Vec<(String, u32)> {
        match ty {
            &Type::Vector(lanes) => vec![(value.to_owned(), lanes)],
            &Type::Matrix(rows, columns) => (0..rows).map(|row| (format!("{value}[{row}]"), columns)).collect(),
            &Type::Struct(index) => {
                let fields = self.structs[index].iter().enumerate();
                fields.flat_map(|(field, ty)| self.leaves(&format!("{value}.f{field}"), ty)).collect()
            }
            Type::Array(element, length) => {
                (0..*length).flat_map(|index| self.leaves(&format!("{value}[{index}]"), element)).collect()
            }
        }
    }
}
