//! Objects of every shape in every kind of memory, and the many ways to spell an address in one.
//!
//! Each thread has its own object, or its own element of a shared one, so there are no races.

use crate::cbuffers;
use crate::shader::{Shader, Value, emit, value};
use crate::types::Type;

#[derive(Clone, Copy, PartialEq)]
pub enum Memory {
    Local,
    Global,
    /// A constant global.
    Table,
    Shared,
    Buffer,
    Constants,
}

impl Memory {
    pub fn pointer(self) -> &'static str {
        match self {
            Self::Shared => "ptr addrspace(3)",
            Self::Constants => "ptr addrspace(2)",
            _ => "ptr",
        }
    }

    pub fn is_writable(self) -> bool {
        !matches!(self, Self::Table | Self::Constants)
    }

    /// The size in bytes of the smallest piece that can be accessed at another type.
    pub fn granule(self) -> u32 {
        if matches!(self, Self::Buffer | Self::Constants) { 4 } else { 1 }
    }
}

/// An object or a part of one. It displays as a typed pointer operand.
#[derive(Clone)]
pub struct Place {
    pub memory: Memory,
    pub address: String,
    pub ty: Type,
    pub align: u32,
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} {}", self.memory.pointer(), self.address)
    }
}

impl Place {
    pub fn load(&self, shader: &Shader) -> Value {
        value!(shader, self.ty, "load {}, {self}, align {}", self.ty, self.align)
    }

    pub fn store(&self, shader: &Shader, value: &Value) {
        emit!(shader, "store {value}, {self}, align {}", self.align);
    }

    /// The place of type `ty` at some multiple of `stride` bytes, reached by a GEP with these operands.
    pub fn step(&self, shader: &Shader, source: &Type, indices: &str, ty: &Type, stride: u32) -> Self {
        let keyword = shader.random.pick(&["getelementptr", "getelementptr inbounds", "getelementptr inbounds nuw"]);
        let address = match format!("{source}, {self}, {indices}") {
            operands if !operands.contains('%') && shader.random.one_in(2) => format!("{keyword} ({operands})"),
            operands => shader.define(format!("{keyword} {operands}")),
        };
        Self { address, ty: ty.clone(), align: 1 << (self.align | stride).trailing_zeros(), ..*self }
    }

    pub fn at_offset(&self, shader: &Shader, offset: u32, ty: &Type) -> Self {
        match offset {
            0 if !shader.random.one_in(4) => Self { ty: ty.clone(), ..self.clone() },
            _ => self.step(shader, &Type::Int(8), &format!("i32 {offset}"), ty, offset),
        }
    }

    /// The field at `index`, or any element of an array or vector.
    pub fn element(&self, shader: &Shader, index: usize) -> Self {
        let (elements, random) = (self.ty.elements(), &shader.random);
        let (ty, size) = (&elements[index], shader.layout.size(&elements[index]));
        if matches!(self.ty, Type::Struct(_)) || random.one_in(2) {
            let index =
                if matches!(self.ty, Type::Struct(_)) { index } else { random.below(elements.len() as u32) as usize };
            let offset = shader.layout.offset(&self.ty, index);
            return match random.one_in(2) {
                true => self.at_offset(shader, offset, ty),
                false => self.step(shader, &self.ty, &format!("i32 0, i32 {index}"), ty, offset),
            };
        }
        let index =
            shader.resize(&shader.index(elements.len() as u32), &Type::Int(random.pick(&[32, 32, 32, 64, 8])), "zext");
        match random.below(4) {
            0 => self.step(shader, ty, &index.to_string(), ty, size),
            1 => self.step(shader, &Type::Int(8).array(size), &index.to_string(), ty, size),
            2 if index.ty.bits() > 8 => {
                let offset = value!(shader, index.ty, "mul nuw nsw {index}, {size}");
                self.step(shader, &Type::Int(8), &offset.to_string(), ty, size)
            }
            _ => self.step(shader, &self.ty, &format!("i32 0, {index}"), ty, size),
        }
    }

    pub fn follow(&self, shader: &Shader, path: &[usize]) -> Self {
        path.iter().fold(self.clone(), |place, &index| place.element(shader, index))
    }

    /// A path to a part of this place, which stops early by one chance in `patience` at each level.
    pub fn path(&self, shader: &Shader, patience: u32) -> Vec<usize> {
        let (mut ty, mut path) = (self.ty.clone(), Vec::new());
        while !ty.elements().is_empty() && !shader.random.one_in(patience) {
            path.push(shader.random.below(ty.elements().len() as u32) as usize);
            ty = ty.elements().swap_remove(path[path.len() - 1]);
        }
        path
    }
}

fn stored_type(shader: &Shader, memory: Memory) -> Type {
    let one_kind = shader.random.one_in(2).then(|| shader.legal_scalar());
    shader.shape(shader.random.between(1, 3), &|| match (&one_kind, shader.random.below(6)) {
        (Some(scalar), _) => shader.maybe_vector(scalar.clone()),
        (_, 0) if memory != Memory::Buffer => shader.maybe_vector(Type::Int(8)),
        (_, 1) if memory != Memory::Buffer => Type::Int(shader.random.pick(&[1, 1, 1, 3, 24, 48])),
        _ => shader.maybe_vector(shader.legal_scalar()),
    })
}

/// A new object, all of whose scalars have a value.
pub fn create(shader: &Shader, memory: Memory, ty: Option<Type>) -> Place {
    let ty = ty.unwrap_or_else(|| stored_type(shader, memory));
    let (align, name) = (shader.layout.align(&ty), shader.fresh("@global"));
    let mut object = Place { memory, address: name.clone(), ty: ty.clone(), align };
    match memory {
        Memory::Local => object = allocate(shader, ty),
        Memory::Global | Memory::Table => {
            let kind = if memory == Memory::Table { "private unnamed_addr constant" } else { "internal global" };
            shader.add_to_module(format!("{name} = {kind} {ty} {}, align {align}", ty.constant(&shader.random)));
        }
        Memory::Shared => {
            let whole = if shader.threads == 1 { ty.clone() } else { ty.clone().array(shader.threads) };
            shader.add_to_module(format!("{name} = internal addrspace(3) global {whole} undef, align {align}"));
            if shader.threads > 1 {
                object = object.step(shader, &whole, "i32 0, i32 %thread", &ty, shader.layout.size(&ty));
            }
        }
        Memory::Buffer => {
            let handle_type = format!(r#"target("dx.RawBuffer", {}, 1, 0)"#, named(shader, &ty));
            let handle = shader.define(shader.binding(&handle_type, 1, "0"));
            object.address = shader.element_pointer(&handle_type, &handle, "%thread");
        }
        Memory::Constants => return cbuffers::create(shader),
    }
    if matches!(memory, Memory::Local | Memory::Shared) {
        initialize(shader, &object);
    }
    object
}

/// A local without a value.
pub fn allocate(shader: &Shader, ty: Type) -> Place {
    let (address, align) = (shader.fresh("%local"), shader.layout.align(&ty));
    shader.add_to_entry(format!("{address} = alloca {ty}, align {align}"));
    Place { memory: Memory::Local, address, ty, align }
}

/// As a buffer's element, an aggregate is a named struct.
fn named(shader: &Shader, ty: &Type) -> String {
    if !ty.is_aggregate() {
        return ty.to_string();
    }
    let name = shader.fresh("%Record");
    shader.add_to_module(format!(
        "{name} = type {}",
        if let Type::Struct(_) = ty { ty.clone() } else { Type::Struct(vec![ty.clone()]) }
    ));
    name
}

pub fn initialize(shader: &Shader, place: &Place) {
    match shader.random.below(4) {
        0 => fill(shader, place, shader.layout.size(&place.ty)),
        1 => place.store(shader, &Value { ty: place.ty.clone(), name: place.ty.constant(&shader.random) }),
        _ if !place.ty.is_aggregate() => place.store(shader, &shader.value(&place.ty)),
        _ => {
            for (index, ty) in place.ty.elements().iter().enumerate() {
                initialize(shader, &place.at_offset(shader, shader.layout.offset(&place.ty, index), ty));
            }
        }
    }
}

pub fn fill(shader: &Shader, place: &Place, length: u32) {
    let byte = if place.ty.has_whole_bytes() { shader.value(&Type::Int(8)).name } else { "0".into() };
    let (pointer, Place { align, address, .. }) = (place.memory.pointer(), place);
    emit!(shader, "call void @llvm.memset({pointer} align {align} {address}, i8 {byte}, i32 {length}, i1 false)");
}
