//! The constants that a student has marked with `// tune LOW HIGH`, and a copy of the agent that reads them as it starts.

use std::collections::HashSet;
use std::ops::Range;

use inarow_core::error::{Error, Place, Result, quoted};
use inarow_core::rules::Game;
use inarow_platform::output::file_error;

use super::cpp::{Kind, is_word, only_code, pieces, words};
use super::rewritten::{Rewritten, Texts};
use super::{CourseAgent, CourseSpec};
use crate::bots::Hosting;
use crate::players::Contestant;
use crate::process::Launch;
use crate::tune::{Parameter, Tunable};

const VARIABLE: &str = "INAROW_TUNED";
const ARRAY: &str = "inarow_tuned";
/// An inline variable is made before any that a file defines after it.
const HEADER: &str = r#"#pragma once
#include <cstdlib>
#include <sstream>
#include <vector>
inline const std::vector<double> inarow_tuned = [] {
    std::istringstream words(std::getenv("INAROW_TUNED"));
    std::vector<double> values;
    for (double value; words >> value;) values.push_back(value);
    return values;
}();
"#;
const BLAME: &str = "a constant that is marked for tuning must be fixed when the agent is compiled, as the size of an \
                     array or a case of a switch is: take the mark off it";

pub struct TunableAgent {
    spec: CourseSpec,
    parameters: Vec<Parameter>,
    launch: Launch,
}

impl TunableAgent {
    pub fn new(spec: CourseSpec, game: Game, hosting: &Hosting) -> Result<Self> {
        let mut copy = Rewritten::read(&spec.folder)?;
        let parameters = make_variable(&mut copy.texts)?;
        if parameters.is_empty() {
            let advice = "no constant is marked for tuning: end its line with // tune LOW HIGH, as in\n  \
                          const double THREE = 100; // tune 0 1000";
            return Err(file_error(&spec.folder, advice));
        }
        Ok(Self { launch: copy.compile(HEADER, BLAME, &spec, game, hosting)?, spec, parameters })
    }
}

impl Tunable for TunableAgent {
    fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    fn contestant(&self, values: &[f64]) -> Result<Box<dyn Contestant>> {
        let values: Vec<String> = values.iter().map(f64::to_string).collect();
        let launch = Launch { variables: vec![(VARIABLE, values.join(" "))], ..self.launch.clone() };
        Ok(Box::new(CourseAgent::compiled(self.spec.clone(), launch)))
    }
}

/// Puts an element of the array in the place of each marked number.
fn make_variable(texts: &mut Texts) -> Result<Vec<Parameter>> {
    let mut parameters = Vec::new();
    for (path, text) in texts.iter_mut() {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let code = only_code(text);
        let mut edits = Vec::new();
        for (_, comment) in pieces(text).into_iter().filter(|(kind, _)| *kind == Kind::Comment) {
            let start = code[..comment.start].rfind('\n').map_or(0, |end| end + 1);
            let line = &code[start..comment.start];
            let marked = marked_in(line, &text[comment]);
            if marked.as_ref().is_ok_and(Vec::is_empty) {
                continue;
            }
            let number = code[..start].matches('\n').count() + 1;
            let located = |error: Error| error.at(Place::Line { number }).at(path.display().to_string());
            for (range, mut parameter) in marked.map_err(located)? {
                let cast = cast_of(&line[range.clone()], &parameter);
                edits.push((start + range.start..start + range.end, format!("{cast}({ARRAY}[{}])", parameters.len())));
                parameter.place = Some(format!("{file}:{number}"));
                parameters.push(parameter);
            }
        }
        for (range, replacement) in edits.into_iter().rev() {
            text.replace_range(range, &replacement);
        }
    }
    let names = parameters.iter().filter_map(|parameter| words(&parameter.name).next());
    let mut variable: HashSet<String> = names.chain([ARRAY]).map(String::from).collect();
    while texts.values_mut().any(|text| relax_one(text, &mut variable)) {}
    Ok(with_distinct_names(parameters))
}

fn cast_of(literal: &str, parameter: &Parameter) -> String {
    if parameter.is_whole || !is_whole(literal) { format!("static_cast<decltype({literal})>") } else { "double".into() }
}

/// The numbers that a comment marks in the code of its line, each with its place there.
fn marked_in(line: &str, comment: &str) -> Result<Vec<(Range<usize>, Parameter)>> {
    let mark = comment.strip_prefix("//").unwrap_or_default().replace(',', " ");
    let mark: Vec<&str> = mark.split_whitespace().collect();
    // A remark such as "tune this later" is no mark, nor is one on a line that was commented out.
    let bounds = match mark[..] {
        [word, first, ..] if word.eq_ignore_ascii_case("tune") && first.parse::<f64>().is_ok() => &mark[1..],
        _ => return Ok(Vec::new()),
    };
    let Ok(&[low, high]) = bounds.iter().map(|word| word.parse()).collect::<Result<Vec<f64>, _>>().as_deref() else {
        return Err(Error::new(format!("a mark is // tune LOW HIGH, not {}", quoted(comment))));
    };
    let all = numbers(line);
    let mut chosen: Vec<_> = all.iter().filter(|range| is_initial_value(&line[..range.start])).cloned().collect();
    if chosen.is_empty() {
        chosen.push(all.last().cloned().ok_or_else(|| Error::new("there is no number on this line to tune"))?);
    }
    let is_real =
        words(line).any(|word| word == "double" || word == "float") || low.fract() != 0.0 || high.fract() != 0.0;
    let parameter = |range: Range<usize>| {
        let literal = &line[range.clone()];
        let digits = literal.replace(['\'', ' '], "");
        let start = digits.trim_end_matches(['f', 'F', 'l', 'L', 'u', 'U']).parse();
        let start = start.map_err(|_| Error::new(format!("{} is no decimal number", quoted(literal))))?;
        let is_whole = !is_real && is_whole(literal);
        let parameter = Parameter { name: name_before(&line[..range.start]), place: None, start, low, high, is_whole };
        parameter.check().map(|()| (range, parameter))
    };
    chosen.into_iter().map(parameter).collect()
}

fn is_whole(literal: &str) -> bool {
    !literal.contains(['.', 'e', 'E'])
}

/// Each number in a line, with its sign if it has one of its own.
fn numbers(line: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for (at, symbol) in line.char_indices() {
        let (before, rest) = line.split_at(at);
        let is_exponent_sign = "+-".contains(symbol) && before.ends_with(['e', 'E']);
        let begins = rest.trim_start_matches('.').starts_with(|first: char| first.is_ascii_digit());
        match found.last_mut() {
            Some(last) if last.end == at && (is_word(symbol) || ".'".contains(symbol) || is_exponent_sign) => {
                last.end += symbol.len_utf8();
            }
            _ if begins && !before.ends_with(is_word) => {
                let unsigned = before.trim_end().strip_suffix('-').filter(|before| expects_operand(before));
                found.push(unsigned.map_or(at, str::len)..at + 1);
            }
            _ => {}
        }
    }
    found
}

fn expects_operand(before: &str) -> bool {
    let is_macro_name = before.trim_start().starts_with('#') && words(before).count() == 2;
    let has_operand = before.trim_end().ends_with(|last| is_word(last) || last == ')' || last == ']');
    is_macro_name || words(before).next_back() == Some("return") || !has_operand
}

/// Whether what follows this is assigned, or is an item in braces.
fn is_initial_value(before: &str) -> bool {
    let before = before.trim_end();
    let is_in_parentheses = before.matches('(').count() > before.matches(')').count();
    let is_comparison = ["==", "<=", ">=", "!="].iter().any(|operator| before.ends_with(operator));
    before.ends_with(['=', '{', ',']) && !is_in_parentheses && !is_comparison
}

/// The name that a number after this is given to, with its index if it is one of a list. It may be empty.
fn name_before(before: &str) -> String {
    if before.trim_start().starts_with('#') {
        return words(before).nth(1).unwrap_or_default().into();
    }
    let Some(operator) = before.rfind('=').or_else(|| before.find('{')) else { return String::new() };
    let (target, value) = before.split_at(operator);
    let target = target.rsplit([';', ',', ')']).next().unwrap_or_default();
    let name = words(target.split('[').next().unwrap_or_default()).next_back().unwrap_or_default();
    let is_list = value.contains('{') && (value.starts_with('=') || target.contains('['));
    if is_list { format!("{name}[{}]", value.matches(',').count()) } else { name.into() }
}

/// A name that is missing or shared gives way to the place, or gains it.
fn with_distinct_names(mut parameters: Vec<Parameter>) -> Vec<Parameter> {
    let names: Vec<String> = parameters.iter().map(|parameter| parameter.name.clone()).collect();
    let mut taken = HashSet::new();
    for parameter in &mut parameters {
        let place = parameter.place.as_deref().unwrap_or_default();
        if parameter.name.is_empty() {
            parameter.name = place.into();
        } else if names.iter().filter(|&name| *name == parameter.name).count() > 1 {
            parameter.name += &format!("@{}", place.rsplit(':').next().unwrap_or_default());
        }
        while !taken.insert(parameter.name.clone()) {
            parameter.name.push('\'');
        }
    }
    parameters
}

/// Makes one constant that depends on a `variable` name an ordinary one, and says whether there was any.
fn relax_one(text: &mut String, variable: &mut HashSet<String>) -> bool {
    let code = only_code(text);
    for (at, keyword) in code.match_indices("constexpr").chain(code.match_indices("static")) {
        let start = code[..at].rfind([';', '{', '}', '\n']).map_or(0, |end| end + 1);
        let statement = code[start..].split(';').next().unwrap_or_default();
        let Some((head, value)) = statement.split_once(['=', '{']) else { continue };
        let has = |wanted: &str| words(head).any(|word| word == wanted);
        if head.contains('(') || !has(keyword) || !words(value).any(|word| variable.contains(word)) {
            continue;
        }
        if keyword == "constexpr" {
            text.replace_range(at..at + keyword.len(), if has("const") { "" } else { "const" });
            // A member was inline by being `constexpr`, and the next round sees to that.
        } else if !has("inline") && is_in_a_class(&code[..at]) {
            text.insert_str(at, "inline ");
        } else {
            continue;
        }
        variable.extend(words(head.split('[').next().unwrap_or_default()).next_back().map(String::from));
        return true;
    }
    false
}

fn is_in_a_class(before: &str) -> bool {
    let mut open = Vec::new();
    for (at, brace) in before.match_indices(['{', '}']) {
        if brace == "{" {
            open.push(at);
        } else {
            open.pop();
        }
    }
    let head = open.last().and_then(|&at| before[..at].rsplit([';', '{', '}']).next()).unwrap_or_default();
    !head.trim_end().ends_with(')') && words(head).any(|word| word == "class" || word == "struct")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A name, a start, and whether it is whole.
    type Found = (String, f64, bool);

    fn rewritten(text: &str) -> Result<(String, Vec<Found>)> {
        let mut texts = Texts::from([("a.cpp".into(), text.to_owned())]);
        let found = make_variable(&mut texts)?.into_iter().map(|each| (each.name, each.start, each.is_whole));
        Ok((texts.into_values().collect(), found.collect()))
    }

    #[test]
    fn a_mark_finds_its_numbers_and_their_names() {
        for (line, expected) in [
            ("const double THREE = 100;", &[("THREE", 100.0, false)][..]),
            ("int bonus2{-3};", &[("bonus2", -3.0, true)]),
            ("#define EDGE -1.5e+1f", &[("EDGE", -15.0, false)]),
            ("if (own == 2) score -= 1'000;", &[("score", 1000.0, true)]),
            ("for (int i = 0; i < 9; i++) total += .5;", &[("total", 0.5, false)]),
            ("score += count(4, id) - 20;", &[("score", 20.0, true)]),
            ("return -7;", &[("a.cpp:1", -7.0, true)]),
            ("int W[2] = {1, -2};", &[("W[0]", 1.0, true), ("W[1]", -2.0, true)]),
            ("float a = 1, b = 2;", &[("a", 1.0, false), ("b", 2.0, false)]),
        ] {
            let (_, found) = rewritten(&format!("{line} //Tune -1000,\t1000 \n")).unwrap();
            let found: Vec<_> =
                found.iter().map(|(name, start, is_whole)| (name.as_str(), *start, *is_whole)).collect();
            assert_eq!(found, expected, "{line}");
        }
        let (_, found) = rewritten("s += 1; // tune 0 9\ns += 2; // tune 0 9").unwrap();
        assert_eq!([&found[0].0, &found[1].0], ["s@1", "s@2"]);
    }

    #[test]
    fn other_comments_are_no_marks_and_bad_marks_are_refused() {
        let remarks = "a = 1; // tune this\n// b = 1; // tune 0 9\nputs(\"// tune 0 9\"); /* tune 0 9 */";
        assert_eq!(rewritten(remarks).unwrap(), (remarks.into(), Vec::new()));
        for (line, message) in [
            ("a = 1; // tune 5", "a mark is // tune LOW HIGH"),
            ("a = b; // tune 0 9", "no number on this line"),
            ("a = 10; // tune 0 9", "a starts at 10, which is outside 0 to 9"),
            ("a = 1; // tune 9 0", "from a lower number to a higher"),
            ("a = 0x1; // tune 0 9", "no decimal number"),
        ] {
            let error = rewritten(&format!("\n{line}")).unwrap_err().to_string();
            assert!(error.starts_with("a.cpp: line 2") && error.contains(message), "{error}");
        }
    }

    #[test]
    fn only_what_depends_on_a_marked_number_ceases_to_be_constant() {
        let (text, _) = rewritten(
            "struct S {\nstatic constexpr double A = 1; // tune 0 9\nstatic constexpr double B = 2 * A;\n\
             static constexpr int N = 3;\n};\nint f() {\nstatic constexpr int C = S::B;\n}",
        )
        .unwrap();
        let expected = "struct S {\ninline static const double A = double(inarow_tuned[0]); // tune 0 9\n\
                        inline static const double B = 2 * A;\nstatic constexpr int N = 3;\n};\n\
                        int f() {\nstatic const int C = S::B;\n}";
        assert_eq!(text, expected);
    }
}
