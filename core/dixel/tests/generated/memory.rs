//! Loads, stores, copies, fills and atomics, at an object's own types and at others.

use crate::control::{either, helper, iterate};
use crate::objects::{self, Memory, Place};
use crate::shader::{Shader, Statement, emit, value};
use crate::types::{BOOL, Type, WORD};

pub const STATEMENTS: &[Statement] = &[
    access,
    access,
    access,
    punning,
    punning,
    fill,
    copy,
    copy_bytes,
    choice,
    choice,
    walk,
    atomic,
    lifetime,
    neighbour,
    walk_to_end,
    stored_pointer,
    mixed_choice,
    by_reference,
    matrix,
];

const ANY: &[Memory] =
    &[Memory::Local, Memory::Local, Memory::Global, Memory::Table, Memory::Shared, Memory::Buffer, Memory::Constants];
const WRITABLE: &[Memory] = &[Memory::Local, Memory::Local, Memory::Global, Memory::Shared, Memory::Buffer];

/// An object in scope, or a new one.
fn object(shader: &Shader, memories: &[Memory]) -> Place {
    let known = shader.scope.borrow().objects.clone().into_iter().filter(|object| memories.contains(&object.memory));
    shader.random.pick_any(known).filter(|_| !shader.random.one_in(4)).unwrap_or_else(|| {
        let object = objects::create(shader, shader.random.pick(memories), None);
        shader.scope.borrow_mut().objects.push(object.clone());
        object
    })
}

fn part(shader: &Shader, object: &Place) -> Place {
    object.follow(shader, &object.path(shader, 4))
}

fn output_part(shader: &Shader, object: &Place) {
    shader.output(&part(shader, object).load(shader));
}

fn read_or_write(shader: &Shader, place: &Place) {
    if place.memory.is_writable() && shader.random.one_in(2) {
        place.store(shader, &shader.value(&place.ty));
    } else {
        shader.output(&place.load(shader));
    }
}

fn access(shader: &Shader) {
    let object = object(shader, ANY);
    read_or_write(shader, &part(shader, &object));
    output_part(shader, &object);
}

/// A part of an object that has no padding, if it has one of at least a granule.
fn dense_part(shader: &Shader, object: &Place) -> Option<Place> {
    let mut place = object.clone();
    while !shader.layout.is_dense(&place.ty) {
        let index = shader.random.pick_any(0..place.ty.elements().len())?;
        place = place.element(shader, index);
    }
    (place.ty.bits() / 8 >= place.memory.granule() && place.align >= place.memory.granule()).then_some(place)
}

/// A random multiple of `granule` up to `most`.
fn multiple(shader: &Shader, granule: u32, most: u32) -> u32 {
    shader.random.below(most / granule + 1) * granule
}

fn punning(shader: &Shader) {
    let object = object(shader, ANY);
    let Some(dense) = dense_part(shader, &object) else { return };
    let (size, granule) = (dense.ty.bits() / 8, dense.memory.granule());
    let odd = Type::Int(shader.random.pick(&[8, 8, 24, 96, 128]));
    let ty = if shader.random.one_in(4) { odd } else { shader.maybe_vector(shader.legal_scalar()) };
    let ty = Some(ty)
        .filter(|ty| ty.bits() <= size * 8 && ty.bits().is_multiple_of(granule * 8))
        .unwrap_or(Type::Int(granule * 8));
    let natural = (ty.scalar().bits() / 8).next_power_of_two().clamp(granule, 8);
    let (step, room) = (if shader.random.one_in(4) { granule } else { natural }, size - ty.bits() / 8);
    let place = if shader.random.one_in(3) {
        let offset = value!(shader, WORD, "mul {}, {step}", shader.index(room / step + 1));
        dense.step(shader, &Type::Int(8), &offset.to_string(), &ty, step)
    } else {
        dense.at_offset(shader, multiple(shader, step, room), &ty)
    };
    read_or_write(shader, &place);
    shader.output(&dense.load(shader));
}

fn fill(shader: &Shader) {
    let object = object(shader, WRITABLE);
    let Some(dense) = dense_part(shader, &object) else { return };
    let (size, granule) = (dense.ty.bits() / 8, dense.memory.granule());
    let offset = multiple(shader, granule, size - granule);
    objects::fill(shader, &dense.at_offset(shader, offset, &Type::Int(8)), multiple(shader, granule, size - offset));
    shader.output(&dense.load(shader));
}

fn transfer(shader: &Shader, intrinsic: &str, to: &Place, from: &Place, length: u32) {
    let [to, from] =
        [to, from].map(|place| format!("{} align {} {}", place.memory.pointer(), place.align, place.address));
    emit!(shader, "call void @llvm.{intrinsic}({to}, {from}, i{} {length}, i1 false)", shader.random.word("32 32 64"));
}

/// Copies a whole part, padding and all, to a new object and back.
fn copy(shader: &Shader) {
    let object = object(shader, ANY);
    let source = part(shader, &object);
    let size = if source.ty.is_aggregate() { shader.layout.size(&source.ty) } else { source.ty.bits().div_ceil(8) };
    let memory = shader.random.pick(&[Memory::Local, Memory::Local, Memory::Global, Memory::Shared]);
    let duplicate = objects::create(shader, memory, Some(source.ty.clone()));
    transfer(shader, "memcpy", &duplicate, &source, size);
    read_or_write(shader, &part(shader, &duplicate));
    if source.memory.is_writable() {
        transfer(shader, shader.random.word("memcpy memmove"), &source, &duplicate, size);
    }
    output_part(shader, &object);
    output_part(shader, &duplicate);
}

/// Moves any run of bytes, within one object or between two.
fn copy_bytes(shader: &Shader) {
    let (target, source) = (object(shader, WRITABLE), object(shader, ANY));
    let (Some(to), Some(from)) = (dense_part(shader, &target), dense_part(shader, &source)) else { return };
    let granule = to.memory.granule().max(from.memory.granule());
    if to.align.min(from.align) < granule {
        return;
    }
    let length = multiple(shader, granule, to.ty.bits().min(from.ty.bits()) / 8);
    let start =
        |place: &Place| place.at_offset(shader, multiple(shader, granule, place.ty.bits() / 8 - length), &Type::Int(8));
    let may_overlap = target.address == source.address;
    transfer(shader, if may_overlap { "memmove" } else { "memcpy" }, &start(&to), &start(&from), length);
    shader.output(&to.load(shader));
}

/// Goes through a pointer that is one of several, into one object or two.
fn choice(shader: &Shader) {
    let first = object(shader, ANY);
    let second = match first.memory {
        _ if shader.random.one_in(2) => first.clone(),
        Memory::Constants => first.clone(),
        Memory::Local | Memory::Global => {
            objects::create(shader, shader.random.pick(&[Memory::Local, Memory::Global]), Some(first.ty.clone()))
        }
        memory => objects::create(shader, memory, Some(first.ty.clone())),
    };
    let (objects, path) = ([first.clone(), second], first.path(shader, 3));
    let arm = || shader.random.pick(&objects).follow(shader, &path).address;
    let ty = path.iter().fold(first.ty.clone(), |ty, &index| ty.elements().swap_remove(index));
    let align = shader.layout.align(ty.scalar()).min(first.align);
    let chosen = Place { address: either(shader, first.memory.pointer(), &arm), ty, align, ..first };
    read_or_write(shader, &part(shader, &chosen));
    objects.iter().for_each(|object| output_part(shader, object));
}

/// Steps a pointer through an array in a loop.
fn walk(shader: &Shader) {
    let object = object(shader, ANY);
    let array = object.follow(shader, &object.path(shader, 2));
    let Type::Array(count, element) = &array.ty else { return };
    let size = shader.layout.size(element);
    iterate(shader, *count, array.memory.pointer(), &array.address, &|address| {
        let align = 1 << (array.align | size).trailing_zeros();
        let current = Place { address: address.into(), ty: (**element).clone(), align, ..array };
        read_or_write(shader, &part(shader, &current));
        current.at_offset(shader, size, element).address
    });
    output_part(shader, &array);
}

fn atomic(shader: &Shader) {
    let object = object(shader, &[Memory::Shared, Memory::Buffer]);
    let place = object.follow(shader, &object.path(shader, u32::MAX));
    let ty = match place.ty.bits() {
        32 => WORD,
        64 if shader.minor_version >= 6 => Type::Int(64),
        _ => return,
    };
    let operand = shader.value(&ty);
    let result = match shader.random.word("add sub and or xor max min umax umin xchg cmpxchg") {
        "cmpxchg" => {
            let expected =
                if shader.random.one_in(2) { value!(shader, ty, "load {ty}, {place}") } else { shader.value(&ty) };
            value!(shader, Type::Struct(vec![ty, BOOL]), "cmpxchg {place}, {expected}, {operand} seq_cst seq_cst")
        }
        op => value!(shader, ty, "atomicrmw {op} {place}, {operand} {}", shader.random.word("monotonic seq_cst")),
    };
    shader.output(&result);
    output_part(shader, &object);
}

fn lifetime(shader: &Shader) {
    let ty = shader.shape(2, &|| shader.maybe_vector(shader.legal_scalar()));
    let local = objects::allocate(shader, ty);
    let size = if shader.sizes_lifetimes { format!("i64 {}, ", shader.layout.size(&local.ty)) } else { String::new() };
    emit!(shader, "call void @llvm.lifetime.start.p0({size}{local})");
    objects::initialize(shader, &local);
    read_or_write(shader, &part(shader, &local));
    output_part(shader, &local);
    emit!(shader, "call void @llvm.lifetime.end.p0({size}{local})");
}

/// Reads what another thread wrote, and what all added to one counter.
fn neighbour(shader: &Shader) {
    if !shader.is_uniform() {
        return;
    }
    let (name, ty) = (shader.fresh("@exchange"), shader.maybe_vector(shader.legal_scalar()));
    let whole = Type::Struct(vec![WORD, ty.clone().array(shader.threads)]);
    shader.add_to_module(format!("{name} = internal addrspace(3) global {whole} undef"));
    let counter = Place { memory: Memory::Shared, address: name, ty: WORD, align: shader.layout.align(&whole) };
    let slot =
        |index: &str| counter.step(shader, &whole, &format!("i32 0, i32 1, i32 {index}"), &ty, ty.scalar().bits() / 8);
    let barrier = || emit!(shader, "call void @llvm.dx.group.memory.barrier.with.group.sync()");
    slot("%thread").store(shader, &shader.value(&ty));
    shader.define(format!("atomicrmw xchg {counter}, i32 0 monotonic"));
    barrier();
    shader.define(format!("atomicrmw {} {counter}, {} monotonic", shader.random.word("add xor umax"), shader.word()));
    barrier();
    shader.output(&slot(&shader.index(shader.threads).name).load(shader));
    shader.output(&counter.load(shader));
}

/// Steps a pointer, up or down, until it equals another.
fn walk_to_end(shader: &Shader) {
    let object = object(shader, &[Memory::Local, Memory::Global, Memory::Table, Memory::Shared]);
    let array = object.follow(shader, &object.path(shader, 2));
    let Type::Array(count, element) = &array.ty else { return };
    let (size, pointer, is_upward) = (shader.layout.size(element), array.memory.pointer(), shader.random.one_in(2));
    let end = array.at_offset(shader, count * size, element);
    let (first, last, stride) = if is_upward { (&array, &end, size as i32) } else { (&end, &array, -(size as i32)) };
    let [header, after, latch, next] = ["loop", "done", "latch", "%next"].map(|name| shader.fresh(name));
    let before = shader.block();
    shader.jump_to(&header);
    let current = shader.define(format!("phi {pointer} [ {}, %{before} ], [ {next}, %{latch} ]", first.address));
    emit!(shader, "{next} = getelementptr inbounds i8, {pointer} {current}, i32 {stride}");
    let (address, align) = (if is_upward { current } else { next.clone() }, 1 << (array.align | size).trailing_zeros());
    shader.nested(|| read_or_write(shader, &Place { address, ty: (**element).clone(), align, ..array }));
    shader.jump_to(&latch);
    let is_done = value!(shader, BOOL, "icmp eq {pointer} {next}, {}", last.address);
    emit!(shader, "br {is_done}, label %{after}, label %{header}");
    shader.start_block(&after);
    output_part(shader, &array);
}

/// Keeps an address in a variable, as unoptimized code does with a reference.
fn stored_pointer(shader: &Shader) {
    let object = object(shader, ANY);
    let (place, variable) = (part(shader, &object), shader.fresh("%reference"));
    shader.add_to_entry(format!("{variable} = alloca {}", place.memory.pointer()));
    emit!(shader, "store {place}, ptr {variable}");
    let address = shader.define(format!("load {}, ptr {variable}", place.memory.pointer()));
    read_or_write(shader, &part(shader, &Place { address, ..place }));
    output_part(shader, &object);
}

/// Goes through a pointer that is into a buffer for some threads, and into their own memory for others.
fn mixed_choice(shader: &Shader) {
    let record = object(shader, &[Memory::Buffer]);
    let field = part(shader, &record);
    let own = objects::create(shader, shader.random.pick(&[Memory::Local, Memory::Global]), Some(field.ty.clone()));
    let address = either(shader, "ptr", &|| shader.random.pick(&[&field, &own]).address.clone());
    read_or_write(shader, &part(shader, &Place { address, align: field.align.min(own.align), ..field.clone() }));
    output_part(shader, &field);
    output_part(shader, &own);
}

/// Passes an address to a function that writes through it.
fn by_reference(shader: &Shader) {
    let object = object(shader, WRITABLE);
    let place = part(shader, &object);
    let parameter = Place { address: "%place".into(), ..place.clone() };
    let name = helper(shader, "void", &parameter.to_string(), &|| {
        let inner = part(shader, &parameter);
        inner.store(shader, &shader.value(&inner.ty));
        emit!(shader, "ret void");
    });
    emit!(shader, "call void {name}({}, {place})", shader.word());
    output_part(shader, &place);
}

/// Loads and stores a matrix whose columns may have gaps between them.
fn matrix(shader: &Shader) {
    let (element, [rows, columns]) = (shader.legal_scalar(), [(); 2].map(|()| shader.random.between(1, 3)));
    let (stride, ty) = (rows + shader.random.below(2), element.clone().vector(rows * columns));
    let object = objects::create(
        shader,
        shader.random.pick(&[Memory::Local, Memory::Global, Memory::Buffer]),
        Some(element.array(stride * columns)),
    );
    let shape = format!("{object}, i64 {stride}, i1 false, i32 {rows}, i32 {columns}");
    shader.output(&value!(shader, ty, "call {ty} @llvm.matrix.column.major.load({shape})"));
    emit!(shader, "call void @llvm.matrix.column.major.store({}, {shape})", shader.value(&ty));
    shader.output(&object.load(shader));
}
