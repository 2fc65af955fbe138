//! A diagram as SVG.

use super::{Colour, Diagram, Shape};

impl Diagram {
    /// It is shown at half the size of the pixels that it is laid out in.
    pub fn to_svg(&self) -> String {
        let Self { width, height, .. } = self;
        let shapes: String = self.shapes.iter().map(|shape| element(shape) + "\n").collect();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" viewBox=\"0 0 {width} {height}\" role=\"img\" \
             font-family=\"sans-serif\" font-weight=\"600\" text-anchor=\"middle\" stroke-linecap=\"round\">\n\
             <title>{}</title>\n{shapes}</svg>\n",
            width / 2,
            height / 2,
            escaped(&self.title),
        )
    }
}

fn element(shape: &Shape) -> String {
    match *shape {
        Shape::Panel { size: [width, height], radius, colour } => {
            format!(r#"<rect width="{width}" height="{height}" rx="{radius}" fill="{}"/>"#, hex(colour))
        }
        Shape::Disc { centre: [x, y], radius, colour } => {
            format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{}"/>"#, hex(colour))
        }
        Shape::Ring { centre: [x, y], radius, width, colour } => {
            format!(
                r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="none" stroke="{}" stroke-width="{width}"/>"#,
                hex(colour)
            )
        }
        Shape::Line { from: [x1, y1], to: [x2, y2], width, colour } => {
            format!(r#"<path d="M{x1} {y1}L{x2} {y2}" stroke="{}" stroke-width="{width}"/>"#, hex(colour))
        }
        Shape::Text { centre: [x, y], size, ref text, colour } => {
            format!(
                r#"<text x="{x}" y="{y}" dy=".35em" font-size="{size}" fill="{}">{}</text>"#,
                hex(colour),
                escaped(text)
            )
        }
    }
}

fn hex(colour: Colour) -> String {
    format!("#{colour:06x}")
}

/// XML has no place for control characters.
fn escaped(text: &str) -> String {
    text.replace(char::is_control, " ").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
