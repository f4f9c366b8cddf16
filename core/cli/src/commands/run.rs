//! `dixel run`: runs a shader on a pipeline and reports its results, or draws its picture.

use std::path::{Path, PathBuf};

use dixel::inspect::Container;
use dixel::picture::Picture;
use dixel::run::{Buffer, Pipeline, Run, Settings, Shader};
use dixel::{Diagnostic, Flags, Input, Language, Options};
use serde_json::{Map, Value, json};

use super::input::{InputArgs, refuse_flags};
use super::picture::{PictureArgs, write_png};
use crate::io::{self, Source};
use crate::report::{self, Failure};

/// The flags for what a pipeline leaves open.
#[derive(clap::Args)]
pub struct SettingsArgs {
    /// Lanes in a wave [default: what the shader asks for, or 32]
    #[arg(long, value_name = "LANES")]
    pub wave_size: Option<u32>,
    /// Give up after this many scalar operations, summed over all threads
    #[arg(long, value_name = "STEPS")]
    pub max_steps: Option<u32>,
}

#[derive(clap::Args)]
pub struct Args {
    /// The buffers and the expected results, in the YAML of LLVM's offload test suite. With --png it may be left out
    pipeline: PathBuf,
    /// HLSL, IR at any stage, or a container; - for standard input
    #[arg(required_unless_present = "png")]
    shader: Option<PathBuf>,
    /// The vertex shader that goes with a pixel shader. HLSL is compiled with --vertex-flags
    #[arg(long, value_name = "FILE", requires = "shader")]
    vertex: Option<PathBuf>,
    /// DXC's flags for the vertex shader, such as "-T vs_6_0 -E VSMain"
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true, requires = "vertex")]
    vertex_flags: Option<String>,
    /// Write the first texture that the shader wrote to a PNG file. Without a pipeline, draw the shader's picture
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Print every buffer's bytes, and the results, as JSON
    #[arg(long, requires = "shader")]
    json: bool,
    #[command(flatten)]
    settings: SettingsArgs,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    input: InputArgs,
}

/// Prints an error against the text that it is about.
pub fn fail(source: &Source, error: Diagnostic) -> Failure {
    report::diagnostics(source, &[error]).err().unwrap_or(Failure::Reported)
}

pub fn read_pipeline(path: &Path) -> Result<(Source, Pipeline, Vec<Diagnostic>), Failure> {
    let bytes = io::read(path)?;
    if bytes.starts_with(b"DXBC") {
        return Err(Failure::new(format!("{} is a compiled DXContainer, not a pipeline file", io::display_name(path))));
    }
    let source = io::decode_source(path, &bytes)?;
    let (pipeline, warnings) = Pipeline::parse_with_warnings(&source.text).map_err(|error| fail(&source, *error))?;
    Ok((source, pipeline, warnings))
}

/// Compiles HLSL for a pipeline's `Entry`, unless its flags name an entry point.
pub fn with_entry(input: Input<'static>, entry: Option<&str>) -> Input<'static> {
    let mut flags = input.flags();
    if entry.is_none() || input.language() != Language::Hlsl || flags.has("E") {
        return input;
    }
    flags.set("E", entry);
    input.with_flags(flags)
}

/// Reads a container or IR as it is, and compiles HLSL.
pub fn open_shader(
    path: &Path,
    flags: Option<Flags>,
    entry: Option<&str>,
    options: Options,
) -> Result<(Source, Shader), Failure> {
    let bytes = io::read(path)?;
    let (source, shader) = if Container::recognizes(&bytes) {
        refuse_flags(&io::display_name(path), flags.as_ref())?;
        (Source { name: io::display_name(path), text: String::new() }, Shader::open(&bytes))
    } else {
        let opened = super::input::open(path, &bytes, flags.clone())?;
        let options = opened.options(options);
        let shader = match opened.input.language() {
            Language::Hlsl => Shader::compile(&with_entry(opened.input, entry), &options),
            _ => {
                refuse_flags(&opened.source.name, flags.as_ref())?;
                Shader::open(opened.input.text().as_bytes())
            }
        };
        (opened.source, shader)
    };
    let shader = shader.map_err(|error| fail(&source, *error))?;
    Ok((source, shader))
}

fn draw_picture(args: &Args, png: &Path) -> Result<(), Failure> {
    let (source, shader) = open_shader(&args.pipeline, args.input.given_flags(), None, Options::default())?;
    let mut picture = Picture::of(shader).map_err(|error| fail(&source, *error))?;
    args.picture.apply(&mut picture)?;
    let size = args.picture.size();
    write_png(png, size, &picture.render(size, 0..size[1]).map_err(|error| fail(&source, *error))?)
}

pub fn run(args: Args) -> Result<(), Failure> {
    let Some(path) = &args.shader else { return args.png.iter().try_for_each(|png| draw_picture(&args, png)) };
    if args.picture.are_given() {
        return Err(Failure::new("--size and --set are for a picture without a pipeline"));
    }
    let (yaml, pipeline, warnings) = read_pipeline(&args.pipeline)?;
    report::diagnostics(&yaml, &warnings)?;
    let entry = pipeline.entry(args.input.are_for_vertices());
    let (source, shader) = open_shader(path, args.input.given_flags(), entry, Options::default())?;
    let vertex_flags = args.vertex_flags.as_deref().map(Flags::from_line);
    let vertex = args
        .vertex
        .as_deref()
        .map(|path| open_shader(path, vertex_flags, pipeline.entry(true), Options::default()))
        .transpose()?;
    let mut settings = Settings::default();
    (settings.wave_size, settings.max_steps) = (args.settings.wave_size, args.settings.max_steps);
    let run = match vertex {
        Some((_, vertex)) => shader.draw(&vertex, &pipeline, settings),
        None => shader.run(&pipeline, settings),
    };
    let run = run.map_err(|error| fail(&source, *error))?;
    report::diagnostics(&source, &run.warnings)?;
    if let Some(png) = &args.png {
        let image = run.buffers.iter().filter(|buffer| buffer.is_writable).find_map(Buffer::image);
        let (size, rgba) =
            image.ok_or_else(|| Failure::new("the pipeline has no texture that the shader can write"))?;
        write_png(png, size, &rgba)?;
    }
    io::print(&if args.json { as_json(&run) } else { as_text(&run) })?;
    match run.results.iter().filter(|result| result.failure.is_some()).count() {
        0 => Ok(()),
        failed => Err(Failure::new(format!("{failed} of {} results failed", run.results.len()))),
    }
}

fn has_counted(buffer: &&Buffer) -> bool {
    buffer.counters.iter().any(|&counter| counter != 0)
}

fn as_json(run: &Run) -> String {
    let hex = |bytes: &Vec<u8>| bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    // Of two buffers with one name the first is the one in use, so it goes in last.
    let contents =
        run.buffers.iter().rev().map(|buffer| (buffer.name.clone(), buffer.contents.iter().map(hex).collect()));
    let counters = run.buffers.iter().filter(has_counted).map(|buffer| (buffer.name.clone(), json!(buffer.counters)));
    let results = run.results.iter().map(|result| json!({ "name": result.name, "failure": result.failure }));
    let report = json!({
        "buffers": contents.collect::<Map<String, Value>>(),
        "counters": counters.collect::<Map<_, _>>(),
        "results": results.collect::<Value>(),
    });
    format!("{report}\n")
}

fn as_text(run: &Run) -> String {
    let mut lines = Vec::new();
    for buffer in run.buffers.iter().filter(|buffer| buffer.is_writable) {
        for (index, (bytes, &counter)) in buffer.contents.iter().zip(&buffer.counters).enumerate() {
            let index = if buffer.contents.len() > 1 { format!("[{index}]") } else { String::new() };
            let counter = if counter == 0 { String::new() } else { format!(", counter {counter}") };
            lines.push(format!("{}{index}: [{}]{counter}\n", buffer.name, buffer.spell(bytes).join(", ")));
        }
    }
    lines.extend(run.results.iter().map(|result| match &result.failure {
        None => format!("PASS {}\n", result.name),
        Some(failure) => format!("FAIL {}: {failure}\n", result.name),
    }));
    lines.concat()
}
