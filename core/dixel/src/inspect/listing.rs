//! A container as the files that a compiler writes beside it.

use super::{Container, Error};

impl Container {
    /// What the container is and binds, as comments, and then its module if it has one.
    ///
    /// # Errors
    ///
    /// If the module's bitcode is damaged.
    pub fn listing(&self) -> Result<String, Error> {
        let facts = self.facts().into_iter().map(|fact| format!("{}: {}", fact.name, fact.value));
        let bindings = self.bindings(None).rows.into_iter().filter_map(|row| {
            let cell = row.module.or(row.psv).or(row.root_signature)?;
            Some(format!("{:16} {} {}", row.registers, cell.text, row.name))
        });
        let lines = facts.chain([String::new()]).chain(bindings);
        let comments: String =
            lines.map(|line| format!("; {}", line.replace(['\n', '\r'], " ")).trim_end().to_owned() + "\n").collect();
        if self.contents.bitcode().is_err() {
            return Ok(comments);
        }
        Ok(comments + "\n" + &self.disassemble(None)?.text)
    }

    /// A signed container that holds only this one's root signature.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn root_signature_alone(&self) -> Result<Vec<u8>, Error> {
        Ok(dixel_container::write_root_signature(self.part("RTS0")?.to_vec(), true))
    }
}
