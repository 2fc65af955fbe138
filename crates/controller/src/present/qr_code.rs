//! A link as a QR code.

use qrcodegen::{QrCode, QrCodeEcc};

use crate::messages::Event;

/// None if the text is too long for any code.
pub(crate) fn qr_code(text: String) -> Option<Event> {
    let code = QrCode::encode_text(&text, QrCodeEcc::Low).ok()?;
    let row = |y| (0..code.size()).map(|x| if code.get_module(x, y) { '1' } else { '0' }).collect();
    Some(Event::QrCode { rows: (0..code.size()).map(row).collect(), text })
}
