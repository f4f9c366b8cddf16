//! A container as the files that a compiler writes beside it.

use dixel_container::field::FieldTree;
use dixel_container::read::{self, Depth};

use super::{Container, Error};

impl Container {
    /// What the container is, takes and binds, as comments, and then its module if it has one.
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
        let lines = facts.chain(self.signature_lines()).chain([String::new()]).chain(bindings);
        let comments: String =
            lines.map(|line| format!("; {}", line.replace(['\n', '\r'], " ")).trim_end().to_owned() + "\n").collect();
        if self.contents.bitcode().is_err() {
            return Ok(comments);
        }
        Ok(comments + "\n" + &self.disassemble(None)?.text)
    }

    fn signature_lines(&self) -> Vec<String> {
        const TITLES: [(&str, &str); 3] =
            [("ISG1", "Input"), ("OSG1", "Output"), ("PSG1", "Patch constant or primitive")];
        let (tree, _) = read::read(&self.bytes, self.form, Depth::Parts);
        let mut lines = Vec::new();
        for part in tree.children(FieldTree::ROOT) {
            let Some((_, title)) = TITLES.iter().find(|(name, _)| *name == tree.label(part).0) else { continue };
            let elements = tree.children(part).filter(|&child| tree.label(child).0 == "element");
            for (index, element) in elements.enumerate() {
                if index == 0 {
                    lines.extend([String::new(), format!("{title} signature:")]);
                }
                let mut line = "  ".to_owned();
                tree.write_value(element, &self.bytes, &mut line);
                for register in tree.children(element).filter(|&field| tree.label(field).0 == "register") {
                    line += ", register ";
                    tree.write_value(register, &self.bytes, &mut line);
                }
                lines.push(line);
            }
        }
        lines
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
