//! Gives elements their registers. Two stages link only if they agree on these, so the choices are DXC's.

use std::cmp::Reverse;

use dixel_ir::{Diagnostic, TypeId};

use super::{Element, Interpolation, Interpretation, Location, REGISTERS, STREAMS, SigPoint};

const COLUMNS: u32 = 4;
/// Clip and cull distances share at most this many registers.
const DISTANCE_ROWS: u32 = 2;

#[derive(Clone, Copy, Debug, Default)]
pub struct Packing {
    /// Sorts the elements first, so that appending one may move the others.
    pub is_optimized: bool,
    /// Native 16-bit components share no register with 32-bit ones.
    pub has_native_16_bit_types: bool,
}

/// What decides where an element can stand.
#[derive(Clone, Copy)]
struct Shape {
    rows: u32,
    columns: u32,
    role: Interpretation,
    interpolation: Interpolation,
    is_narrow: bool,
}

impl Shape {
    /// Ranks do not fall from left to right within a register.
    fn rank(self) -> u8 {
        match self.role {
            Interpretation::Arbitrary => 0,
            Interpretation::Generated => 2,
            _ => 1,
        }
    }

    fn is_lone_system_value(self) -> bool {
        matches!(self.role, Interpretation::SystemValue | Interpretation::Generated)
    }

    /// Two bits: whether the element goes on above its row `row`, and whether below.
    fn links(self, row: u32) -> u8 {
        u8::from(row > 0) | u8::from(row + 1 < self.rows) << 1
    }
}

#[derive(Clone, Copy, Default)]
struct Register {
    ranks: [Option<u8>; COLUMNS as usize],
    /// The interpolation and width that all its elements have.
    format: Option<(Interpolation, bool)>,
    /// Registers that are linked form one range that can be indexed.
    links: u8,
    /// A system value keeps its register's range from growing.
    has_final_links: bool,
}

impl Register {
    fn admits(&self, shape: Shape, links: u8, column: u32) -> bool {
        let links_agree = !(self.has_final_links && links & !self.links != 0)
            && match shape.role {
                Interpretation::TessFactor => self.links & !links == 0,
                _ => !shape.is_lone_system_value() || self.links == 0,
            };
        let format_agrees = self.format.is_none_or(|(interpolation, is_narrow)| {
            is_narrow == shape.is_narrow && [Interpolation::Undefined, shape.interpolation].contains(&interpolation)
        });
        let leaves_room = |(other, rank): (u32, &Option<u8>)| {
            rank.is_none_or(|rank| {
                other < column && rank <= shape.rank() || other >= column + shape.columns && rank >= shape.rank()
            })
        };
        links_agree && format_agrees && (0..).zip(&self.ranks).all(leaves_room)
    }
}

#[derive(Clone)]
struct Grid(Vec<Register>);

impl Grid {
    fn new(rows: u32) -> Self {
        Self(vec![Register::default(); rows as usize])
    }

    fn admits(&self, shape: Shape, at: Location) -> bool {
        let register = |row| self.0.get(at.row.checked_add(row)? as usize);
        at.column + shape.columns <= COLUMNS
            && (0..shape.rows).all(|row| register(row).is_some_and(|it| it.admits(shape, shape.links(row), at.column)))
    }

    fn occupy(&mut self, shape: Shape, at: Location) -> Location {
        for row in 0..shape.rows {
            let register = &mut self.0[(at.row + row) as usize];
            register.ranks[at.column as usize..][..shape.columns as usize].fill(Some(shape.rank()));
            register.format = Some((shape.interpolation, shape.is_narrow));
            register.links |= shape.links(row);
            register.has_final_links |= shape.is_lone_system_value() || shape.role == Interpretation::TessFactor;
        }
        at
    }

    /// The first place from `first_row` on. An array of tessellation factors takes the last column.
    fn find(&self, shape: Shape, first_row: u32) -> Option<Location> {
        let first_column = if shape.role == Interpretation::TessFactor && shape.rows > 1 { COLUMNS - 1 } else { 0 };
        let rows = first_row..self.0.len() as u32;
        let mut places = rows.flat_map(|row| (first_column..COLUMNS).map(move |column| Location { row, column }));
        places.find(|&at| self.admits(shape, at))
    }

    fn place(&mut self, shape: Shape, first_row: u32) -> Option<Location> {
        self.find(shape, first_row).map(|at| self.occupy(shape, at))
    }
}

/// Clip and cull distances, which get whole registers that are reserved when first needed.
struct Distances {
    grid: Grid,
    reserved: Vec<u32>,
}

impl Distances {
    fn place(&mut self, shape: Shape, signature: &mut Grid) -> Option<Location> {
        let at = self.grid.find(shape, 0)?;
        let missing = (at.row + shape.rows).saturating_sub(self.reserved.len() as u32);
        if missing > 0 {
            let first_row = self.reserved.first().filter(|_| shape.rows > 1).map_or(0, |row| row + 1);
            let start = signature.place(Shape { rows: missing, columns: COLUMNS, ..shape }, first_row)?.row;
            self.reserved.extend(start..start + missing);
        }
        (shape.rows == 1 || self.reserved[1] == self.reserved[0] + 1).then_some(())?;
        self.grid.occupy(shape, at);
        Some(Location { row: self.reserved[at.row as usize], ..at })
    }
}

type Slot<'e> = (Shape, &'e mut Element);

impl Packing {
    /// Places the settled elements that need a register. If all have one already, it only checks that they fit.
    pub fn pack(self, elements: &mut [Element], point: SigPoint) -> Result<(), Diagnostic> {
        for stream in 0..STREAMS {
            let of_stream = elements.iter_mut().filter(|element| element.stream == stream);
            let mut slots: Vec<Slot> = of_stream.filter_map(|each| Some((self.shape(each, point)?, each))).collect();
            if slots.iter().any(|(_, element)| element.location.is_none()) {
                slots.iter_mut().for_each(|(_, element)| element.location = None);
                match point {
                    SigPoint::VsIn => stack(&mut slots),
                    SigPoint::PsOut => by_index(&mut slots),
                    _ if self.is_optimized => sorted(&mut slots),
                    _ => in_order(&mut slots),
                }
            }
            check_places(&slots, point)?;
        }
        Ok(())
    }

    fn shape(self, element: &Element, point: SigPoint) -> Option<Shape> {
        Some(Shape {
            rows: element.rows(),
            columns: element.columns,
            role: element.interpretation(point).filter(|role| role.has_register())?,
            interpolation: element.interpolation,
            is_narrow: self.has_native_16_bit_types && matches!(element.ty.scalar(), TypeId::HALF | TypeId::I16),
        })
    }

    /// Whether a pixel shader's packed inputs leave a component in which the system can pass the view's id.
    pub fn has_room_for_view_id(self, inputs: &[Element]) -> bool {
        let mut grid = Grid::new(REGISTERS);
        for (shape, at) in inputs.iter().filter_map(|each| Some((self.shape(each, SigPoint::PsIn)?, each.location?))) {
            if grid.admits(shape, at) {
                grid.occupy(shape, at);
            }
        }
        let (role, interpolation) = (Interpretation::Generated, Interpolation::Constant);
        grid.find(Shape { rows: 1, columns: 1, role, interpolation, is_narrow: false }, 0).is_some()
    }
}

fn stack(slots: &mut [Slot]) {
    let mut row = 0u32;
    for (shape, element) in slots {
        element.location = Some(Location { row, column: 0 });
        row = row.saturating_add(shape.rows);
    }
}

fn by_index(slots: &mut [Slot]) {
    for (_, element) in slots {
        element.location = element.indices.first().map(|&row| Location { row, column: 0 });
    }
}

fn in_order(slots: &mut [Slot]) {
    let mut grid = Grid::new(REGISTERS);
    let mut distances = Distances { grid: Grid::new(DISTANCE_ROWS), reserved: Vec::new() };
    for (shape, element) in slots {
        element.location = match shape.role {
            Interpretation::ClipCull => distances.place(*shape, &mut grid),
            _ => grid.place(*shape, 0),
        };
    }
}

/// Those that are hardest to place go first.
fn sorted(slots: &mut [Slot]) {
    let group = |shape: &Shape| match shape.role {
        Interpretation::Arbitrary | Interpretation::SystemValue if shape.columns == COLUMNS => 0,
        Interpretation::TessFactor if shape.rows > 1 => 1,
        Interpretation::Arbitrary => 2,
        Interpretation::ClipCull => 4,
        Interpretation::Generated => 5,
        _ => 3,
    };
    slots.sort_by_key(|(shape, _)| (group(shape), shape.interpolation, Reverse(shape.rows), Reverse(shape.columns)));
    let mut grid = Grid::new(REGISTERS);
    for slots in slots.chunk_by_mut(|(a, _), (b, _)| group(a) == group(b)) {
        if slots[0].0.role == Interpretation::ClipCull {
            _ = share_rows_with_distances(slots, &mut grid);
        } else {
            slots.iter_mut().for_each(|(shape, element)| element.location = grid.place(*shape, 0));
        }
    }
}

/// Distances stay within two registers, but take what others leave free of them.
fn share_rows_with_distances(slots: &mut [Slot], grid: &mut Grid) -> Option<()> {
    let within = |mut pair: Grid| slots.iter().map(|&(shape, _)| pair.place(shape, 0)).collect::<Option<Vec<_>>>();
    if slots.iter().any(|(shape, _)| shape.rows > 1) {
        let mut pairs = (0..).zip(grid.0.windows(DISTANCE_ROWS as usize));
        let (first, places) = pairs.find_map(|(row, pair)| Some((row, within(Grid(pair.to_vec()))?)))?;
        for ((shape, element), at) in slots.iter_mut().zip(places) {
            element.location = Some(grid.occupy(*shape, Location { row: first + at.row, ..at }));
        }
        return Some(());
    }
    let places = within(Grid::new(DISTANCE_ROWS))?;
    for row in 0..DISTANCE_ROWS {
        let members: Vec<_> = slots.iter_mut().zip(&places).filter(|(_, at)| at.row == row).collect();
        let Some(((first, _), _)) = members.first() else { continue };
        let start = grid.place(Shape { columns: members.iter().map(|(slot, _)| slot.0.columns).sum(), ..*first }, 0)?;
        for ((_, element), at) in members {
            element.location = Some(Location { column: start.column + at.column, ..start });
        }
    }
    Some(())
}

fn check_places(slots: &[Slot], point: SigPoint) -> Result<(), Diagnostic> {
    let mut grid = Grid::new(REGISTERS);
    for (shape, element) in slots {
        let name = element.semantic();
        let message = match element.location {
            Some(at) if grid.admits(*shape, at) => {
                grid.occupy(*shape, at);
                continue;
            }
            Some(at) if at.row.saturating_add(shape.rows) <= REGISTERS => {
                format!("'{name}' cannot stand at row {}, column {} of the {}", at.row, at.column, point.name())
            }
            _ if shape.role == Interpretation::ClipCull => {
                format!("'{name}' does not fit: clip and cull distances together are limited to two registers")
            }
            _ => format!("'{name}' does not fit in the {REGISTERS} registers of the {}", point.name()),
        };
        return Err(Diagnostic::error(message).at(element.span));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ElementType::{self, *};

    fn places(packing: Packing, point: SigPoint, elements: &[(&str, ElementType, u32, u32)]) -> Result<String, String> {
        let new = |&(name, ty, rows, columns)| Element::new(name, ty, (0..rows).collect(), columns);
        let mut elements: Vec<Element> = elements.iter().map(new).collect();
        elements.iter_mut().for_each(|element| element.settle(point));
        packing.pack(&mut elements, point).map_err(|error| error.message)?;
        let text = |each: &Element| each.location.map_or("-".to_owned(), |at| format!("{}.{}", at.row, at.column));
        Ok(elements.iter().map(text).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn later_elements_fill_gaps_that_agree_with_them() {
        let elements = [("A", F32, 2, 3), ("B", U32, 1, 1), ("C", F32, 1, 1), ("SV_IsFrontFace", I1, 1, 1)];
        assert_eq!(places(Packing::default(), SigPoint::PsIn, &elements).unwrap(), "0.0 2.0 0.3 2.1");
        assert_eq!(places(Packing::default(), SigPoint::VsIn, &elements[..3]).unwrap(), "0.0 2.0 3.0");
    }

    #[test]
    fn distances_keep_their_registers_to_themselves_unless_optimized() {
        let elements = [("SV_ClipDistance", F32, 1, 1), ("A", F32, 1, 2), ("SV_CullDistance", F32, 1, 1)];
        assert_eq!(places(Packing::default(), SigPoint::VsOut, &elements).unwrap(), "0.0 1.0 0.1");
        let optimized = Packing { is_optimized: true, ..Packing::default() };
        assert_eq!(places(optimized, SigPoint::VsOut, &elements).unwrap(), "0.2 0.0 0.3");
    }

    #[test]
    fn factors_take_the_last_column() {
        let elements = [("SV_TessFactor", F32, 3, 1), ("SV_InsideTessFactor", F32, 1, 1), ("A", F32, 2, 3)];
        assert_eq!(places(Packing::default(), SigPoint::PcOut, &elements).unwrap(), "0.3 3.0 0.0");
    }

    #[test]
    fn what_does_not_fit_is_named() {
        let error = places(Packing::default(), SigPoint::VsOut, &[("A", F32, 32, 3), ("B", F32, 1, 2)]).unwrap_err();
        assert_eq!(error, "'B' does not fit in the 32 registers of the vertex shader output");
    }
}
