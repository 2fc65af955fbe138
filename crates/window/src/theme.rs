//! The page's colours and shapes, for egui's widgets.

use eframe::egui::{Color32, Context, CornerRadius, FontId, Stroke, TextStyle, Theme, Ui, vec2};

pub(super) const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

#[derive(Clone, Copy)]
pub(super) struct Palette {
    pub page: Color32,
    pub card: Color32,
    pub well: Color32,
    pub line: Color32,
    pub ink: Color32,
    pub muted: Color32,
    pub accent: Color32,
    pub loss: Color32,
}

impl Palette {
    fn new(theme: Theme) -> Self {
        let pick = |light, dark| rgb(if theme == Theme::Dark { dark } else { light });
        Self {
            page: pick(0xf7f4ed, 0x0f1320),
            card: pick(0xffffff, 0x191f31),
            well: pick(0xefebe1, 0x2b334b),
            line: pick(0xe0dacb, 0x2b334b),
            ink: pick(0x1b2033, 0xeef0f7),
            muted: pick(0x5b6072, 0xa3abc2),
            accent: pick(0x2450c8, 0x9db6ff),
            loss: pick(0xb3261e, 0xff9c94),
        }
    }

    pub fn of(ui: &Ui) -> Self {
        Self::new(ui.ctx().theme())
    }
}

pub(super) fn install(context: &Context) {
    context.options_mut(|options| options.fallback_theme = Theme::Light);
    for theme in [Theme::Light, Theme::Dark] {
        let palette = Palette::new(theme);
        context.style_mut_of(theme, |style| {
            for (text, size) in [(TextStyle::Body, 14.0), (TextStyle::Button, 14.0), (TextStyle::Heading, 24.0)] {
                style.text_styles.insert(text, FontId::proportional(size));
            }
            style.spacing.button_padding = vec2(9.0, 5.0);
            style.spacing.item_spacing = vec2(6.0, 5.0);
            style.spacing.interact_size.y = 26.0;
            style.interaction.selectable_labels = false;
            let visuals = &mut style.visuals;
            visuals.panel_fill = palette.page;
            visuals.window_fill = palette.card;
            visuals.selection.bg_fill = palette.accent;
            visuals.selection.stroke.color = palette.card;
            let widgets = &mut visuals.widgets;
            for widget in [
                &mut widgets.noninteractive,
                &mut widgets.inactive,
                &mut widgets.hovered,
                &mut widgets.active,
                &mut widgets.open,
            ] {
                widget.corner_radius = CornerRadius::same(8);
                widget.bg_fill = palette.well;
                widget.weak_bg_fill = palette.well;
                widget.fg_stroke.color = palette.ink;
            }
            widgets.hovered.bg_stroke = Stroke::new(1.0, palette.accent);
            widgets.active.bg_stroke = Stroke::new(2.0, palette.accent);
        });
    }
}
