//! The steps that a lane takes by itself: arithmetic, memory and handles.

use std::ops::Range;

use super::buffers::{Landing, element_bytes};
use super::wave::Wave;
use super::{Byte, Machine};
use crate::code::{Home, LaneAction, Shape, Step, System, Variable};
use crate::error::{Error, Result};
use crate::scalar::{Float, LargestTerm, Origin, Scalar, Taint, mask};
use crate::texture::{axes, sample_position};

/// A sample takes about as long as this many plain operations.
const LOOKUP_COST: u64 = 24;

impl Machine<'_> {
    pub(super) fn run_lane(&mut self, wave: &mut Wave, lane: usize, step: &Step, action: LaneAction) -> Result<()> {
        let [a, b, c] = &step.operands.map(|slot| *wave.get(self.code, slot, lane));
        let mut scratch = [Byte::default(); 16];
        let value = match action {
            LaneAction::Pure(pure) => pure.apply(a, b, c),
            LaneAction::System(system) => Scalar::new(self.system_value(system, wave, lane)),
            LaneAction::Load { kind, offset } => {
                let bytes = &mut scratch[..kind.bytes() as usize];
                self.read(wave, lane, a, offset, bytes)?;
                if self.options.surveys {
                    self.note_reading(a, offset, step.result);
                }
                let value = Byte::join(bytes, kind.bits());
                Scalar { taint: value.taint.max(a.doubt()), ..value }
            }
            LaneAction::Store { kind, offset } => {
                let bytes = &mut scratch[..kind.bytes() as usize];
                Byte::split(b, bytes);
                return self.write(wave, lane, a, offset, bytes);
            }
            LaneAction::CopyBytes | LaneAction::FillBytes => return self.write_run(wave, lane, action, [a, b, c]),
            LaneAction::Forget => return self.forget(wave, lane, a),
            LaneAction::Assume if a.bits == 0 => return Err(Error::fault("an assumption does not hold")),
            LaneAction::NoteLaneIndex if a.bits == 0 => {
                self.has_wild_index = true;
                match self.are_quads_independent {
                    true => self.note_doubt(lane, &Scalar::poison(1), "an index"),
                    false => self.raise_doubt(false, "an index lies outside its vector"),
                }
                return Ok(());
            }
            LaneAction::NoteAlignment => {
                if matches!(a.origin, Origin::Variable(_)) && !a.word().is_multiple_of(b.word()) {
                    self.raise_doubt(true, "an address lacks the alignment that its access promises");
                }
                return Ok(());
            }
            LaneAction::CheckIndex => {
                self.has_wild_index |= b.bits == 0 || b.doubt() == Taint::Poison;
                a.tainted_if(b.bits == 0, Taint::Poison)
            }
            LaneAction::Assume | LaneAction::NoteLaneIndex => return Ok(()),
            LaneAction::Handle(resource) => self.make_handle(resource, a)?,
            // What is no handle stays none, and is an error where it is used.
            LaneAction::Reshape(_) | LaneAction::Texel(_) if a.origin == Origin::Plain => Scalar::poison(32),
            LaneAction::UpdateCounter | LaneAction::Dimension(_)
                if a.origin == Origin::Plain && self.options.forgives =>
            {
                self.note_doubt(lane, &Scalar::poison(32), "a handle");
                Scalar::poison(32)
            }
            LaneAction::UpdateCounter if wave.is_helper(lane) => Scalar::poison(32),
            LaneAction::Reshape(shape) => Scalar { origin: self.buffers.reshape(view_of(a)?, shape)?, ..*a },
            LaneAction::Element => self.element(a, b, c)?,
            LaneAction::UpdateCounter => Scalar::new(self.buffers.update_counter(view_of(a)?, b.bits as i8 > 0)?),
            LaneAction::Dimension(axis) => {
                let size = self.buffers.dimensions(view_of(a)?, b.word())?[usize::from(axis)];
                size.map_or(Scalar::undef(32), Scalar::new).tainted_if(true, a.taint.max(or_zero(b).doubt()))
            }
            LaneAction::Texel(list) => {
                let coordinates =
                    [0, 1, 2].map(|axis| wave.get(self.code, self.code.operand_lists[list as usize][axis], lane));
                self.texel(a, coordinates, or_zero(b))?
            }
            LaneAction::LookUp(lookup) => {
                self.spend(LOOKUP_COST)?;
                let values = self.look_up(wave, lane, &self.code.lookups[lookup as usize])?;
                (step.result..).zip(values).for_each(|(register, value)| wave.set(register, lane, value));
                return Ok(());
            }
            LaneAction::SamplePosition(axis) => {
                let offset = sample_position(a.word(), b.word())[usize::from(axis)];
                Scalar::derived(Float::Single.encode(offset).into(), 32, &[a, b])
            }
            LaneAction::Input(rows) => self.input(lane, rows, [a, b, c])?,
            LaneAction::SameInput => self.same_input(lane, a, b)?,
            LaneAction::Output(rows) => {
                self.output(lane, rows, [a, b, c]);
                return Ok(());
            }
            LaneAction::Discard => {
                self.note_doubt(lane, a, "a discard");
                if a.bits != 0 {
                    wave.discard(lane);
                }
                return Ok(());
            }
            LaneAction::RayQuery(op, list) => {
                let operands =
                    self.code.operand_lists[list as usize].iter().map(|&slot| *wave.get(self.code, slot, lane));
                self.ray_query(wave, lane, op, &operands.collect::<Vec<_>>())?
            }
        };
        wave.set(step.result, lane, value);
        Ok(())
    }

    fn system_value(&self, system: System, wave: &Wave, lane: usize) -> u128 {
        let [width, height, _] = self.code.group_size;
        let in_group = self.thread_in_group(wave, lane);
        match system {
            System::Thread(axis) => self.thread(wave, lane)[axis].into(),
            System::IsHelper => wave.is_helper(lane).into(),
            System::SampleCount => self.pipeline.samples.into(),
            System::Group(axis) => self.group[axis].into(),
            System::ThreadInGroup(axis) => in_group[axis].into(),
            System::IndexInGroup => ((in_group[2] * height + in_group[1]) * width + in_group[0]).into(),
            System::Lane => lane as u128,
            System::LaneCount => self.wave_size.into(),
            System::EarlierLanes => mask(lane as u8),
        }
    }

    fn make_handle(&mut self, resource: u32, index: &Scalar) -> Result<Scalar> {
        let resource = &self.code.resources[resource as usize];
        // A handle is an error only once it is used, since an optimizer may make one ahead of its guard.
        if resource.count.is_some_and(|count| index.word() >= count) {
            return Ok(Scalar::poison(32));
        }
        let origin = self.buffers.handle(resource.place.advanced(index.word()), resource.shape)?;
        Ok(Scalar { origin, taint: index.doubt(), ..Scalar::default() })
    }

    fn element(&self, handle: &Scalar, index: &Scalar, offset: &Scalar) -> Result<Scalar> {
        let Origin::Handle(view) = handle.origin else { return Ok(Scalar::poison(32)) };
        // Only a structured buffer needs an offset; for the others it may be left undefined.
        let is_absent = offset.undef == mask(32) && !matches!(self.buffers.shape(view), Shape::Structured { .. });
        let offset = if is_absent { &Scalar::default() } else { offset };
        let origin = Origin::Element { view, index: index.word() };
        Ok(Scalar {
            origin,
            taint: handle.doubt().max(index.doubt()).max(offset.doubt()),
            ..Scalar::new(offset.word())
        })
    }

    fn texel(&self, handle: &Scalar, coordinates: [&Scalar; 3], level: &Scalar) -> Result<Scalar> {
        let view = view_of(handle)?;
        if !matches!(self.buffers.shape(view), Shape::Texture { .. }) {
            return self.element(handle, coordinates[0], coordinates[1]);
        }
        let (kind, extent) = self.buffers.extent(view)?;
        let mut place = coordinates.map(Scalar::word);
        if self.pipeline.wraps {
            place.iter_mut().zip(extent.mip_size(level.word())).take(axes(kind)).for_each(|(at, size)| *at %= size);
        }
        let index = extent.texel(kind, place, level.word()).unwrap_or(u32::MAX);
        let used = coordinates.into_iter().take(kind.coordinate_count() as usize).chain([handle, level]);
        let taint = used.map(Scalar::doubt).max().unwrap_or_default();
        Ok(Scalar { origin: Origin::Element { view, index }, taint, ..Scalar::default() })
    }

    /// Notes how a value from a resource is used, at its offset in the resource or else in its structure.
    fn note_reading(&mut self, pointer: &Scalar, offset: u32, register: u32) {
        if let (Origin::Element { view, index }, Some(kind)) = (pointer.origin, self.uses[register as usize])
            && let Ok((shape, buffer, _)) = self.buffers.open(view)
        {
            let size = element_bytes(shape, &self.pipeline.buffers[buffer]) as u32;
            let start = if matches!(shape, Shape::Structured { .. }) { 0 } else { index.wrapping_mul(size) };
            self.readings.entry((buffer, start.wrapping_add(pointer.word()).wrapping_add(offset))).or_insert(kind);
        }
    }

    fn read(&mut self, wave: &Wave, lane: usize, pointer: &Scalar, offset: u32, out: &mut [Byte]) -> Result<()> {
        if self.options.forgives && self.is_astray(pointer, offset, out.len()) {
            out.fill(Byte { taint: Taint::Poison, ..Byte::UNDEF });
            // A zero would pass for the zeros that pad most arrays.
            out.iter_mut().take(1).for_each(|lowest| lowest.bits = 1);
            return Ok(());
        }
        self.read_within(wave, lane, pointer, offset, out)
    }

    /// Whether a pointer leads nowhere, or out of its variable.
    fn is_astray(&mut self, pointer: &Scalar, offset: u32, length: usize) -> bool {
        let is_astray = match pointer.origin {
            Origin::Variable(variable) => {
                let Variable { home, size, .. } = &self.code.variables[variable as usize];
                let is_outside = u64::from(pointer.word().wrapping_add(offset)) + length as u64 > u64::from(*size);
                self.has_strayed |= is_outside && !matches!(home, Home::Shared(_));
                is_outside
            }
            origin => !matches!(origin, Origin::Element { .. }),
        };
        self.has_wild_index |= is_astray;
        is_astray
    }

    fn read_within(&mut self, wave: &Wave, lane: usize, pointer: &Scalar, offset: u32, out: &mut [Byte]) -> Result<()> {
        let at = pointer.word().wrapping_add(offset);
        let variable = match pointer.origin {
            Origin::Element { view, index } => return self.buffers.read(view, index, at, out),
            Origin::Variable(variable) => &self.code.variables[variable as usize],
            _ => return Err(dangling("read")),
        };
        let range = within(variable, at, out.len(), "read")?;
        let memory = match variable.home {
            Home::Private(start) => &wave.private[lane][start..],
            Home::Shared(start) => &self.shared[start..],
            Home::Constant(start) => &self.code.constant[start..],
            Home::Member { holder, ref offsets } => {
                let mut handle = [Byte::default(); 4];
                self.read(
                    wave,
                    lane,
                    &Scalar { origin: Origin::Variable(holder), ..Scalar::default() },
                    0,
                    &mut handle,
                )?;
                let view = view_of(&Byte::join(&handle, 32))?;
                let mut places = out.chunks_mut(1).zip(&offsets[range]);
                return places.try_for_each(|(byte, &offset)| self.buffers.read(view, 0, offset, byte));
            }
        };
        out.copy_from_slice(&memory[range]);
        Ok(())
    }

    fn write(&mut self, wave: &mut Wave, lane: usize, pointer: &Scalar, offset: u32, bytes: &[Byte]) -> Result<()> {
        if self.options.forgives && self.is_astray(pointer, offset, bytes.len()) {
            self.has_stray_write |= !self.are_quads_independent;
            self.note_doubt(lane, &Scalar::poison(32), "the address of a write");
            return Ok(());
        }
        self.note_doubt(lane, pointer, "the address of a write");
        let at = pointer.word().wrapping_add(offset);
        let variable = match pointer.origin {
            Origin::Element { .. } if wave.is_helper(lane) => return Ok(()),
            Origin::Element { view, index } => {
                let landing = self.buffers.write(view, index, at, bytes)?;
                self.note_landing(landing);
                return Ok(());
            }
            Origin::Variable(variable) => &self.code.variables[variable as usize],
            _ => return Err(dangling("write")),
        };
        let range = within(variable, at, bytes.len(), "write")?;
        let memory = match variable.home {
            Home::Private(start) => &mut wave.private[lane][start..],
            Home::Shared(start) => &mut self.shared[start..],
            _ => return Err(Error::fault(format!("a write to {}, which is constant", variable.name))),
        };
        memory[range].copy_from_slice(bytes);
        Ok(())
    }

    fn note_landing(&mut self, landing: Landing) {
        let best = &mut self.landings[self.step];
        *best = landing.min(*best);
    }

    /// Copies or fills memory. It goes word by word, so that a buffer's end cuts off only what lies past it.
    fn write_run(&mut self, wave: &mut Wave, lane: usize, action: LaneAction, operands: [&Scalar; 3]) -> Result<()> {
        let [target, source, length] = operands;
        self.note_doubt(lane, length, "a length");
        let length = u32::try_from(length.bits).unwrap_or(u32::MAX);
        let is_copy = matches!(action, LaneAction::CopyBytes);
        let backwards = is_copy && target.origin == source.origin && target.bits > source.bits;
        let words = length.div_ceil(4);
        for word in 0..words {
            self.spend(2)?;
            let offset = 4 * if backwards { words - 1 - word } else { word };
            let mut bytes = [Byte::default(); 4];
            let bytes = &mut bytes[..(length - offset).min(4) as usize];
            if is_copy {
                self.read(wave, lane, source, offset, bytes)?;
                bytes.iter_mut().for_each(|byte| byte.taint = byte.taint.max(source.doubt()));
            } else {
                bytes.chunks_mut(1).for_each(|byte| Byte::split(source, byte));
            }
            self.write(wave, lane, target, offset, bytes)?;
        }
        Ok(())
    }

    fn forget(&mut self, wave: &mut Wave, lane: usize, pointer: &Scalar) -> Result<()> {
        if let Origin::Variable(variable) = pointer.origin
            && let Variable { home: Home::Private(start), size, .. } = self.code.variables[variable as usize]
        {
            self.spend(u64::from(size) / 16)?;
            wave.private[lane][start..][..size as usize].fill(Byte::UNDEF);
        }
        Ok(())
    }
}

/// DXIL passes `undef` for the mip of a resource that has none.
fn or_zero(level: &Scalar) -> &Scalar {
    const ZERO: Scalar =
        Scalar { bits: 0, undef: 0, origin: Origin::Plain, taint: Taint::None, largest_term: LargestTerm::NONE };
    if level.undef == mask(32) { &ZERO } else { level }
}

pub fn view_of(handle: &Scalar) -> Result<u16> {
    match handle.origin {
        Origin::Handle(view) => Ok(view),
        _ => Err(Error::fault("this handle is undefined, or lies outside its resource array")),
    }
}

fn dangling(access: &str) -> Error {
    Error::fault(format!("a {access} through an undefined pointer or handle, or outside a resource array"))
}

fn within(variable: &Variable, at: u32, length: usize, access: &str) -> Result<Range<usize>> {
    let Variable { name, size, .. } = variable;
    if u64::from(at) + length as u64 > u64::from(*size) {
        let at = at as i32;
        return Err(Error::fault(format!(
            "out-of-bounds {access} of {length} bytes at byte {at} of {name}, which has {size} bytes"
        )));
    }
    Ok(at as usize..at as usize + length)
}
