//! Holds the outputs of one stage against the inputs of the next, as Direct3D 12 does when it makes a pipeline.

use dixel_container::read::{SignatureRow, components};
use dixel_dxil::Stage;
use dixel_dxil::signature::SemanticKind;

use super::reflect::element_view;
use super::{Container, Error, Linkage, LinkageRow, SignatureElement};

/// Four streams of 32 registers hold half as many scalars.
const MOST_ELEMENTS: usize = 1024;
const INPUTS: usize = 0;
const OUTPUTS: usize = 1;
/// Patch constants, or a mesh shader's primitives.
const PATCH: usize = 2;

/// A verdict in a few words, and the sentences that explain it.
type Fault = (&'static str, String);

fn follows(from: Stage, to: Stage) -> bool {
    use Stage::*;
    matches!(
        (from, to),
        (Vertex, Hull | Geometry | Pixel)
            | (Hull, Domain)
            | (Domain, Geometry | Pixel)
            | (Geometry | Mesh, Pixel)
            | (Amplification, Mesh)
    )
}

impl Container {
    /// Whether the outputs of the earlier of two stages meet the inputs of the later. They may come in either order.
    ///
    /// # Errors
    ///
    /// If neither stage can follow the other, or a container is damaged or lacks its signature.
    pub fn linkage(&self, other: &Self) -> Result<Linkage, Error> {
        let [own_stage, other_stage] = [self, other].map(|side| match side.contents.errors.first() {
            Some(error) => Err(Error(format!("a container is damaged: {error}"))),
            None => side.stage().ok_or_else(|| Error("one of the files holds no shader of a known stage".to_owned())),
        });
        let (earlier, later, from, to) = match (own_stage?, other_stage?) {
            (from, to) if follows(from, to) => (self, other, from, to),
            (to, from) if follows(from, to) => (other, self, from, to),
            (first, second) => {
                let (first, second) = (first.name(), second.name());
                return Err(Error(format!("the {first} and {second} stages never follow each other in a pipeline")));
            }
        };
        let mut pair = Pair { from, to, linkage: Linkage { from: from.name(), to: to.name(), ..Linkage::default() } };
        pair.compare_state(earlier, later);
        match from {
            Stage::Amplification => {}
            Stage::Mesh => pair.meet(&[earlier.rows(OUTPUTS)?, earlier.rows(PATCH)?].concat(), later.rows(INPUTS)?),
            _ => pair.meet(earlier.rows(OUTPUTS)?, later.rows(INPUTS)?),
        }
        let is_position = |row: &SignatureRow| SemanticKind::of(&row.name) == Some(SemanticKind::Position);
        if to == Stage::Pixel && !earlier.rows(OUTPUTS)?.iter().any(is_position) {
            pair.linkage.mismatches.push(format!(
                "The {} shader puts out no SV_Position, without which nothing can be rasterized. Add it to its outputs.",
                from.name()
            ));
        }
        if from == Stage::Hull {
            pair.meet(earlier.rows(PATCH)?, later.rows(PATCH)?);
        }
        Ok(pair.linkage)
    }

    fn rows(&self, signature: usize) -> Result<&[SignatureRow], Error> {
        let stage = self.stage().map_or("", Stage::name);
        match &self.contents.signatures[signature] {
            Some(rows) if rows.len() <= MOST_ELEMENTS => Ok(rows),
            Some(_) => Err(Error(format!("a signature of the {stage} shader has over {MOST_ELEMENTS} elements"))),
            None if signature == PATCH => Ok(&[]),
            None => Err(Error(format!("the container of the {stage} shader lacks a signature"))),
        }
    }
}

impl SignatureElement {
    /// Such as `in register 1.xy`.
    pub(super) fn place(&self) -> String {
        let stream = if self.stream == 0 { String::new() } else { format!(" of stream {}", self.stream) };
        match self.register {
            Some(register) => format!("in register {register}.{}{stream}", self.components),
            None => "in no register".to_owned(),
        }
    }
}

fn is_same(first: &SignatureRow, second: &SignatureRow) -> bool {
    first.index == second.index && first.name.eq_ignore_ascii_case(&second.name)
}

struct Pair {
    from: Stage,
    to: Stage,
    linkage: Linkage,
}

impl Pair {
    /// What PSV0 says of the two beside their signatures.
    fn compare_state(&mut self, earlier: &Container, later: &Container) {
        let Some((given, taken)) = earlier.contents.psv.as_ref().zip(later.contents.psv.as_ref()) else { return };
        let differing = |given_name, taken_name| {
            given.stage_fact(given_name).zip(taken.stage_fact(taken_name)).filter(|(given, taken)| given != taken)
        };
        let mismatches = &mut self.linkage.mismatches;
        if let Some((given, taken)) = differing("output control points", "input control points") {
            mismatches.push(format!(
                "The hull shader makes {given} control points, and the domain shader takes {taken}. \
                 Give its OutputPatch the number in [outputcontrolpoints]."
            ));
        }
        if differing("domain", "domain").is_some() {
            mismatches.push("The two shaders tessellate different shapes. Give both the same [domain].".to_owned());
        }
        if let Some((given, taken)) = differing("payload size", "payload size") {
            mismatches.push(format!(
                "The amplification shader hands on a payload of {given} bytes, and the mesh shader takes {taken}. \
                 Use one struct in both."
            ));
        }
    }

    fn meet(&mut self, outputs: &[SignatureRow], inputs: &[SignatureRow]) {
        let is_taken = |output: &SignatureRow| output.stream == 0 && inputs.iter().any(|input| is_same(input, output));
        let left_out: Vec<_> = outputs.iter().filter(|output| !is_taken(output)).collect();
        for input in inputs {
            let output = outputs.iter().filter(|output| is_same(input, output)).min_by_key(|output| output.stream);
            let verdict = match output {
                Some(output) if output.stream == 0 && input.register.is_some() => {
                    self.compare(output, input, &left_out)
                }
                _ if self.is_generated(input) => Ok("made by the system"),
                _ => Err(self.missing(input, output, &left_out)),
            };
            self.add(output, Some(input), verdict);
        }
        for output in left_out {
            let verdict = match self.to {
                Stage::Domain => Err((
                    "not taken",
                    format!(
                        "The domain shader leaves out {}, but must take all that the hull shader puts out. \
                         Use the same structs in both.",
                        output.semantic()
                    ),
                )),
                _ => Ok("not taken"),
            };
            self.add(Some(output), None, verdict);
        }
    }

    fn add(
        &mut self,
        output: Option<&SignatureRow>,
        input: Option<&SignatureRow>,
        verdict: Result<&'static str, Fault>,
    ) {
        let fails = verdict.is_err();
        let verdict = verdict.unwrap_or_else(|(verdict, explanation)| {
            self.linkage.mismatches.push(explanation);
            verdict
        });
        self.linkage.rows.push(LinkageRow {
            semantic: input.or(output).map(SignatureRow::semantic).unwrap_or_default(),
            output: output.map(|row| element_view(row, true)),
            input: input.map(|row| element_view(row, false)),
            verdict,
            fails,
        });
    }

    /// Whether the system gives the input if the stage before does not.
    fn is_generated(&self, input: &SignatureRow) -> bool {
        use SemanticKind::*;
        match SemanticKind::of(&input.name) {
            Some(PrimitiveId) => !matches!(self.from, Stage::Geometry | Stage::Mesh),
            Some(IsFrontFace | SampleIndex | Coverage | InnerCoverage | Barycentrics | ShadingRate) => {
                self.to == Stage::Pixel
            }
            _ => input.register.is_none(),
        }
    }

    fn missing(
        &self,
        input: &SignatureRow,
        in_other_stream: Option<&SignatureRow>,
        left_out: &[&SignatureRow],
    ) -> Fault {
        let (semantic, from, to) = (input.semantic(), self.from.name(), self.to.name());
        if let Some(SignatureRow { stream, .. }) = in_other_stream {
            let text = format!(
                "{semantic} leaves the {from} shader in stream {stream}, but inputs are matched with stream 0. \
                 Put it out in the first stream."
            );
            return ("other stream", text);
        }
        let in_its_place =
            left_out.iter().find(|output| output.register == input.register && output.mask == input.mask);
        let advice = match in_its_place {
            _ if SemanticKind::of(&input.name) == Some(SemanticKind::PrimitiveId) => {
                format!("The system makes none after a {from} shader, so put it out there.")
            }
            Some(other) => format!("It has {} in that place: if that is meant, give both one name.", other.semantic()),
            None => format!("Add it to the {from} shader's outputs, or remove it from the inputs."),
        };
        ("missing", format!("The {to} shader takes {semantic}, which the {from} shader does not put out. {advice}"))
    }

    fn compare(
        &self,
        output: &SignatureRow,
        input: &SignatureRow,
        left_out: &[&SignatureRow],
    ) -> Result<&'static str, Fault> {
        let (given, taken) = (element_view(output, true), element_view(input, false));
        let (semantic, from, to) = (&taken.semantic, self.from.name(), self.to.name());
        let fault = |verdict, given: &str, taken: &str, advice: &str| {
            Err((
                verdict,
                format!("{semantic} leaves the {from} shader {given}, but enters the {to} shader {taken}. {advice}"),
            ))
        };
        let as_types = |verdict, advice| {
            fault(verdict, &format!("as {}", given.type_name), &format!("as {}", taken.type_name), advice)
        };
        let first_column = |row: &SignatureRow| row.mask.trailing_zeros().min(3);
        // A mesh shader's outputs are found by their semantics, wherever they lie.
        let (given_shift, taken_shift) =
            if self.from == Stage::Mesh { (first_column(output), first_column(input)) } else { (0, 0) };
        let (given_mask, taken_mask) = (output.mask >> given_shift, input.mask >> taken_shift);
        let must_equal = self.from == Stage::Mesh || self.to == Stage::Domain;
        let (given_lanes, taken_lanes) = (given_mask.count_ones(), taken_mask.count_ones());
        if output.precision != input.precision {
            return as_types("other precision", "Give it the same precision in both.");
        }
        if output.component != input.component {
            return as_types("other type", "Give it the same type in both.");
        }
        if taken_lanes > given_lanes || (must_equal && taken_lanes < given_lanes) {
            return as_types("other components", "Give it the same number of components in both.");
        }
        if self.from != Stage::Mesh && (output.register != input.register || taken_mask & !given_mask != 0) {
            let position = |row: &SignatureRow| (row.register, first_column(row));
            let skipped = left_out.iter().find(|other| other.stream == 0 && position(other) < position(output));
            let advice = match skipped {
                Some(other) => format!("Declare {} before it in the {to} shader too, used or not.", other.semantic()),
                None => "Declare the same elements in the same order in both, with the same interpolation.".to_owned(),
            };
            let verdict = if output.register == input.register { "other components" } else { "other register" };
            return fault(verdict, &given.place(), &taken.place(), &advice);
        }
        if output.system_value != input.system_value {
            let [given, taken] = [&given, &taken].map(|side| format!("as the system value '{}'", side.system_value));
            return fault("other system value", &given, &taken, "Make it mean the same in both.");
        }
        match (input.used(false) >> taken_shift) & !(output.used(true) >> given_shift) {
            0 => Ok("meets"),
            unwritten => Err((
                "never written",
                format!(
                    "The {to} shader reads {semantic}.{}, which the {from} shader never writes. Give it a value there.",
                    components((unwritten >> (first_column(input) - taken_shift)).into())
                ),
            )),
        }
    }
}
