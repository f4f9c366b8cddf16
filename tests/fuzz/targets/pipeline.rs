//! The pipeline's YAML, and a run of a small shader on what it describes.

#![no_main]

use dixel::run::{Pipeline, Settings, Shader};

const SOURCE: &str = r#"target triple = "dxil-pc-shadermodel6.6-compute"
    %buffer = type target("dx.RawBuffer", i32, 1, 0)
    define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="2,1,1" {
      %id = call i32 @llvm.dx.thread.id(i32 0)
      %data = call %buffer @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
      %element = call ptr @llvm.dx.resource.getpointer(%buffer %data, i32 %id)
      store i32 %id, ptr %element
      ret void
    }"#;

thread_local! {
    static SHADER: Shader = Shader::open(SOURCE.as_bytes()).unwrap();
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(pipeline) = Pipeline::parse(text) else { return };
    let mut settings = Settings::default();
    settings.max_steps = Some(10_000);
    _ = SHADER.with(|shader| shader.run(&pipeline, settings));
});
