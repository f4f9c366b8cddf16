//! `dixel run --png`: draws a shader's picture, and reads and writes PNG files.

use std::path::Path;

use dixel::picture::{LONGEST_SIDE, Picture};

use crate::io;
use crate::report::Failure;

/// The flags for a picture that is drawn without a pipeline.
#[derive(clap::Args)]
pub struct PictureArgs {
    /// The size of the picture [default: 256x256]
    #[arg(long, value_name = "WxH", value_parser = size, requires = "png")]
    size: Option<[u32; 2]>,
    /// Set a member of a constant buffer, as in tint=1,0.5,0; or a texture to a pattern or a PNG file
    #[arg(long, value_name = "NAME=VALUE", requires = "png")]
    set: Vec<String>,
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let sides =
        text.split_once(['x', 'X']).and_then(|(width, height)| Some([width.parse().ok()?, height.parse().ok()?]));
    sides.ok_or_else(|| "expected a width and a height, as in 256x256".to_owned())
}

impl PictureArgs {
    pub fn are_given(&self) -> bool {
        self.size.is_some() || !self.set.is_empty()
    }

    pub fn size(&self) -> [u32; 2] {
        self.size.unwrap_or([256; 2])
    }

    pub fn apply(&self, picture: &mut Picture) -> Result<(), Failure> {
        let controls = picture.controls();
        for setting in &self.set {
            let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
            if let Some(member) = controls.members.iter().find(|member| member.name == name) {
                let values = value.split(',').map(|number| number.trim().parse().ok()).collect::<Option<Vec<f64>>>();
                let count = member.values.len();
                let wrong =
                    || Failure::new(format!("{name} takes {count} numbers with commas between them, not '{value}'"));
                picture.set_values(name, &values.filter(|values| values.len() == count).ok_or_else(wrong)?);
            } else if controls.textures.iter().any(|texture| texture.name == name) {
                let set = match value.contains('.') {
                    true => read_png(Path::new(value)).map(|(size, rgba)| picture.set_image(name, size, rgba))?,
                    false => picture.set_pattern(name, value),
                };
                set.map_err(|error| Failure::new(error.message))?;
            } else {
                let members = controls.members.iter().map(|member| &*member.name);
                let names: Vec<&str> = members.chain(controls.textures.iter().map(|texture| &*texture.name)).collect();
                return Err(Failure::new(format!("the shader has no '{name}' to set; it has: {}", names.join(", "))));
            }
        }
        Ok(())
    }
}

fn read_png(path: &Path) -> Result<([u32; 2], Vec<u8>), Failure> {
    let unreadable = |error: png::DecodingError| Failure::new(format!("{}: {error}", path.display()));
    let mut decoder = png::Decoder::new(std::io::Cursor::new(io::read(path)?));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let (width, height) = reader.info().size();
    if width.max(height) > LONGEST_SIDE {
        return Err(Failure::new(format!("{}: each side may have up to {LONGEST_SIDE} pixels", path.display())));
    }
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
    if reader.next_frame(&mut bytes).map_err(unreadable)?.color_type == png::ColorType::GrayscaleAlpha {
        bytes = bytes.chunks_exact(2).flat_map(|pixel| [pixel[0], pixel[0], pixel[0], pixel[1]]).collect();
    }
    Ok(([width, height], bytes))
}

pub fn write_png(path: &Path, [width, height]: [u32; 2], rgba: &[u8]) -> Result<(), Failure> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(rgba)).map_err(Failure::new)?;
    io::write(path, &file)
}
