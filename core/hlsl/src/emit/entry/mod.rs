//! Entry points: their wrappers and signatures.

use dixel_dxil::Entry;
use dixel_ir::{self as ir, Value};

use super::Emitter;
use super::place::Place;

impl Emitter<'_> {
    pub(super) fn entry_points(&mut self) {
        let (program, name) = (self.program, &self.options.entry);
        let Some(id) = program.functions.ids().find(|&id| program.functions[id].name == *name) else {
            return self.error("missing entry point definition");
        };
        let ty = self.ir.types.function(ir::TypeId::VOID, &[]);
        let function = self.ir.add_function(name, ty);
        self.begin_function(function);
        self.run_static_initializers();
        self.call(id, Vec::new());
        self.return_value(None);
        self.end_function();
        let entry = Entry { num_threads: [1; 3], ..Entry::new(&self.ir, function, self.options.target.stage) };
        entry.declare(&mut self.ir);
    }

    pub(super) fn signature_builtin(
        &mut self,
        name: &str,
        _arguments: &[Place],
        result: crate::types::TypeId,
    ) -> Place {
        self.error(format!("'{name}' is not supported"));
        Place::new(result, super::place::Root::Nothing)
    }

    pub(super) fn load_port(&mut self, _port: u32, place: &Place) -> Value {
        self.error("inputs are not supported");
        self.poison(place)
    }

    pub(super) fn store_port(&mut self, _port: u32, _place: &Place, _value: Value) {
        self.error("outputs are not supported");
    }
}
