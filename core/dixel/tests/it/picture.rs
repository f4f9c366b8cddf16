//! Pictures whose colours are worked out by hand.

use dixel::picture::Picture;
use dixel::trace::Trace;
use dixel::{Flags, Input, Options};

fn input<'a>(source: &'a str, flags: &str) -> Input<'a> {
    Input::hlsl("main.hlsl", source, Flags::from_line(flags))
}

fn picture<'a>(source: &'a str, flags: &str) -> Picture<'a> {
    Picture::new(&input(source, flags), &Options::default()).unwrap()
}

#[test]
fn members_are_written_where_the_shader_reads_them() {
    let source = "struct Light { float power; float2 spot; };
        cbuffer Scene { float2 resolution; float2x3 turn; row_major float2x3 flat; Light lights[2]; int steps = 3; };
        float4 main() : SV_Target { return float4(turn._m12 + flat._m02, lights[1].spot.y, resolution.x, steps) / 255; }";
    for level in ["-Od", "-O3"] {
        let mut picture = picture(source, &format!("-T ps_6_0 {level}"));
        picture.set_values("turn", &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
        picture.set_values("flat", &[10.0, 20.0, 30.0, 40.0, 50.0, 60.0]);
        picture.set_values("lights[1].spot", &[7.0, 8.0]);
        assert_eq!(picture.render([5, 3], 1..2).unwrap(), [36, 8, 5, 3].repeat(5), "{level}");
    }
}

#[test]
fn an_image_is_sampled_and_a_discarded_pixel_still_helps() {
    let source = "Texture2D image; SamplerState clamped;
        float4 main(float2 uv : TEXCOORD) : SV_Target {
            if (uv.x < 0.25) discard;
            return float4(image.Sample(clamped, uv).r, ddx(uv.x), 0, 1);
        }";
    let mut picture = picture(source, "-T ps_6_0");
    picture.set_image("image", [2, 1], vec![0, 0, 0, 0, 200, 0, 0, 0]).unwrap();
    assert_eq!(picture.render([4, 1], 0..1).unwrap(), [0, 0, 0, 0, 50, 64, 0, 255, 150, 64, 0, 255, 200, 64, 0, 255]);
}

#[test]
fn a_compute_shader_may_write_anywhere() {
    let source = "RWTexture2D<float> canvas;
        [numthreads(8, 8, 1)] void main(uint2 id : SV_DispatchThreadID) { canvas[uint2(id.x, 2 - id.y)] = id.y / 255.0; }";
    assert_eq!(picture(source, "-T cs_6_0").render([1, 3], 0..2).unwrap(), [2, 2, 2, 255, 1, 1, 1, 255]);
}

#[test]
fn a_probe_tells_values_and_where_the_nan_that_shows_arose() {
    let source = "float4 main(float4 place : SV_Position) : SV_Target {
            float harmless = max(sqrt(1 - place.y), 0);
            float twice = 2 * place.x;
            float root = sqrt(3 - twice);
            return float4(root + 1, twice, harmless, 1);
        }";
    let (mut picture, trace) =
        (picture(source, "-T ps_6_0"), Trace::of(&input(source, "-T ps_6_0"), &Options::default()));
    for stage in [trace.first_ir_stage(), trace.summary().stages.len() - 1] {
        let probe = picture.probe([4, 4], [3, 1], Some(stage)).unwrap();
        assert_eq!(probe.colour, ["NaN", "7.0", "0.0", "1.0"]);
        assert_eq!(probe.nan.unwrap().source_line, Some(4));
        let twice = probe.variables.iter().find(|variable| variable.name == "twice").unwrap();
        assert_eq!((twice.line, &*twice.value), (3, "7.0"));
        let (text, difference) = (trace.text(stage).unwrap(), probe.lines.iter().find(|line| line.value == "-4.0"));
        assert!(text.lines().nth(difference.unwrap().line as usize - 1).unwrap().contains(" = f"));
    }
}
