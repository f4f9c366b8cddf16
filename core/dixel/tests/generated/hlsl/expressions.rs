//! Expressions without effects, and the places that they read.

use super::{Generator, SCALAR, Type, Variable, vector};

impl Generator {
    fn index(&self, length: u32, depth: u32) -> String {
        match depth > 0 && self.random.one_in(2) {
            true => format!("[{} % {length}u]", self.expression(1, depth - 1)),
            false => format!("[{}]", self.random.below(length)),
        }
    }

    /// A random step from an aggregate or a matrix to one of its parts.
    fn part(&self, place: &str, ty: &Type, depth: u32) -> Option<(String, Type)> {
        Some(match ty {
            Type::Vector(_) => return None,
            &Type::Matrix(rows, columns) if self.random.one_in(3) => {
                (format!("{place}._m{}{}", self.random.below(rows), self.random.below(columns)), SCALAR)
            }
            &Type::Matrix(rows, columns) => (format!("{place}{}", self.index(rows, depth)), Type::Vector(columns)),
            &Type::Struct(index) => {
                let field = self.random.below(self.structs[index].len() as u32) as usize;
                (format!("{place}.f{field}"), self.structs[index][field].clone())
            }
            Type::Array(element, length) => (format!("{place}{}", self.index(*length, depth)), (**element).clone()),
        })
    }

    /// A part of a variable whose type is `wanted`, or else a scalar or a vector in it.
    pub(super) fn place_in(&self, variable: &Variable, wanted: &dyn Fn(&Type) -> bool, depth: u32) -> (String, Type) {
        let mut found = (variable.name.clone(), variable.ty.clone());
        // A buffer is indexed like an array, but is none.
        while (!wanted(&found.1) || found.0 == "In")
            && let Some(part) = self.part(&found.0, &found.1, depth)
        {
            found = part;
        }
        found
    }

    /// A place of a type in one of some variables, if a few tries find one.
    pub(super) fn place_of(&self, ty: &Type, among: &[Variable], depth: u32) -> Option<(String, String)> {
        (0..8).filter(|_| !among.is_empty()).find_map(|_| {
            let variable = self.random.pick(among);
            let (place, own) = self.place_in(&variable, &|own| own == ty, depth);
            (own == *ty).then_some((variable.name, place))
        })
    }

    fn read(&self, lanes: u32, depth: u32) -> String {
        let (place, ty) = self.place_in(&self.random.pick(&self.scope), &|_| false, depth);
        match ty {
            Type::Vector(own) if own == lanes && self.random.one_in(2) => place,
            Type::Vector(own @ 2..) if lanes == 1 && self.random.one_in(3) => {
                format!("{place}{}", self.index(own, depth))
            }
            Type::Vector(own) => {
                let letters: String =
                    (0..lanes).map(|_| ['x', 'y', 'z', 'w'][self.random.below(own) as usize]).collect();
                // DXC 1.7 crashes on a swizzle of a matrix's element.
                if place.contains("._m") && own == 1 {
                    format!("({place} + 0u).{letters}")
                } else {
                    format!("{place}.{letters}")
                }
            }
            _ => place,
        }
    }

    fn literal(&self) -> String {
        match self.random.below(6) {
            0 => format!("{}u", self.random.bits() as u32),
            1 => format!("{}u", 1u32 << self.random.below(32)),
            _ => format!("{}u", self.random.below(9)),
        }
    }

    /// A `uint` of some lanes.
    pub(super) fn expression(&self, lanes: u32, depth: u32) -> String {
        let ty = vector("uint", lanes);
        let Some(depth) = depth.checked_sub(1) else {
            let literals = || format!("{ty}({})", (0..lanes).map(|_| self.literal()).collect::<Vec<_>>().join(", "));
            return if self.random.one_in(4) { literals() } else { self.read(lanes, 0) };
        };
        let (own, word) = (|| self.expression(lanes, depth), |words| self.random.word(words));
        let signed = || format!("({}({} & 255u) - 128)", vector("int", lanes), own());
        let real = || format!("({}({} & 15u) - 4.0)", vector("float", lanes), own());
        match self.random.below(19) {
            0..4 => format!("({} {} {})", own(), word("+ - * & | ^ + << >>"), own()),
            4 => format!("({} {} {})", own(), word("+ * ^ >> &"), self.literal()),
            5 => format!("({} {} ({} | 1u))", own(), word("/ %"), own()),
            6 => format!("{}({}, {})", word("min max"), own(), own()),
            7 => format!("{}({})", word("countbits reversebits firstbitlow ~ -"), own()),
            8 => format!("({} ? {} : {})", self.condition(depth), own(), own()),
            9 => format!("select({} {} {}, {}, {})", own(), word("< == >="), own(), own(), own()),
            10 => format!("{ty}({} {} ({} | 1))", signed(), word("+ - * / % >> <"), signed()),
            11 => format!("{ty}({}({}))", word("abs sign -"), signed()),
            12 => format!("{ty}({}({} {} {}))", vector("int", lanes), real(), word("+ - *"), real()),
            13 => format!(
                "{ty}({}({}({} * 0.25)))",
                vector("int", lanes),
                word("floor ceil round trunc abs saturate"),
                real()
            ),
            14 if lanes > 1 => {
                let (inner, first) = (self.random.between(2, 3), self.random.between(1, lanes - 1));
                match self.random.below(3) {
                    0 => format!("mul({}, {})", self.matrix(lanes, inner, depth), self.expression(inner, depth)),
                    1 => format!("mul({}, {})", self.expression(inner, depth), self.matrix(inner, lanes, depth)),
                    _ => format!("{ty}({}, {})", self.expression(first, depth), self.expression(lanes - first, depth)),
                }
            }
            14 => format!("dot({}, {})", self.expression(3, depth), self.expression(3, depth)),
            15 => format!("Bytes.{}({} % 16u * 4u)", vector("Load", lanes), self.expression(1, depth)),
            _ => self.read(lanes, depth + 1),
        }
    }

    pub(super) fn matrix(&self, rows: u32, columns: u32, depth: u32) -> String {
        let inner = depth.saturating_sub(1);
        match (self.random.below(6), self.place_of(&Type::Matrix(rows, columns), &self.scope, inner)) {
            (0, _) if depth > 0 => format!("transpose({})", self.matrix(columns, rows, inner)),
            (1, _) if depth > 0 => format!("mul({}, {})", self.matrix(rows, 2, inner), self.matrix(2, columns, inner)),
            (2, Some((_, place))) => {
                format!("({place} {} {})", self.random.word("+ * ^"), self.matrix(rows, columns, inner))
            }
            (_, Some((_, place))) => place,
            _ => {
                let lines: Vec<String> = (0..rows).map(|_| self.expression(columns, 0)).collect();
                format!("uint{rows}x{columns}({})", lines.join(", "))
            }
        }
    }

    pub(super) fn condition(&self, depth: u32) -> String {
        let (inner, word) = (depth.saturating_sub(1), |words| self.random.word(words));
        match self.random.below(6) {
            0 if depth > 0 => format!("({} {} {})", self.condition(inner), word("&& || !="), self.condition(inner)),
            1 => format!("{}({} > {})", word("any all !any"), self.expression(2, inner), self.expression(2, inner)),
            2 | 3 => format!("(({} & {}u) != 0u)", self.expression(1, depth), word("1 2 3")),
            _ => format!("({} {} {})", self.expression(1, inner), word("< <= != >"), self.expression(1, inner)),
        }
    }

    /// What may follow the `=` of a declaration.
    pub(super) fn initializer(&self, ty: &Type, depth: u32) -> String {
        match *ty {
            Type::Vector(lanes) => self.expression(lanes, depth),
            Type::Matrix(rows, columns) => self.matrix(rows, columns, depth),
            _ => self.place_of(ty, &self.scope, depth).map(|found| found.1).unwrap_or_else(|| {
                let leaves: Vec<String> =
                    self.leaves("", ty).into_iter().map(|(_, lanes)| self.expression(lanes, 0)).collect();
                format!("{{ {} }}", leaves.join(", "))
            }),
        }
    }
}
