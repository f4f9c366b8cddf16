//! Runs one pixel or thread again, and tells its values by line and by variable.

use dixel_exec::{Options, Outcome, Program, full_screen_input, quads_in};
use dixel_ir::print::{Entity, list};
use dixel_ir::{Module, Value};
use rustc_hash::FxHashMap;

use super::{LineValue, NanSource, Picture, Prepared, Probe, Variable};
use crate::Diagnostic;
use crate::run::unplaced;
use crate::trace::Trace;

impl Picture<'_> {
    /// Looks into the pixel, or the thread, at `place` of a picture of `size`.
    ///
    /// `stage` is an index into the stages of the input's [`Trace`]. By default it is the last.
    /// For a stage that is not IR, there are no lines, and a NaN is traced in the first IR.
    ///
    /// # Errors
    ///
    /// As for [`Self::render`], and if `place` lies outside the picture.
    pub fn probe(&mut self, size: [u32; 2], place: [u32; 2], stage: Option<usize>) -> Result<Probe, Box<Diagnostic>> {
        let pixel = self.pixels(size, place, place.map(|coordinate| coordinate.saturating_add(1)))?.pop();
        let pixel = pixel.ok_or_else(|| unplaced("this pixel lies outside the picture"))?;
        let mut prepared = self.prepare(size)?;
        let first = self.shader.first.as_ref().unwrap_or(&self.shader.module);
        let traced = stage
            .zip(self.origin.as_ref())
            .map(|(stage, (input, options, trace))| trace.get_or_init(|| Trace::of(input, options)).module(stage));
        let chosen = traced.as_ref().map_or(Some(&self.shader.module), Option::as_deref);
        let (program, run) = self.watch(first, &mut prepared, place)?;
        let watched = dixel_exec::Probe::new(first, &program, &run);
        let variables = watched.iter().flat_map(dixel_exec::Probe::variables);
        let variables = variables.filter_map(|(value, text)| self.variable(first, value, text)).collect();
        let module = chosen.unwrap_or(first);
        let (program, run) = self.watch(module, &mut prepared, place)?;
        let watched = dixel_exec::Probe::new(module, &program, &run);
        let (lines, nan) = watched.map(|watched| self.by_line(module, &watched)).unwrap_or_default();
        self.prepared = Some(prepared);
        Ok(Probe {
            colour: pixel.iter().flatten().map(|channel| format!("{channel:?}")).collect(),
            discarded: pixel.is_none(),
            lines: if chosen.is_some() { lines } else { Vec::new() },
            variables,
            nan,
        })
    }

    fn watch(
        &self,
        module: &Module,
        prepared: &mut Prepared,
        [x, y]: [u32; 2],
    ) -> Result<(Program, Outcome), Box<Diagnostic>> {
        let mut program = Program::lenient(module, None).map_err(|error| unplaced(error.message))?;
        program.bind_like(&self.program);
        let size = prepared.size;
        let watching = |thread| Options { watched: Some(thread), ..Options::default() };
        let run = if self.scene.output_texture.is_some() {
            program.run(&prepared.pipeline, watching([x, y, 0]))
        } else {
            let (quad, input) =
                (quads_in([x, y], [x + 1, y + 1]), |row: &_, place| Ok(full_screen_input(row, place, size)));
            let options = watching([y % 2 * 2 + x % 2, 0, 0]);
            program.shade(&mut prepared.pipeline, quad.as_flattened(), &input, options).map(|shaded| shaded.run)
        };
        Ok((program, run.map_err(|error| self.shader.locate_in(module, error))?))
    }

    fn place_of(&self, module: &Module, value: Value) -> Option<(String, u32)> {
        let sources = &self.shader.sources;
        sources.place(module.span_of(value)).map(|place| (sources.files()[place.file].name.clone(), place.line))
    }

    /// The front end names the memory of `x` `%x.addr`, with a number after it if that is taken.
    fn variable(&self, module: &Module, value: Value, text: String) -> Option<Variable> {
        let name = module.name(value);
        let name = if value.as_global().is_some() { name } else { name.rsplit_once(".addr")?.0 };
        let (file, line) = self.place_of(module, value)?;
        (!text.is_empty()).then(|| Variable { name: name.to_owned(), file, line, value: text })
    }

    fn by_line(&self, module: &Module, watched: &dixel_exec::Probe) -> (Vec<LineValue>, Option<NanSource>) {
        let (listing, mut lines) = (list(module), FxHashMap::default());
        for line in (0..listing.line_count()).rev() {
            if let Entity::Value(Value::Inst(inst)) = listing.subject(line) {
                lines.insert(inst, line);
            }
        }
        let value = |(inst, count, value)| Some(LineValue { line: *lines.get(&inst)? as u32 + 1, value, count });
        let mut values: Vec<LineValue> = watched.instructions().filter_map(value).collect();
        values.sort_by_key(|value| value.line);
        let nan = watched.nan_source().and_then(|inst| {
            let (line, (file, source_line)) = (*lines.get(&inst)?, self.place_of(module, inst.into()).unzip());
            Some(NanSource {
                instruction: listing.line(line).trim().to_owned(),
                line: line as u32 + 1,
                file,
                source_line,
            })
        });
        (values, nan)
    }
}
