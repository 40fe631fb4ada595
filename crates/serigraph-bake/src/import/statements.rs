//! The line syntax that OBJ and MTL share, and the clean text that `tobj` is given.
//!
//! `tobj` knows nothing of continued lines, trailing comments or letter case, reports no line
//! numbers, and panics on a few short statements. Each statement is therefore screened first.

use std::fmt::{Display, Write};

use crate::error::{Error, Result};

/// Calls `visit` with the lower-case keyword and arguments of each statement.
pub(super) fn each_statement(
    text: &str,
    mut visit: impl FnMut(&str, &str) -> Result<()>,
) -> Result<()> {
    let mut lines = (1..).zip(text.lines().flat_map(|line| line.trim_end().split('\r')));
    while let Some((number, line)) = lines.next() {
        let mut statement = without_comment(line).to_owned();
        while statement.ends_with('\\') {
            statement.pop();
            statement.push(' ');
            statement.push_str(lines.next().map_or("", |(_, line)| without_comment(line)));
        }
        let (keyword, arguments) = first_word(&statement);
        if !keyword.is_empty() {
            visit(&keyword.to_ascii_lowercase(), arguments)
                .map_err(|error| error.at_line(number))?;
        }
    }
    Ok(())
}

/// In a name, `#` is only a character: 3ds Max calls its materials `Material #25`.
fn without_comment(line: &str) -> &str {
    let keyword = first_word(line).0;
    let names = ["usemtl", "newmtl", "mtllib", "map_kd", "map_d"];
    let comment = if names.iter().any(|name| keyword.eq_ignore_ascii_case(name)) {
        " # "
    } else {
        "#"
    };
    line.split_once(comment)
        .map_or(line, |(before, _)| before)
        .trim()
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// Refuses a word that is not a finite number.
pub(super) fn check_numbers(words: &[&str]) -> Result<()> {
    match words
        .iter()
        .find(|word| !word.parse().is_ok_and(f64::is_finite))
    {
        Some(word) => Err(Error::malformed(format!(
            "`{word:.30}` is not a number such as -1.25"
        ))),
        None => Ok(()),
    }
}

/// Statements that `tobj` can read.
#[derive(Default)]
pub(super) struct Screened(String);

impl Screened {
    pub fn push(&mut self, statement: impl Display) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.0, "{statement}");
    }

    pub fn bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joins_continued_lines_and_drops_comments() {
        let text = "# c:\\\r\nV 1 \\\r\n 2 3 # x\rusemtl Material #2 # note\n\n\tf\t1 2 3";
        let mut seen = Vec::new();
        each_statement(text, |keyword, arguments| {
            seen.push(format!("{keyword}|{arguments}"));
            Ok(())
        })
        .unwrap();
        assert_eq!(seen, ["v|1  2 3", "usemtl|Material #2", "f|1 2 3"]);
    }
}
