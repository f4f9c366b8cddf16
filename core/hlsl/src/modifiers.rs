//! The words that may stand before a declaration's type.

bitflags::bitflags! {
    /// Each flag is its word in capitals. `inout` is both `IN` and `OUT`.
    #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
    pub struct Modifiers: u32 {
        const CONST = 1;
        const STATIC = 1 << 1;
        const EXTERN = 1 << 2;
        const UNIFORM = 1 << 3;
        const GROUPSHARED = 1 << 4;
        const SHARED = 1 << 5;
        const VOLATILE = 1 << 6;
        const PRECISE = 1 << 7;
        const INLINE = 1 << 8;
        const EXPORT = 1 << 9;
        const IN = 1 << 10;
        const OUT = 1 << 11;
        const ROW_MAJOR = 1 << 12;
        const COLUMN_MAJOR = 1 << 13;
        const SNORM = 1 << 14;
        const UNORM = 1 << 15;
        const GLOBALLYCOHERENT = 1 << 16;
        const LINEAR = 1 << 17;
        const CENTROID = 1 << 18;
        const NOINTERPOLATION = 1 << 19;
        const NOPERSPECTIVE = 1 << 20;
        const SAMPLE = 1 << 21;
        const CENTER = 1 << 22;
        const POINT = 1 << 23;
        const LINE = 1 << 24;
        const TRIANGLE = 1 << 25;
        const LINEADJ = 1 << 26;
        const TRIANGLEADJ = 1 << 27;
        const INDICES = 1 << 28;
        const VERTICES = 1 << 29;
        const PRIMITIVES = 1 << 30;
        const PAYLOAD = 1 << 31;
    }
}

impl Modifiers {
    pub const INTERPOLATION: Self = Self::from_bits_retain(0x3f << 17);
    /// The primitives that a geometry shader takes.
    pub const INPUT_PRIMITIVE: Self = Self::from_bits_retain(0x1f << 23);
    pub const MESH: Self = Self::from_bits_retain(0xf << 28);

    /// The words as they are written, with spaces between.
    pub fn words(self) -> String {
        self.iter_names().map(|(name, _)| name.to_ascii_lowercase()).collect::<Vec<_>>().join(" ")
    }
}
