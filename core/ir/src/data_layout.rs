//! A module's `target datalayout`, and the layout that it gives a type.

/// Alignments in bytes for one width of one kind of type.
#[derive(Clone, Copy)]
struct Rule {
    kind: char,
    bits: u64,
    abi: u64,
    preferred: u64,
}

#[derive(Clone)]
pub struct DataLayout {
    text: String,
    /// Later rules override earlier ones.
    rules: Vec<Rule>,
    pub(crate) pointer_bits: u64,
    /// `ve`: a vector is aligned as its element is.
    pub(crate) element_aligned_vectors: bool,
}

impl Default for DataLayout {
    fn default() -> Self {
        let rule = |(kind, bits, abi, preferred)| Rule { kind, bits, abi, preferred };
        let ints = [('i', 1, 1, 1), ('i', 8, 1, 1), ('i', 16, 2, 2), ('i', 32, 4, 4), ('i', 64, 4, 8)];
        let rules = ints.into_iter().chain([('p', 0, 8, 8), ('a', 0, 1, 8)]).map(rule).collect();
        Self { text: String::new(), rules, pointer_bits: 64, element_aligned_vectors: false }
    }
}

impl DataLayout {
    /// The layout of LLVM 21's DirectX target.
    pub const DXIL: &str = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64";

    pub fn parse(text: &str) -> Result<Self, String> {
        let mut layout = Self { text: text.to_owned(), ..Self::default() };
        for spec in text.split('-').filter(|spec| !spec.is_empty()) {
            layout.apply(spec).ok_or_else(|| format!("malformed data layout specification '{spec}'"))?;
        }
        Ok(layout)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn pointer_bits(&self) -> u32 {
        self.pointer_bits as u32
    }

    fn apply(&mut self, spec: &str) -> Option<()> {
        let kind = spec.chars().next()?;
        if spec == "ve" {
            self.element_aligned_vectors = true;
            return Some(());
        }
        if !"ifvap".contains(kind) {
            return "eEmnSPAGFs".contains(kind).then_some(());
        }
        let mut numbers =
            spec[1..].split(':').map(|part| if part.is_empty() { Some(0) } else { part.parse::<u16>().ok() });
        let bits = u64::from(numbers.next()??);
        if kind == 'p' {
            let size = numbers.next()?.filter(|size| (1..=64).contains(size))?;
            if bits != 0 {
                return Some(());
            }
            self.pointer_bits = size.into();
        }
        let bytes = |bits: Option<u16>| Some(u64::from(bits? / 8).max(1)).filter(|bytes| bytes.is_power_of_two());
        let abi = bytes(numbers.next()?)?;
        let preferred = numbers.next().map_or(Some(abi), bytes)?;
        self.rules.retain(|rule| (rule.kind, rule.bits) != (kind, bits));
        self.rules.push(Rule { kind, bits, abi, preferred });
        Some(())
    }

    /// The ABI and preferred alignment. Without a rule, a type is aligned to its size.
    pub(crate) fn alignments(&self, kind: char, bits: u64) -> (u64, u64) {
        let of_kind = || self.rules.iter().filter(|rule| rule.kind == kind);
        let rule = if kind == 'i' {
            let wide_enough = of_kind().filter(|rule| rule.bits >= bits).min_by_key(|rule| rule.bits);
            wide_enough.or_else(|| of_kind().max_by_key(|rule| rule.bits))
        } else {
            of_kind().find(|rule| rule.bits == bits)
        };
        let natural = bits.div_ceil(8).next_power_of_two();
        rule.map_or((natural, natural), |rule| (rule.abi, rule.preferred))
    }
}

#[derive(Clone)]
pub(crate) struct Layout {
    pub bits: u64,
    pub abi: u64,
    pub preferred: u64,
    pub field_offsets: Box<[u64]>,
}
