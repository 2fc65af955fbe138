//! Which encoding some bytes are in. Names are the web's, which a browser knows too.

/// Turns bytes in the encoding of that name into text. A browser has its own, so the site need not carry the tables.
pub type Decoder = fn(&[u8], &str) -> String;

/// How much of a file its encoding is told by.
pub const CHARSET_SAMPLE_BYTES: usize = 64 << 10;

/// The encoding of a file that begins so: what its byte-order mark, its SGF or its XML says, or else a guess.
pub fn charset_of(head: &[u8]) -> &str {
    let head = &head[..head.len().min(CHARSET_SAMPLE_BYTES)];
    let start = head.trim_ascii_start();
    let declared = match head {
        [0xef, 0xbb, 0xbf, ..] => Some("utf-8"),
        [0xff, 0xfe, ..] => Some("utf-16le"),
        [0xfe, 0xff, ..] => Some("utf-16be"),
        _ if start.starts_with(b"(") => name_after(start, b"CA[").filter(|name| !is_falsely_utf8(name, head)),
        _ if start.starts_with(b"<?xml") => name_after(start, b"encoding="),
        _ if start.starts_with(b"{[") && str::from_utf8(start).is_err() => Some("gbk"),
        _ => None,
    };
    // A text that could say so in ASCII is not UTF-16.
    let is_possible = |name: &&str| !head[0].is_ascii() || !name.to_ascii_lowercase().starts_with("utf-16");
    declared.filter(is_possible).unwrap_or_else(|| guess_charset(head))
}

/// Some programs write `CA[UTF-8]` above text in their own code page. A few bad bytes among good ones are only damage.
fn is_falsely_utf8(name: &str, bytes: &[u8]) -> bool {
    let invalid: usize = bytes.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
    let beyond_ascii = bytes.iter().filter(|byte| !byte.is_ascii()).count();
    name.eq_ignore_ascii_case("utf-8") && 4 * invalid > beyond_ascii
}

fn name_after<'a>(text: &'a [u8], mark: &[u8]) -> Option<&'a str> {
    let rest = &text[text.windows(mark.len()).position(|window| window == mark)? + mark.len()..];
    let name = rest.split(|byte| b"\"']".contains(byte)).take(2).find(|name| !name.is_empty())?;
    str::from_utf8(name).ok()
}

/// UTF-8 if the bytes can be that, and otherwise the Windows code page in which they look most like words.
pub fn guess_charset(bytes: &[u8]) -> &'static str {
    // The sample may end within a character.
    if str::from_utf8(bytes).err().is_none_or(|error| error.error_len().is_none()) {
        return "utf-8";
    }
    let mut pairs = Vec::new();
    let mut lone = 0;
    let mut index = 0;
    while let Some(skipped) = bytes.get(index..).and_then(|rest| rest.iter().position(|byte| !byte.is_ascii())) {
        let start = index + skipped;
        let byte_at = |at: usize| bytes.get(at).copied().unwrap_or(b' ');
        let is_in_run = skipped == 0 && start > 0;
        lone += usize::from(!is_in_run && byte_at(start + 1).is_ascii() && byte_at(start + 2).is_ascii());
        pairs.push((bytes[start], byte_at(start + 1)));
        index = start + 2;
    }
    let percent = |is_counted: fn(u8, u8) -> bool| {
        100 * pairs.iter().filter(|&&(lead, trail)| is_counted(lead, trail)).count() / pairs.len()
    };
    if 2 * lone > pairs.len() {
        // Accented letters stand alone among plain ones.
        "windows-1252"
    } else if percent(|lead, _| lead < 0xa0) > 50 {
        // Kana and the commonest kanji.
        "shift_jis"
    } else if percent(|lead, _| lead >= 0xe0) > 50 {
        // Small Cyrillic letters, where Chinese has only rare characters.
        "windows-1251"
    } else if percent(|lead, trail| (0xa1..=0xc6).contains(&lead) && (0x40..=0x7e).contains(&trail)) > 15 {
        // Two in five of Big5's common characters are so, and none of GBK's.
        "big5"
    } else {
        "gbk"
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::Encoding;

    use super::*;

    #[test]
    fn a_comment_shows_its_code_page() {
        for (charset, text) in [
            ("utf-8", "Åse 黑胜"),
            ("gbk", "黑棋必胜，白棋没有好的防守"),
            ("big5", "黑棋必勝，白棋沒有好的防守"),
            ("shift_jis", "黒の勝ちです。白に防ぎはない"),
            ("windows-1251", "Черные выигрывают, защиты нет"),
            ("windows-1252", "Åse spelar för vinst, José también"),
        ] {
            let (bytes, ..) = Encoding::for_label(charset.as_bytes()).unwrap().encode(text);
            assert_eq!(guess_charset(&bytes), charset);
        }
    }
}
