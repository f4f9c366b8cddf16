//! A sentence on each word of IR: its opcodes, types, flags and attributes.

use std::ops::Range;

use super::Help;

/// The spellings, apart by spaces, and what they mean.
const WORDS: &[(&str, &str)] = &[
    // The module
    ("source_filename", "Names the file that the module was made from."),
    ("target", "Introduces what is particular to the target: its triple, its data layout, or a type of its own."),
    ("datalayout", "Says how large each type is in memory, and how it is aligned."),
    ("triple", "Names the target: DXIL's version, the shader model and the stage."),
    ("define", "Starts a function with its body."),
    ("declare", "Names a function that has no body here, such as an operation that the GPU provides."),
    ("attributes", "Lists facts about functions, which refer to the list by its number."),
    ("type", "Gives a struct type a name."),
    ("opaque", "A struct type whose fields are not known."),
    ("global", "A variable that lives outside of any function."),
    ("constant", "A global variable that is never written."),
    ("external", "It is defined outside this module."),
    ("internal private", "Only this module can refer to it, so it may be changed or removed."),
    ("linkonce_odr weak_odr", "Other modules may hold the same definition, and any one of them will do."),
    ("appending", "Linking joins this array with those of its name in other modules."),
    ("linkonce weak common", "A definition in another module may take the place of this one."),
    ("available_externally", "A copy of a definition that another module holds, here only to be inlined or read."),
    ("extern_weak", "Another module may define it. If none does, its address is null."),
    ("hidden dso_local", "It is not seen or replaced from outside the linked program."),
    ("unnamed_addr local_unnamed_addr", "Its address does not matter, so it may be merged with an equal one."),
    ("addrspace", "Says which memory: 0 is a thread's own, 2 a constant buffer's, and 3 is shared by a group."),
    ("distinct", "This metadata node is never merged with an equal one."),
    // Types and constants
    ("void", "The type of no value."),
    ("i1", "A one-bit integer: true or false."),
    ("half", "A floating-point number of 16 bits."),
    ("float", "A floating-point number of 32 bits."),
    ("double", "A floating-point number of 64 bits."),
    ("ptr", "A pointer: an address in memory, which says nothing of what lies there."),
    ("label", "The type of a basic block, where a branch may go."),
    ("metadata", "The type of an operand that describes the program and is no value in it."),
    ("token", "The type of a value that only ties instructions together, and cannot be stored or selected."),
    ("x", "Joins a count and an element type: `<4 x float>` is a vector, and `[4 x float]` an array."),
    ("true false", "One of the two values of an `i1`."),
    ("null", "A pointer to nothing, or in metadata an empty place."),
    ("undef", "Any value: each use may see another."),
    ("poison", "The result of something invalid, which spoils whatever is computed from it."),
    ("zeroinitializer", "A value whose every element is zero."),
    ("splat", "A vector with the same value in every lane."),
    // Control flow
    ("ret", "Leaves the function, with its result if it has one."),
    ("br", "Goes to a block, or by a condition to one of two."),
    ("switch", "Goes to the block that is listed for an integer's value, or else to the default."),
    ("unreachable", "Promises that no run gets here."),
    ("phi", "Takes the value that is listed for the block from which control came."),
    ("select", "Takes one of two values by a condition, without a branch."),
    ("call", "Runs a function with these arguments, and gives its result."),
    ("tail", "The callee does not touch the caller's local variables."),
    ("freeze", "Turns `undef` or `poison` into some fixed value, and leaves any other as it is."),
    // Arithmetic
    ("add", "Adds two integers, wrapping around on overflow."),
    ("sub", "Subtracts one integer from another, wrapping around on overflow."),
    ("mul", "Multiplies two integers, and keeps the low bits."),
    ("udiv", "Divides two unsigned integers, rounding down."),
    ("sdiv", "Divides two signed integers, rounding toward zero."),
    ("urem", "The remainder of dividing two unsigned integers."),
    ("srem", "The remainder of dividing two signed integers, with the sign of the first."),
    ("fneg", "Flips the sign of a floating-point number."),
    ("fadd", "Adds two floating-point numbers."),
    ("fsub", "Subtracts one floating-point number from another."),
    ("fmul", "Multiplies two floating-point numbers."),
    ("fdiv", "Divides one floating-point number by another."),
    ("frem", "The remainder of dividing two floating-point numbers, with the sign of the first."),
    ("shl", "Shifts bits to the left, filling with zeros."),
    ("lshr", "Shifts bits to the right, filling with zeros."),
    ("ashr", "Shifts bits to the right, filling with the sign bit."),
    ("and", "Keeps the bits that are set in both operands."),
    ("or", "Keeps the bits that are set in either operand."),
    ("xor", "Keeps the bits that are set in just one operand."),
    // Comparisons
    ("icmp", "Compares two integers or pointers, and gives true or false."),
    ("fcmp", "Compares two floating-point numbers, and gives true or false."),
    ("eq", "True if they are equal."),
    ("ne", "True if they differ."),
    ("slt", "True if the first is less, as signed integers."),
    ("sle", "True if the first is less or equal, as signed integers."),
    ("sgt", "True if the first is greater, as signed integers."),
    ("sge", "True if the first is greater or equal, as signed integers."),
    ("ult", "True if the first is less: as unsigned integers, or for floats also if either is NaN."),
    ("ule", "True if the first is less or equal: as unsigned integers, or for floats also if either is NaN."),
    ("ugt", "True if the first is greater: as unsigned integers, or for floats also if either is NaN."),
    ("uge", "True if the first is greater or equal: as unsigned integers, or for floats also if either is NaN."),
    ("oeq", "True if they are equal, and neither is NaN."),
    ("one", "True if they differ, and neither is NaN."),
    ("olt", "True if the first is less, and neither is NaN."),
    ("ole", "True if the first is less or equal, and neither is NaN."),
    ("ogt", "True if the first is greater, and neither is NaN."),
    ("oge", "True if the first is greater or equal, and neither is NaN."),
    ("ueq", "True if they are equal, or either is NaN."),
    ("une", "True if they differ, or either is NaN."),
    ("ord", "True if neither is NaN."),
    ("uno", "True if either is NaN."),
    // Conversions
    ("to", "Comes before the type that a conversion gives."),
    ("trunc", "Makes an integer narrower, by dropping its high bits."),
    ("zext", "Makes an integer wider, by filling with zeros."),
    ("sext", "Makes an integer wider, by repeating its sign bit."),
    ("fptrunc", "Rounds a floating-point number to a narrower type."),
    ("fpext", "Gives the same floating-point number in a wider type."),
    ("fptoui", "Turns a floating-point number into an unsigned integer, rounding toward zero."),
    ("fptosi", "Turns a floating-point number into a signed integer, rounding toward zero."),
    ("uitofp", "Turns an unsigned integer into the nearest floating-point number."),
    ("sitofp", "Turns a signed integer into the nearest floating-point number."),
    ("ptrtoint", "Gives a pointer's address as an integer."),
    ("inttoptr", "Takes an integer for an address."),
    ("bitcast", "Reads the same bits as another type."),
    ("addrspacecast", "Turns a pointer into one of another address space."),
    // Vectors and aggregates
    ("extractelement", "Reads one lane of a vector."),
    ("insertelement", "Gives a copy of a vector with one lane replaced."),
    ("shufflevector", "Builds a vector from the lanes of two others, which the last operand lists."),
    ("extractvalue", "Reads one field of a struct or an array that is a value."),
    ("insertvalue", "Gives a copy of a struct or an array with one field replaced."),
    // Memory
    ("alloca", "Sets aside memory for a local variable, and gives its address."),
    ("load", "Reads a value from memory."),
    ("store", "Writes a value to memory."),
    ("getelementptr", "Computes the address of an element or a field, and touches no memory."),
    ("align", "Promises that the address is a multiple of this many bytes."),
    ("volatile", "The access may not be removed, repeated or reordered with others of its kind."),
    ("atomic", "No other thread sees the access half done."),
    ("fence", "Orders the memory accesses around it, as other threads see them."),
    ("atomicrmw", "Changes a value in memory in one indivisible step, and gives the old one."),
    ("cmpxchg", "Replaces a value in memory if it is the expected one, in one indivisible step."),
    ("xchg", "Puts the operand in place of the old value."),
    ("min max", "Keeps the lesser or the greater, as signed integers."),
    ("umin umax", "Keeps the lesser or the greater, as unsigned integers."),
    ("syncscope", "Names the threads with which an atomic access is ordered."),
    ("monotonic unordered", "The access is atomic, but orders no access to another address."),
    ("acquire release acq_rel", "A thread that acquires sees all that was written before the release that it reads."),
    ("seq_cst", "All threads see such accesses in one and the same order."),
    // Flags
    ("nuw", "Promises no unsigned overflow: otherwise the result is poison."),
    ("nsw", "Promises no signed overflow: otherwise the result is poison."),
    ("nusw", "Promises that adding the signed offset does not wrap the address around."),
    ("exact", "Promises that no remainder or set bit is lost: otherwise the result is poison."),
    ("disjoint", "Promises that no bit is set in both operands, so that this is also an addition."),
    ("nneg", "Promises that the operand is not negative."),
    ("samesign", "Promises that both operands have the same sign."),
    ("inbounds", "Promises that the address stays within its object: otherwise it is poison."),
    ("fast", "Allows every shortcut: to regroup, to approximate, and to ignore NaN, infinity and the sign of zero."),
    ("reassoc", "Allows regrouping, as in algebra, though that changes the rounding."),
    ("nnan", "Promises that no operand or result is NaN."),
    ("ninf", "Promises that no operand or result is infinite."),
    ("nsz", "The sign of a zero does not matter."),
    ("arcp", "Allows multiplying by a reciprocal in place of dividing."),
    ("contract", "Allows fusing with another operation, as in a multiply-add with one rounding."),
    ("afn", "Allows approximating functions such as sine and square root."),
    // Attributes
    ("alwaysinline", "The function's body is to replace each call of it."),
    ("noinline", "Calls of the function are to stay calls."),
    ("optnone", "The function is not to be optimized."),
    ("convergent", "Its result depends on which threads run it together, so it may not move in or out of a branch."),
    ("noduplicate", "A call of the function may not be copied."),
    ("nounwind", "The function throws no exception."),
    ("willreturn", "The function always comes back to its caller."),
    ("noreturn", "The function never comes back to its caller."),
    ("mustprogress", "The function does not loop for ever without an effect."),
    ("norecurse", "The function never calls itself, directly or not."),
    ("nocallback", "The function calls nothing in this module."),
    ("nofree", "The function frees no memory."),
    ("nosync", "The function does not synchronize with other threads."),
    ("speculatable", "A call is harmless, so it may be made even where its result is not needed."),
    ("memory", "Says which memory the function may read or write."),
    ("argmem", "The memory that the pointer arguments point to."),
    ("inaccessiblemem", "Memory that this module cannot reach, such as the GPU's own state."),
    ("none", "None at all: no access to memory, or no copy of the pointer."),
    ("readnone", "It neither reads nor writes memory."),
    ("read readonly", "It may read that memory, but not write it."),
    ("write writeonly", "It may write that memory, but not read it."),
    ("readwrite", "It may read and write that memory."),
    ("argmemonly", "The function touches only the memory that its pointer arguments point to."),
    ("captures nocapture", "Says whether the function may keep a copy of the pointer."),
    ("noalias", "What is written through this pointer is reached through no other."),
    ("nonnull", "The pointer is never null."),
    ("dereferenceable", "This many bytes can be read at the pointer."),
    ("noundef", "The value is never `undef` or `poison`."),
    ("nofpclass", "The value is never a floating-point number of the listed kinds."),
    ("nan inf", "A kind of floating-point number: not a number, or infinite."),
    ("range", "The integer is at least the first number, and below the second."),
    ("immarg", "The argument must be a constant."),
    ("byval", "The function gets its own copy of what the pointer points to."),
    ("byref", "The pointer stands for an argument of this type, which is not copied."),
    ("sret", "The function writes its result through this pointer."),
    ("zeroext signext", "Says how a narrow integer is widened when it is passed."),
    // DXIL's own types, without the `%dx.types.` before them and the element type after them
    ("%Handle", "Stands for a resource: a buffer, a texture or a sampler."),
    ("%ResBind", "A resource's registers: the first, the last, their space and their class."),
    ("%ResourceProperties", "Two words that say what kind of resource a handle stands for."),
    ("%ResRet", "What reading a resource gives: four components, and a status."),
    ("%CBufRet", "One row of a constant buffer, which is 16 bytes."),
    ("%Dimensions", "A resource's width, height, depth or array size, and number of mip levels or samples."),
    ("%SamplePos", "Where a sample lies in its pixel."),
    ("%splitdouble", "The low and the high 32 bits of a double."),
    ("%fouri32 %fouri16 %twoi32", "Several integers that one operation gives."),
    ("%i32c", "An integer, and the carry out of it."),
];

/// The bytes of the word at `offset`, with its sigil, unless that is in a string or a comment.
fn word_at(line: &str, offset: usize) -> Option<Range<usize>> {
    let is_outside = |character: char| !character.is_ascii_alphanumeric() && !"_.-$%@!#".contains(character);
    let (before, after) = line.split_at_checked(offset)?;
    let is_code = before.matches('"').count() % 2 == 0 && !before.split('"').step_by(2).any(|code| code.contains(';'));
    let start = before.trim_end_matches(|character| !is_outside(character)).len();
    let end = offset + after.find(is_outside).unwrap_or(after.len());
    let is_label = line[..start].trim().is_empty() && line[end..].starts_with(':');
    (is_code && end > offset && !is_label).then_some(start..end)
}

fn meaning(word: &str) -> Option<String> {
    let key = match word.strip_prefix("%dx.types.") {
        Some(name) => format!("%{}", name.split('.').next()?),
        None if word.starts_with('%') => return None,
        None => word.to_owned(),
    };
    let listed = WORDS.iter().find(|(spellings, _)| spellings.split(' ').any(|spelling| spelling == key));
    listed.map(|&(_, sentence)| sentence.to_owned()).or_else(|| {
        let bits: u32 = word.strip_prefix('i')?.parse().ok()?;
        Some(format!("An integer of {bits} bits. Each instruction says whether it takes it as signed."))
    })
}

pub(super) fn explain(line: &str, offset: usize) -> Option<Help> {
    let bytes = word_at(line, offset)?;
    let word = &line[bytes.clone()];
    Some(Help { note: Some(meaning(word)?), ..Help::new(word) }.about(line, bytes))
}

#[cfg(test)]
mod tests {
    use super::explain;

    #[test]
    fn only_words_of_code_are_explained() {
        let title = |line: &str, at: &str| explain(line, line.find(at).unwrap()).map(|help| help.title);
        assert_eq!(title("  %é = add nsw i24 %x, 1", "sw").as_deref(), Some("nsw"));
        assert_eq!(title("  %é = add nsw i24 %x, 1", "24").as_deref(), Some("i24"));
        assert_eq!(title("@a = global \";\" %dx.types.ResRet.f32", "Res").as_deref(), Some("%dx.types.ResRet.f32"));
        for line in ["  %add = x", "add:", "  ret void ; add", "!0 = !{!\"a add\"}", "@llvm.add", "%a.add"] {
            assert_eq!(title(line, "add"), None, "{line}");
        }
    }
}
