//! The text of `print<dxil-resources>`.

use std::fmt::Display;

use dixel_dxil::{Counter, Resource, ResourceKind, ResourceType, ShaderInfo};
use dixel_ir::Module;
use dixel_ir::print::{self, Entity};

pub(super) fn listing(module: &Module, info: &ShaderInfo) -> String {
    let mut listing = Listing(String::new());
    for (place, resource) in info.resources.all().iter().enumerate() {
        listing.0 += &format!("Resource {place}:\n");
        listing.resource(resource);
        listing.resource_type(&resource.ty);
        listing.0 += "\n";
    }
    let printed = print::list(module);
    for line in 0..printed.line_count() {
        if let Entity::Value(value) = printed.subject(line)
            && let Some(place) = info.resources.place_of(value)
        {
            listing.0 += &format!("Call bound to {place}:{}\n", printed.line(line).trim_end());
        }
    }
    listing.0
}

struct Listing(String);

impl Listing {
    fn field(&mut self, label: &str, value: &dyn Display) {
        self.0 += &format!("  {label}: {value}\n");
    }

    fn resource(&mut self, resource: &Resource) {
        if !resource.name.is_empty() {
            self.field("Name", &resource.name);
        }
        self.0 += "  Binding:\n";
        self.field("  Record ID", &resource.id);
        self.field("  Space", &resource.binding.space);
        self.field("  Lower Bound", &resource.binding.lower_bound);
        self.field("  Size", &resource.binding.size.encode());
        self.field("Globally Coherent", &0);
        let direction = match resource.counter {
            Counter::Incremented => "Increment",
            Counter::Decremented => "Decrement",
            Counter::BothWays => "Invalid",
            Counter::Unused | Counter::Declared => "Unknown",
        };
        self.field("Counter Direction", &direction);
    }

    fn resource_type(&mut self, ty: &ResourceType) {
        self.field("Class", &ty.class.name());
        self.field("Kind", &ty.kind.name());
        if ty.is_uav() {
            self.field("IsROV", &u8::from(ty.is_rov));
        }
        if ty.kind.is_multisampled() {
            self.field("Sample Count", &ty.sample_count);
        }
        match ty.kind {
            ResourceKind::CBuffer => self.field("CBuffer size", &ty.cbuffer_size),
            ResourceKind::Sampler => self.field("Sampler Type", &ty.sampler.name()),
            ResourceKind::StructuredBuffer => {
                self.field("Buffer Stride", &ty.stride);
                self.field("Alignment", &ty.align_log2);
            }
            kind if kind.is_typed() => {
                self.field("Element Type", &ty.element.name());
                self.field("Element Count", &ty.components);
            }
            kind if kind.is_feedback() => self.field("Feedback Type", &ty.feedback.name()),
            _ => {}
        }
    }
}
