//! The container's header, and the walk over the parts that it lists.

use super::cursor::{Cursor, Result, Spec, half, peek, word};
use super::names::counted;
use super::{Reader, program};
use crate::digest;
use crate::field::{Label, ReadError};

const HEADER: &Label = &Label("header", "The container's signature, its size, and where its parts lie.");
const MAGIC: &Label = &Label("magic", "Always DXBC, for DXIL too.");
const DIGEST: &Label = &Label("digest", "A hash of all that follows. Direct3D refuses a shader unless it is right.");
const FIELDS: &[Spec; 4] = &[
    half("major version", "Of the container format; always 1."),
    half("minor version", "Of the container format; always 0."),
    word("file size", "The size of the container in bytes."),
    word("part count", "How many parts it has."),
];
const OFFSET: &Spec = &word("part offset", "Where a part starts, in bytes from the start of the file.");
const TRAILER: &Label =
    &Label("trailing bytes", "Bytes past the size that the header gives. The digest leaves them out.");

const SIZE_OFFSET: usize = 24;
const HEADER_SIZE: usize = 32;
/// No compiler writes more than a dozen or so.
const MOST_PARTS: u32 = 1024;

impl Reader {
    pub(super) fn container(&mut self, cursor: &mut Cursor) -> Result<String> {
        let (file, size_bit) = (cursor.file, SIZE_OFFSET as u64 * 8);
        let size = peek(file, SIZE_OFFSET).map_or(file.len(), |size| size as usize);
        self.contents.size = (HEADER_SIZE..=file.len()).contains(&size).then_some(size);
        self.contents.digest = Some(digest::check(file.get(..size).unwrap_or(file)));
        if size > file.len() {
            let message =
                format!("the file is cut short: its header gives {size} bytes, but it ends after {}", file.len());
            self.contents.errors.push(ReadError::new(file.len() as u64 * 8, message));
        } else if size < HEADER_SIZE.min(file.len()) {
            self.contents
                .errors
                .push(ReadError::new(size_bit, format!("a file size of {size} leaves no room for the header")));
        }

        let offsets = cursor.group(HEADER, read_header, |offsets| counted(offsets.len(), "part"))?;
        self.contents.listed_parts = offsets.len();
        self.parts(cursor, offsets);
        if let Some(size) = self.contents.size {
            if size < cursor.byte() {
                return Err(ReadError::new(size_bit, format!("the parts run past the file size of {size}")));
            }
            cursor.seek(size as u32, "end")?;
            cursor.remainder(TRAILER);
        }
        Ok(counted(self.contents.parts.len(), "part"))
    }

    fn parts(&mut self, cursor: &mut Cursor, mut offsets: Vec<(u32, u64)>) {
        offsets.sort_unstable();
        let stage = offsets.iter().find_map(|&(offset, _)| program::stage_of_part(cursor.file.get(offset as usize..)?));
        for (index, &(offset, listed_at)) in offsets.iter().enumerate() {
            let fault = if offset as usize >= cursor.file.len() {
                "past the end of the file"
            } else if (offset as usize) < cursor.byte() {
                "inside what comes before it"
            } else {
                // A part whose size is wrong must not hide the next one.
                let next = offsets.get(index + 1).map_or(u32::MAX, |&(next, _)| next.max(offset.saturating_add(8)));
                let part = cursor.seek(offset, "part").and_then(|()| self.part(cursor, next - offset, stage));
                self.note(part);
                continue;
            };
            self.contents.errors.push(ReadError::new(listed_at, format!("a part is listed at {offset}, {fault}")));
        }
    }
}

/// Gives each part's offset, and the bit at which that is stored.
fn read_header(cursor: &mut Cursor) -> Result<Vec<(u32, u64)>> {
    cursor.text(MAGIC, 4)?;
    cursor.bytes(DIGEST, digest::DIGEST.len() as u32)?;
    let [.., count] = cursor.fields(FIELDS)?;
    if count > MOST_PARTS {
        return Err(ReadError::new(
            cursor.bit() - 32,
            format!("{count} parts are more than the limit of {MOST_PARTS}"),
        ));
    }
    (0..count).map(|_| Ok((cursor.field(OFFSET)?, cursor.bit() - 32))).collect()
}
