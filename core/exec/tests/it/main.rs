//! Runs small shaders whose results are worked out from LLVM's and Direct3D's definitions.

mod arithmetic;
mod memory;
mod threads;

use dixel_exec::{Binding, Buffer, Class, Error, Format, Options, Outcome, Pipeline, Place, Program};
use dixel_ir::parse::{ParseOptions, parse};

/// A shader with the body of `main`, then after a line of `---` whatever else the module holds.
///
/// The body has `%id`, the thread's index, and `%out`, a pointer to that word of the buffer at u0. `$WORDS` stands for
/// the type of that buffer's handle, `%buffer`.
struct Shader {
    text: String,
    threads: &'static str,
    pipeline: Pipeline,
}

impl Shader {
    fn new(text: &str, words: &[i32]) -> Self {
        let shader = Self { text: text.to_owned(), threads: "1,1,1", pipeline: Pipeline::default() };
        shader.bind(Class::Writable, 0, Format::Int(32), words)
    }

    fn threads(self, threads: &'static str) -> Self {
        Self { threads, ..self }
    }

    fn bind(mut self, class: Class, register: u32, format: Format, words: &[i32]) -> Self {
        let contents = vec![words.iter().flat_map(|word| word.to_le_bytes()).collect()];
        let place = Place::Register { class, space: 0, register };
        self.pipeline.bindings.push(Binding { buffer: self.pipeline.buffers.len(), place });
        self.pipeline.buffers.push(Buffer::new(place.to_string(), format, contents));
        self
    }

    fn run(&self) -> Result<Outcome, Error> {
        let (body, rest) = self.text.split_once("---").unwrap_or((&self.text, ""));
        let threads = self.threads;
        let source = format!(
            r#"target triple = "dxil-pc-shadermodel6.6-compute"
            {rest}
            define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="{threads}" {{
            entry:
              %buffer = call $WORDS @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
              %id = call i32 @llvm.dx.flattened.thread.id.in.group()
              %out = call ptr @llvm.dx.resource.getpointer($WORDS %buffer, i32 %id)
              {body}
              ret void
            }}"#
        );
        let source = source.replace("$WORDS", r#"target("dx.RawBuffer", i32, 1, 0)"#);
        let module =
            parse(&source, &ParseOptions::default()).unwrap_or_else(|error| panic!("{error:?}\n{source}")).module;
        Program::new(&module, None)?.run(&self.pipeline, Options { max_steps: 200_000, ..Options::default() })
    }

    fn words(&self) -> Vec<i32> {
        let buffers = self.run().unwrap_or_else(|error| panic!("{error:?}\n{}", self.text)).buffers(&self.pipeline);
        Format::Int(32).values(&buffers[0].contents[0]).map(|word| word as i32).collect()
    }

    fn undefined_words(&self) -> Vec<usize> {
        self.run().unwrap().undefined_values(0, Format::Int(32))
    }

    fn error(&self) -> String {
        self.run().unwrap_err().message
    }
}
